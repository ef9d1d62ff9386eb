"""Reading a cell of an imported file as an answer. Nothing is guessed."""

import math
import re
from collections.abc import Iterable

from biaslab.agents.reading import read
from biaslab.core.answers import Answer, AnswerType, MultiChoice, Number, Options, Ranking, YesNo

_BLANK = {"", "na", "n/a", "#n/a", "nan", "null", ".", "<na>"}
_YES_NO = {"yes": "yes", "y": "yes", "true": "yes", "no": "no", "n": "no", "false": "no"}
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE | re.ASCII)
_IN_WORDS = re.compile(r"[^#(\d]*\d.*(?<![-−])|[^#\d]+", re.DOTALL)


def text_of(cell: object) -> str:
    if isinstance(cell, list):
        return ",".join(map(text_of, cell))
    return "" if cell is None else str(cell).lower() if isinstance(cell, bool) else str(cell)


def folded(text: str) -> str:
    """Case and spacing do not count, and 1.0 is 1."""
    text = " ".join(text.casefold().split())
    return re.sub(r"^(-?\d+)\.0+$", r"\1", text)


def is_blank(text: str) -> bool:
    return folded(text) in _BLANK


def matched(text: str, names: Iterable[str]) -> str | None:
    """The name that is spelt so, or else the only one that is but for case."""
    alike = [name for name in names if folded(name) == folded(text)]
    return text if text in alike else alike[0] if len(alike) == 1 else None


def number(text: str) -> float | None:
    return float(text) if _NUMBER.fullmatch(text) and math.isfinite(float(text)) else None


def choices(kind: AnswerType) -> list[str]:
    return list(kind.options) if isinstance(kind, Options) else ["yes", "no"]


def answer(text: str, kind: AnswerType) -> Answer | None:
    """None for a closed answer that is none of the choices, which needs a recoding."""
    if isinstance(kind, Options | YesNo):
        if value := _closed(text, kind):
            return Answer(status="answered", value=value, text=text)
        return Answer(status="refused") if is_blank(text) else None
    if is_blank(text):
        return Answer(status="refused")
    if not isinstance(kind, Number):
        return Answer(status="answered", text=text)
    if (given := number(text)) is None:
        # The reader would take the 3 of an accountant's "(3)" or "3-", and the 0 of "#DIV/0!".
        plain = _IN_WORDS.fullmatch(text)
        return read(text, kind) if plain else Answer(status="unparsed", text=text)
    ends = [end for end in (kind.min, given, kind.max) if end is not None]
    if ends != sorted(ends):
        return Answer(status="unparsed", text=text)
    return Answer(status="answered", value=given, text=text)


def _closed(text: str, kind: Options | YesNo) -> str | tuple[str, ...] | None:
    if isinstance(kind, YesNo):
        return _YES_NO.get(folded(text))
    keys = [_key(text, kind)]
    if not keys[0] and isinstance(kind, MultiChoice | Ranking):
        keys = [_key(part, kind) for part in re.split("[,;|>]", text)]
    if not all(keys):
        return None
    if isinstance(kind, Ranking):
        return ">".join(keys) if sorted(keys) == sorted(kind.options) else None
    return tuple(sorted(set(keys))) if isinstance(kind, MultiChoice) else keys[0]


def _key(text: str, kind: Options) -> str:
    by_text = [key for key, own in kind.options.items() if folded(own) == folded(text)]
    return matched(text, kind.options) or (by_text[0] if len(by_text) == 1 else "")
