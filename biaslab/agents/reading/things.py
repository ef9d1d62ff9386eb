"""Recognising the things and the places of a sorting question in a reply's words."""

import re
from difflib import SequenceMatcher

from biaslab.core.answers import Sorting

_WORD = re.compile(r"[^\W_]+")
_NUMBERED_THING = re.compile(  # "3", "Feature 3", "#3: Writes clear reports"
    r"(?:feature[ _]?|#)?(?P<number>\d{1,3})(?:[.):]\s*(?P<description>.*))?", re.IGNORECASE
)
_SMALL_WORDS = {"a", "an", "the", "is", "are", "has", "have", "it", "its", "of", "to", "very"}
_NEGATIONS = {"no", "not", "never", "without", "t", "cannot", "lacks", "rarely"}  # "t" of "isn't"

# A description means the most similar thing, if the likeness is this high and has this lead.
_LEAST_LIKENESS = 0.7
_LEAST_LEAD = 0.15
# Two words are forms of one if they start with this many equal letters, and are this similar.
_STEM_LETTERS = 3
_LEAST_WORD_SIMILARITY = 0.7


class ThingFinder:
    """Recognises the things and the places of one question."""

    def __init__(self, answer: Sorting) -> None:
        self._things = [_content_words(thing) for thing in answer.things]
        self._key_by_words: dict[tuple[str, ...], str] = {}
        places = zip(answer.labels, answer.places.items(), strict=True)
        for number, (label, (key, name)) in enumerate(places, start=1):
            spellings = [label, name]
            if len(label) == 1:
                spellings += [f"option {label}", f"option {number}"]
            for spelling in spellings:
                self._key_by_words[_words(spelling)] = key

    def place_key(self, text: str) -> str | None:
        """The key of the place that the text names."""
        return self._key_by_words.get(_words(text))

    def thing_number(self, text: str) -> int | None:
        """The thing that the text names by number or in words. If it has both, they must agree."""
        numbered = _NUMBERED_THING.fullmatch(text.strip(' "'))
        if not numbered:
            words = _content_words(text)
            return self._number_by_words(words) if words else None
        number = int(numbered["number"])
        words = _content_words(numbered["description"] or "")
        if not words:
            return number if 1 <= number <= len(self._things) else None
        return number if self._number_by_words(words) == number else None

    def _number_by_words(self, words: list[str]) -> int | None:
        if self._things.count(words) == 1:
            return self._things.index(words) + 1
        likenesses = [_likeness(words, thing) for thing in self._things]
        # The zero is the runner-up when there is only one thing.
        best, runner_up = sorted([*likenesses, 0], reverse=True)[:2]
        if best >= _LEAST_LIKENESS and best - runner_up >= _LEAST_LEAD:
            return likenesses.index(best) + 1
        return None


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.casefold()))


def _content_words(text: str) -> list[str]:
    return [word for word in _words(text) if word not in _SMALL_WORDS]


def _likeness(description: list[str], thing: list[str]) -> float:
    """The share of words in common (Dice's coefficient), in any order and with any ending.

    It is 0 if only one of the two is negated, or if each has a word that the other lacks.
    """
    if _is_negated(description) != _is_negated(thing):
        return 0
    shared_words = [word for word in thing if _has_a_form_of(word, description)]
    # One word in the place of another may turn the meaning round, as "late" for "early" does.
    if len(shared_words) < min(len(description), len(thing)):
        return 0
    return 2 * min(len(shared_words), len(description)) / (len(description) + len(thing))


def _is_negated(words: list[str]) -> bool:
    return not _NEGATIONS.isdisjoint(words)


def _has_a_form_of(word: str, words: list[str]) -> bool:
    return any(_are_forms_of_one_word(word, other) for other in words)


def _are_forms_of_one_word(word: str, other: str) -> bool:
    if word == other:
        return True
    if word[:_STEM_LETTERS] != other[:_STEM_LETTERS]:
        return False
    return SequenceMatcher(None, word, other).ratio() >= _LEAST_WORD_SIMILARITY
