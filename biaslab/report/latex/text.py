"""Plain text as LaTeX that pdfLaTeX can compile, whatever characters it has."""

import re
import unicodedata

MACROS = r"""% pdfLaTeX shows the number of a character that it lacks.
\ifdefined\Umathcode
\providecommand{\biaslabchar}[2]{#1}
\providecommand{\biaslabletter}[1]{#1}
\else
\providecommand{\biaslabchar}[2]{\ifcsname u8:\detokenize{#1}\endcsname#1\else{\tiny[U+#2]}\fi}
\providecommand{\biaslabletter}[1]{{\fontencoding{T1}\selectfont#1}}
\fi"""

_ESCAPES = {
    "&": r"\&",
    "%": r"\%",
    "$": r"\$",
    "#": r"\#",
    "_": r"\_",
    "{": r"\{",
    "}": r"\}",
    # Without braces, a bracket or a star that opens a row would be read as an argument of the \\
    # that ends the row before.
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': "''",
    "†": r"\dag{}",
    "‡": r"\ddag{}",
    "…": r"\dots{}",
}
_MATHS = {
    "−": "-", "±": r"\pm", "·": r"\cdot", "×": r"\times", "÷": r"\div", "√": r"\surd",
    "≥": r"\geq", "≤": r"\leq", "≈": r"\approx", "≠": r"\neq", "∞": r"\infty",
    "→": r"\rightarrow", "←": r"\leftarrow", "↑": r"\uparrow", "↓": r"\downarrow",
    "▲": r"\bigtriangleup", "▼": r"\bigtriangledown", "○": r"\bigcirc", "•": r"\bullet",
    "²": "^2", "³": "^3", "↵": r"\hookleftarrow",
    "α": r"\alpha", "β": r"\beta", "γ": r"\gamma", "δ": r"\delta", "ε": r"\varepsilon",
    "η": r"\eta", "θ": r"\theta", "κ": r"\kappa", "λ": r"\lambda", "μ": r"\mu", "π": r"\pi",
    "ρ": r"\rho", "σ": r"\sigma", "τ": r"\tau", "φ": r"\varphi", "χ": r"\chi", "ω": r"\omega",
    "Δ": r"\Delta", "Σ": r"\Sigma",
}  # fmt: skip
_IN_EVERY_FONT = set("ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ–—‘’“”")
_ONLY_IN_T1_FONTS = set("ĄąĘęĮįŲųǪǫ˛ÐðÞþĐđŊŋ«»‹›„‚")

_SPACES_AND_CONTROL_CHARACTERS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_OPENING_QUOTE = re.compile(r'(?<![^\s(\[{=])"(?=\S)')
_MINUS_SIGN = re.compile(r"(?<![^\s(\[=])-(?=\.?\d)")
_LONGEST_UNBROKEN_WORD = 12
_SIGNS_TO_BREAK_AFTER = "/_:,@="


def escaped(text: str, *, wraps: bool = False) -> str:
    """With `wraps`, a word too long for its line may be broken."""
    text = _OPENING_QUOTE.sub("“", one_line(text))
    text = _MINUS_SIGN.sub("−", text)
    words = []
    for word in text.split(" "):
        parts = breakable_parts(word) if wraps else [word]
        words.append(r"\allowbreak{}".join(map(_escaped_word, parts)))
    return " ".join(words)


def one_line(text: str) -> str:
    composed = unicodedata.normalize("NFC", text)  # pdfLaTeX has é, but no accent on its own
    return _SPACES_AND_CONTROL_CHARACTERS.sub(" ", composed)


def breakable_parts(word: str) -> list[str]:
    """A long word is cut after signs such as a slash, and a long run without any into fours."""
    is_like_a_number = len(word) <= 2 * _LONGEST_UNBROKEN_WORD and not any(map(str.isalpha, word))
    if len(word) <= _LONGEST_UNBROKEN_WORD or is_like_a_number:
        return [word]
    parts = []
    for run in re.split(f"(?<=[{_SIGNS_TO_BREAK_AFTER}])|(?<=[^-]-)(?!-)", word):
        if len(run) <= 2 * _LONGEST_UNBROKEN_WORD:
            parts.append(run)
        else:
            parts += [run[start : start + 4] for start in range(0, len(run), 4)]
    return [part for part in parts if part]


def _escaped_word(word: str) -> str:
    # LaTeX would join two hyphens into a dash.
    return re.sub("-(?=-)", "-{}", "".join(map(_escaped_character, word)))


def _escaped_character(character: str) -> str:
    if character in _ESCAPES:
        return _ESCAPES[character]
    if character in _MATHS:
        return f"${_MATHS[character]}$"
    if character.isascii() or character in _IN_EVERY_FONT:
        return character
    if character in _ONLY_IN_T1_FONTS:
        return rf"\biaslabletter{{{character}}}"
    return rf"\biaslabchar{{{character}}}{{{ord(character):04X}}}"
