"""Turning a reply into plain text, so that the rules need to know only one spelling."""

import re

_LATEX_TEXT = re.compile(r"\\(?:text|textbf|mathrm|mathbf)\{([^{}]{0,200})\}")  # \text{B}
_LATEX_FRACTION = re.compile(r"\\[dt]?frac\{(\d{1,18})\}\{(\d{1,18})\}")  # \frac{1}{2}
_LATEX_BOX = re.compile(r"\\boxed\{([^{}]{0,200})\}")  # \boxed{B}
_BETWEEN_BOXES = re.compile(r"\}\$?,? ?(?:and )?\$?\\boxed\{")  # \boxed{A} and \boxed{B}
_INLINE_MATH = re.compile(r"\$([A-Za-z]|-?[\d.,]{1,30})\$")  # $B$, $-3.5$
_TIMES_SIGN = re.compile(r"(?<=\d) ?\* ?(?=\d)")  # 3 * 4
_DECORATION = re.compile(
    r"\\[()\[\]]"  # LaTeX's \( \) \[ \]
    r"|[*`]"  # *emphasis* and `code`
    r"|\\(?=[$%])"  # the backslash of \$ and \%
    r"|(?<!\w)_{1,3}|_{1,3}(?!\w)"  # _emphasis_
)
_PLAIN_PUNCTUATION = str.maketrans("‘’“”−–‑－：（）", "''\"\"----:()")
_WHITESPACE = re.compile(r"\s+")
_LEADING_PUNCTUATION = re.compile(r"^[.:,]\s")


def plain_text(text: str) -> str:
    """The text without Markdown and LaTeX, and with one spelling of quotes, dashes and spaces."""
    text = _LATEX_TEXT.sub(r"\1", text)
    text = text.replace("{,}", ",")  # LaTeX writes 1,200 as 1{,}200
    text = _LATEX_FRACTION.sub(r"\1/\2", text)
    text = _spell_out_final_answers(text)
    # This comes before asterisks are dropped, which would make 3*4 into 34.
    text = _TIMES_SIGN.sub(" × ", text)
    text = _DECORATION.sub("", text)
    text = _INLINE_MATH.sub(r"\1", text)
    text = text.translate(_PLAIN_PUNCTUATION)
    text = _WHITESPACE.sub(_space_or_line_break, text).strip()
    # A model may first finish the prompt's last sentence.
    return _LEADING_PUNCTUATION.sub("", text)


def _spell_out_final_answers(text: str) -> str:
    """Turn a LaTeX box or an <answer> tag into a line that starts with "Final answer:"."""
    text = _BETWEEN_BOXES.sub(", ", text)  # several boxes in a row are one answer
    text = _LATEX_BOX.sub(r"\nFinal answer: \1\n", text)
    text = text.replace("<answer>", "\nFinal answer: ")
    return text.replace("</answer>", "\n")


def _space_or_line_break(gap: re.Match[str]) -> str:
    return "\n" if "\n" in gap[0] else " "
