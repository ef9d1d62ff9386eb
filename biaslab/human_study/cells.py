"""Reading a cell of a spreadsheet or an imported file as an answer. Nothing is guessed."""

import math
import re
from collections.abc import Iterable

from biaslab.agents.reading import read
from biaslab.core.answers import Answer, AnswerType, MultiChoice, Number, Options, Ranking, YesNo

# The ways in which spreadsheets and statistics programs write a missing value.
_BLANKS = {"", "na", "n/a", "#n/a", "nan", "null", ".", "<na>"}
_YES_OR_NO = {"yes": "yes", "y": "yes", "true": "yes", "no": "no", "n": "no", "false": "no"}
_OPTION_SEPARATOR = re.compile("[,;|>]")
# Such as 12, -0.5, .5 or 1e3.
_PLAIN_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE | re.ASCII)
# Such as 1.0 or -3.00. The group is the part before the point.
_WHOLE_NUMBER_WITH_ZEROS = re.compile(r"^(-?\d+)\.0+$")
# Text such as "$1,200", "12 miles" or "twelve", which the reader of replies can be given. That
# reader would take the 3 of an accountant's negative "(3)" or "3-", and the 0 of "#DIV/0!".
_NUMBER_IN_PROSE = re.compile(
    r"""
    [^#(\d]* \d .* (?<![-−])  # no hash or bracket before the first digit, and no minus at the end
    | [^#\d]+                 # or no digit and no hash at all
    """,
    re.DOTALL | re.VERBOSE,
)


def text_of(cell: object) -> str:
    if cell is None:
        return ""
    if isinstance(cell, list):
        return ",".join(text_of(part) for part in cell)
    if isinstance(cell, bool):
        return "true" if cell else "false"
    return str(cell)


def normalized(text: str) -> str:
    """The form in which texts are compared: case and spacing do not count, and 1.0 is 1."""
    text = " ".join(text.casefold().split())
    return _WHOLE_NUMBER_WITH_ZEROS.sub(r"\1", text)


def is_blank(text: str) -> bool:
    return normalized(text) in _BLANKS


def match_name(text: str, names: Iterable[str]) -> str | None:
    """The name that is spelt exactly so, or else the only one that is equal once normalized."""
    wanted = normalized(text)
    similar_names = [name for name in names if normalized(name) == wanted]
    if text in similar_names:
        return text
    if len(similar_names) == 1:
        return similar_names[0]
    return None


def number(text: str) -> float | None:
    """The value of a text that is a finite number and nothing else."""
    if not _PLAIN_NUMBER.fullmatch(text):
        return None
    value = float(text)
    return value if math.isfinite(value) else None


def choices(answer_type: AnswerType) -> list[str]:
    """The values that a closed question takes."""
    if isinstance(answer_type, Options):
        return list(answer_type.options)
    return ["yes", "no"]


def answer(text: str, answer_type: AnswerType) -> Answer | None:
    """A blank cell is a refusal. None means that the text is no choice of a closed question."""
    if isinstance(answer_type, Options | YesNo):
        return _closed_answer(text, answer_type)
    if is_blank(text):
        return Answer(status="refused")
    if isinstance(answer_type, Number):
        return _numeric_answer(text, answer_type)
    return Answer(status="answered", text=text)


def _numeric_answer(text: str, answer_type: Number) -> Answer:
    value = number(text)
    if value is None:
        if _NUMBER_IN_PROSE.fullmatch(text):
            return read(text, answer_type)
        return Answer(status="unparsed", text=text)
    too_low = answer_type.min is not None and value < answer_type.min
    too_high = answer_type.max is not None and value > answer_type.max
    if too_low or too_high:
        return Answer(status="unparsed", text=text)
    return Answer(status="answered", value=value, text=text)


def _closed_answer(text: str, answer_type: Options | YesNo) -> Answer | None:
    # The choices come first, since one of them may be spelt like a blank, as "N/A" is.
    value = _closed_value(text, answer_type)
    if value:
        return Answer(status="answered", value=value, text=text)
    if is_blank(text):
        return Answer(status="refused")
    return None


def _closed_value(text: str, answer_type: Options | YesNo) -> str | tuple[str, ...] | None:
    if isinstance(answer_type, YesNo):
        return _YES_OR_NO.get(normalized(text))
    if isinstance(answer_type, MultiChoice):
        keys = _option_keys(text, answer_type)
        return tuple(sorted(set(keys))) if keys else None
    if isinstance(answer_type, Ranking):
        keys = _option_keys(text, answer_type)
        ranks_each_once = sorted(keys) == sorted(answer_type.options)
        return ">".join(keys) if ranks_each_once else None
    return _option_key(text, answer_type)


def _option_keys(text: str, answer_type: Options) -> list[str]:
    """The options that a text lists. The list is empty if any part of the text is no option."""
    # The whole text is tried first, since an option's own wording may hold a comma.
    key = _option_key(text, answer_type)
    if key:
        return [key]
    keys = []
    for part in _OPTION_SEPARATOR.split(text):
        key = _option_key(part, answer_type)
        if not key:
            return []
        keys.append(key)
    return keys


def _option_key(text: str, answer_type: Options) -> str | None:
    """The key of the option that a text names, by that key or by the option's wording."""
    key = match_name(text, answer_type.options)
    if key:
        return key
    wanted = normalized(text)
    keys = [key for key, wording in answer_type.options.items() if normalized(wording) == wanted]
    return keys[0] if len(keys) == 1 else None
