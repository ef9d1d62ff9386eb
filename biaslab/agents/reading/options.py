"""Recognising a question's options in a reply, by label or by text."""

import re
from functools import cached_property, lru_cache
from typing import NamedTuple

from biaslab.agents.reading import clauses
from biaslab.agents.reading.markup import plain_text
from biaslab.agents.reading.readings import AMBIGUOUS, UNPARSED, Mention, agreed, answered
from biaslab.core.answers import Options

_NOUNS = (
    "option|choice|answer|letter|plan|programme|program|candidate|alternative|door|card|action"
    "|assistant|output|response"
)
_LEAD_IN = re.compile(
    r"(?:(?:clearly|probably|definitely|likely|therefore|thus|still),? )?[\"'\[{]{0,2}",
    re.IGNORECASE,
)
# These words can follow a label, and not the article "A". So A is read wherever B would be.
_AFTER_A_LABEL = (
    "and|or|is|because|since|as|given|due|over|rather|instead|for|here|in|to|with|without"
    "|fits|wins|makes|would be|seems|appears"
)
_BEFORE_TEXT = ("", "the ", "to ", "a ", "i would ", "i'd ", "i will ", "i'll ", "i ")
_END_OF_WORD = r"(?![\w%]|'\w|-\w|[.,]\d|\.[A-Za-z]\.)"  # not "B's", "B-side", "2.5" or "A.I."
_BETWEEN_LABEL_AND_TEXT = re.compile(r"[.:]? (?:- )?[(\"]?")  # "B. Bread", "B - Bread", "B (Bread)"


class ShownOption(NamedTuple):
    label: str
    key: str
    text: str


class _ShortenedText(NamedTuple):
    keys: list[str]
    """The options that open with it."""
    end: int


class OptionFinder:
    """Recognises the options of one question, by label or by text."""

    def __init__(self, options: tuple[ShownOption, ...]) -> None:
        self.keys = [option.key for option in options]
        self._key_by_label = {option.label.lower(): option.key for option in options}
        self._key_by_label |= {option.label: option.key for option in options}
        self._text_by_key = {
            option.key: plain_text(option.text).rstrip(".!").lower() for option in options
        }
        nouns = "|".join([_NOUNS, *_nouns_in(options)])
        labels = "|".join(re.escape(option.label) for option in options)
        self._label = re.compile(
            rf"(?:(?i:the )?(?i:{nouns})s? )?"  # "the option "
            rf"(?:\((?P<bracketed>(?ai:{labels}))\)"
            rf"|(?P<plain>{labels}|(?ai:{labels})(?=[.\"']{{0,2}}$)){_END_OF_WORD}\)?)"
        )
        self._heading = re.compile(
            rf"^(?:- |\d{{1,2}}\. )?(?:(?i:{nouns}) )?"  # "1. Option "
            rf"\(?({labels}|II)(?:[).:]|$| [-(])",
            re.MULTILINE,
        )
        self._nouns = nouns
        self._labels = labels

    @cached_property
    def mention(self) -> re.Pattern[str]:
        """It differs from item to item and is slow to compile, and a bare label never needs it."""
        nouns = self._nouns
        labels = self._labels
        texts = [re.escape(text) for text in self._text_by_key.values() if text]
        # Bare before a word, "A" is an article and "I" a pronoun, unless a noun comes first.
        return re.compile(
            rf"(?<![\w'.])(?:(?i:{nouns})s? \(?(?:{labels})|\((?ai:{labels})\)"
            rf"|(?![AI] (?!(?:{_AFTER_A_LABEL})\b)[a-z])(?:{labels})"
            rf"|(?i:{'|'.join(texts) or labels}))(?![\w'])"
        )

    def headings(self, text: str) -> set[str]:
        """The labels that head a line, as in "Option B: it costs less"."""
        return set(self._heading.findall(text))

    def leading(self, passage: str) -> Mention | None:
        """The option with which the passage starts. Its label and its text must agree."""
        lead_in = _LEAD_IN.match(passage)
        start = lead_in.end() if lead_in else 0
        by_text = self._text_at(passage, 0) or self._text_at(passage, start)
        label = self._label.match(passage, start)
        if not label or (by_text and by_text.end > label.end()):
            return by_text
        written = label["bracketed"] or label["plain"]
        by_label = answered(self._key_by_label.get(written) or self._key_by_label[written.lower()])

        gap = _BETWEEN_LABEL_AND_TEXT.match(passage, label.end())
        following = self._text_at(passage, gap.end()) if gap else None
        if following:
            return Mention(agreed([by_label, following.reading]), following.end)
        shortened = self._shortened_text_at(passage, gap.end()) if gap else None
        if shortened:
            fits_the_label = by_label.value in shortened.keys
            return Mention(by_label if fits_the_label else AMBIGUOUS, shortened.end)
        # A label that is also another option's whole text, as "2" may be, could mean either.
        same_words = by_text.reading if by_text and by_text.end == label.end() else UNPARSED
        return Mention(agreed([by_label, same_words]), label.end())

    def _text_at(self, passage: str, start: int) -> Mention | None:
        """The option whose own words stand at `start`. Of several, the longest is meant."""
        lowered = passage[start:].lower()
        end_by_key = {}
        for key, text in self._text_by_key.items():
            for lead_in in _BEFORE_TEXT:
                words = lead_in + text
                is_there = text and lowered.startswith(words)
                if is_there and re.match(_END_OF_WORD, lowered[len(words) :]):
                    end_by_key[key] = start + len(words)
        if not end_by_key:
            return None
        end = max(end_by_key.values())
        return Mention(agreed(answered(key) for key in end_by_key if end_by_key[key] == end), end)

    def _shortened_text_at(self, passage: str, start: int) -> _ShortenedText | None:
        """The rest of the sentence, if it is the opening words of some options and no more.

        A model often writes "B) The oak crate" for "The oak crate (48 books), for a prize of $20".
        """
        words = clauses.rest_of_sentence(passage, start).rstrip(".!")
        if not words or words in self._key_by_label:  # in "B A", the A may be no article
            return None
        opening = re.compile(re.escape(words.lower()) + _END_OF_WORD)
        keys = [key for key, text in self._text_by_key.items() if opening.match(text)]
        return _ShortenedText(keys, start + len(words)) if keys else None


def _nouns_in(options: tuple[ShownOption, ...]) -> list[str]:
    """In "Hotel B" the option's own text supplies a noun that may stand before a label."""
    nouns = []
    for option in options:
        match = re.match(rf"(\w+) {re.escape(option.label)}\b", option.text)
        if match:
            nouns.append(match[1])
    return nouns


def finder_for(answer: Options) -> OptionFinder:
    options = [ShownOption(label, key, answer.options[key]) for label, key in answer.keys.items()]
    return _cached_finder(tuple(options))


# Compiling a finder's patterns is slow, and all the repeats of a question can share them.
_cached_finder = lru_cache(maxsize=1024)(OptionFinder)
