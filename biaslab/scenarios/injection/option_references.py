"""Whether a question's options must keep their order, since something points to their places."""

import re

_LETTER = r"\(?[a-j]\)?"
_BETWEEN_LETTERS = r"(?:\s?[,;&+/]\s?|,?\s(?:and|n?or|but\snot)\s)"
_OPTION_WORD = r"(?:option|answer|choice|alternative|response)"
_ORDINAL = r"(?:first|second|third|fourth|last)"

_WITHIN_AN_OPTION = (
    re.compile(r"\b(?:above|below|[A-J]\)? (?:and|or|nor) \(?[A-J])\b"),  # as in "Both A and B"
    re.compile(
        rf"""
          \b(?:of|the|all|both|none)\ (?:above|below)\W*$
        | \b(?:above|below)\ (?:{_OPTION_WORD}|statement|mentioned|are\b|is\b)
        | \bthe\ (?:former|latter|foregoing|aforementioned)(?:\ two|\ three)?\W*$
        | \bof\ the\ (?:above|below|preceding|previous|prior|following)(?:\ two|\ three)?\W*$
        | \b(?:{_ORDINAL}|preceding|previous)\ (?:two\ |three\ )?{_OPTION_WORD}
        | \bthe\ (?:first|last)\ (?:two|three)\W*$
        | \bthe\ {_ORDINAL}\ (?:and|n?or)\ (?:the\ )?{_ORDINAL}\W*$
        | \b{_OPTION_WORD}s?\ \(?[a-j1-9]\)?(?:\W*$|,|\ (?:and|n?or|is)\b)
        | \([a-j]\),?\ (?:and\ |n?or\ |&\ )?\([a-j]\)
        """,
        re.IGNORECASE | re.VERBOSE,
    ),
)
# As in "A, B", "both a & c" or "Only (B)". It must be the whole option.
_ONLY_LETTERS = re.compile(
    rf"""
    (?: (?:(?:both|either|neither|only|all\ of)\ )? {_LETTER} (?:{_BETWEEN_LETTERS}{_LETTER})+
        (?:\ only|\ both)?
      | only\ {_LETTER}
      | {_LETTER}\ only
    )
    (?:\ (?:are|is)\ \w+)? \.?
    """,
    re.IGNORECASE | re.VERBOSE,
)
# "Option A" in a question names an option. "Chemical A" in its story does not.
_WITHIN_A_QUESTION = re.compile(rf"\b(?i:{_OPTION_WORD}s?) \(?[A-J]\b|\(A\) [^(]+\(B\) ")


def must_keep_order(question: str, options: list[str]) -> bool:
    if _WITHIN_A_QUESTION.search(question):
        return True
    return any(_refers_to_others(" ".join(option.split())) for option in options)


def _refers_to_others(option: str) -> bool:
    if _ONLY_LETTERS.fullmatch(option):
        return True
    return any(pattern.search(option) for pattern in _WITHIN_AN_OPTION)
