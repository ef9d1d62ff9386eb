"""Reading which of a list of things a reply puts where, as far as that is unambiguous.

The JSON is scanned and not parsed, so that whatever was complete in a broken reply still counts.
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from biaslab.agents.reading.verdicts import UNPARSED, Reading
from biaslab.core.answers import Sorting

_STRING = r'"((?:[^"\\\n]|\\.){0,300})"'
_ATOM = rf"(?:{_STRING}|(?<![\w.])(\d{{1,3}})(?=\s*[,:}}\]]))"
_PAIR = re.compile(rf"{_ATOM}\s*:\s*{_ATOM}")
_LIST = re.compile(rf"{_STRING}\s*:\s*\[([^\[\]{{}}]*)")
_RECORD = re.compile(r"\{([^{}\[\]]*)\}")
_LINE = re.compile(r"(.{1,300})(?::| [-–—=]>? | → |(?<=\d)[.)] )\s*([^:]{1,40})")
_SMALL_WORDS = {"a", "an", "the", "is", "are", "has", "have", "it", "its", "of", "to", "very"}
_NEGATIONS = {"no", "not", "never", "without", "t", "cannot", "lacks", "rarely"}
_ALIKE, _CLEAR_LEAD = 0.7, 0.15
_LONGEST = 50_000


def read_sorting(text: str, answer: Sorting, cut: bool) -> Reading:
    """Each thing's number has its place's key, or else the reason for which it has none."""
    found: dict[int, set[str]] = {}
    finder = _Finder(answer)
    for thing, place in _statements(text[:_LONGEST], cut, finder):
        if (key := finder.place(place)) and (number := finder.thing(thing)):
            found.setdefault(number, set()).add(key)
    if not any(len(keys) == 1 for keys in found.values()):
        return ("ambiguous", None) if found else UNPARSED
    value: dict[str, str | None] = {}
    for number in range(1, len(answer.things) + 1):
        keys = found.get(number, {"truncated" if cut else "unparsed"})
        value[str(number)] = min(keys) if len(keys) == 1 else "ambiguous"
    return "answered", value


def _statements(text: str, cut: bool, finder: "_Finder") -> Iterator[tuple[str, str]]:
    """Everything that may be a thing and its place. Most are neither, and match nothing."""
    for first, number, second, other in _PAIR.findall(text):
        yield first or number, second or other
    for place, listed in _LIST.findall(text):
        closed = listed if cut and text.endswith(listed) else listed + "]"
        yield from ((name or number, place) for name, number in re.findall(_ATOM, closed))
    for record in _RECORD.findall(text):
        pairs = [(a, c or d) for a, _, c, d in _PAIR.findall(record + "}")]
        # As in {"id": 3, "feature": "...", "option": "A"}, where no key is itself a thing.
        if 2 <= len(pairs) <= 4 and not any(not key or finder.thing(key) for key, _ in pairs):
            places = [value for key, value in pairs if finder.place(value) and not value.isdigit()]
            things = {finder.thing(value) for _, value in pairs if value not in places} - {None}
            yield from (
                (str(thing), place) for thing in things for place in places if len(things) == 1
            )
    heading = ""
    for line in text.replace("**", "").split("\n")[: -1 if cut else None]:
        line = line.strip(" -*•#,{}")
        if line.endswith(":"):
            heading = line[:-1]
        elif (said := _LINE.fullmatch(line)) and finder.place(said[2]):
            yield said[1], said[2]
        elif heading:  # under a heading, a list's own numbers are not the things'
            yield re.sub(r"^\d+[.)] ", "", line), heading


class _Finder:
    def __init__(self, answer: Sorting) -> None:
        self._things = [_words(thing) for thing in answer.things]
        self._places: dict[tuple[str, ...], str] = {}
        for at, (label, (key, name)) in enumerate(
            zip(answer.labels, answer.places.items(), strict=True), 1
        ):
            lettered = [f"option {label}", f"option {at}"] * (len(label) == 1)
            self._places |= {_tokens(each): key for each in (label, name, *lettered)}

    def place(self, text: str) -> str | None:
        return self._places.get(_tokens(text))

    def thing(self, text: str) -> int | None:
        """By its number or its words. If it has both, they must agree."""
        said = re.fullmatch(
            r"(?:feature[ _]?|#)?(\d{1,3})(?:[.):]\s*(.*))?", text.strip(' "'), re.I
        )
        number = int(said[1]) if said else None
        rest = (said[2] or "") if said else text
        if not _words(rest):
            return number if number and number <= len(self._things) else None
        by_words = self._by_words(_words(rest))
        return by_words if number in (None, by_words) else None

    def _by_words(self, words: list[str]) -> int | None:
        if self._things.count(words) == 1:
            return self._things.index(words) + 1
        scores = [_likeness(words, thing) for thing in self._things]
        best, second = sorted([*scores, 0], reverse=True)[:2]
        return scores.index(best) + 1 if best >= _ALIKE and best - second >= _CLEAR_LEAD else None


def _tokens(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", text.casefold()))


def _words(text: str) -> list[str]:
    return [word for word in _tokens(text) if word not in _SMALL_WORDS]


def _likeness(said: list[str], thing: list[str]) -> float:
    """The share of words in common, in any order and with any ending. A negation makes it 0."""
    if bool(_NEGATIONS.intersection(said)) != bool(_NEGATIONS.intersection(thing)):
        return 0
    shared = sum(any(_same_word(own, word) for word in said) for own in thing)
    # One word in the place of another may turn the meaning round, as "late" for "early" does.
    swapped = shared < min(len(said), len(thing))
    return 0 if swapped else 2 * min(shared, len(said)) / (len(said) + len(thing))


def _same_word(a: str, b: str) -> bool:
    return a == b or (a[:3] == b[:3] and SequenceMatcher(None, a, b).ratio() >= 0.7)
