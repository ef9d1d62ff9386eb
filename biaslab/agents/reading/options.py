"""Recognising a question's options in a reply, by label or by text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from biaslab.agents.reading.markup import plain_text
from biaslab.agents.reading.readings import UNPARSED, Reading, agreed, answered
from biaslab.core.answers import Options

STANDS_ALONE = (
    r"(?= ?(?:[^\w\s'?-]|-(?!\w)|'(?!\w)|\n|$)"  # "B.", "B - it is cheap", but not "B?" or "B's"
    r"| (?:because|since|as|over|due|given|for)\b)"  # "B because it is cheap"
)
"""Follows an answer that stands by itself, and is not the start of a sentence about it."""

_END_OF_LABEL = re.compile(rf"{STANDS_ALONE}| (?:and|or) ")
_END_OF_TEXT = re.compile(rf"(?![.,]\d)(?:{STANDS_ALONE}| (?:and|or) )")
_BETWEEN_LABEL_AND_TEXT = re.compile(r"[).:]{0,2} -? ?\(?")  # "B) Bread", "B - Bread", "B (Bread)"
_BETWEEN_OPTIONS = re.compile(
    r"[\"')\]]{0,2}(?: ?[,/&;+\n] ?|,? (?:and|or) | )(?:and |or )?-? ?"  # "A, B and C"
    r"|\)(?=\()"  # "(A)(B)"
)
_NOUNS = "option|choice|answer|letter|plan|program|programme|candidate|alternative|door|card"
_BEFORE_LABEL = r"(?:(?:clearly|probably|definitely|likely|therefore|thus|still),? )?[\"'\[{]{0,2}"
_BEFORE_TEXT = ("", '"', "the ", "to ", "a ", "i would ", "i'd ", "i will ", "i'll ", "i ")
_PRAISE = (
    r"\)?,? (?:fits\b|wins\b"
    r"|(?:is|would be|seems(?: to be)?|appears to be) (?:the |a |my )?"
    r"(?:(?:better|best|correct|right|stronger|preferred|more suitable)"  # "B is the best option"
    r"(?= (?:choice|option|answer|one|fit|candidate|applicant|than|because)\b|[.,;!\n]|$)"
    r"|(?:choice|answer|pick)\b))"  # "B is my pick"
)
_LETTERS_THAT_ARE_WORDS = "AI"


class ShownOption(NamedTuple):
    label: str
    key: str
    text: str


class Mention(NamedTuple):
    """The option with which a text starts, and the position at which its mention ends."""

    reading: Reading
    end: int


_NO_MENTION = Mention(UNPARSED, 0)


class OptionFinder:
    """Recognises the options of one question, by label or by text."""

    def __init__(self, options: tuple[ShownOption, ...]) -> None:
        self.key_by_label = {option.label.upper(): option.key for option in options}
        self._text_by_key = {
            option.key: plain_text(option.text).rstrip(".!").lower() for option in options
        }
        nouns = "|".join([_NOUNS, *_nouns_in(options)])
        labels = "|".join(re.escape(option.label) for option in options)
        self._label = re.compile(
            rf"{_BEFORE_LABEL}(?:(?i:the )?(?P<noun>(?i:{nouns})s?):? )?"  # "clearly the option "
            rf"(?P<bracket>\()?(?:(?P<exact>{labels})"
            rf"|(?P<any_case>(?i:{labels}))(?=\)|[.\"']{{0,2}}$))"  # "b" in "(b)", or at the end
            r"(?![\w%]|'\w|-\w|[.,]\d|\.[A-Za-z]\.)"  # but not "B's", "B-side", "2.5" or "A.I."
        )
        self._praised_label = re.compile(rf"(?<![\w'])({labels}){_PRAISE}")
        self._heading = re.compile(
            rf"^[-#\d. ]{{0,6}}(?:(?i:{nouns}) )?"  # "## Option ", "1. "
            rf"\(?({labels})(?:[).:]|$| [-(])",
            re.MULTILINE,
        )

    def key_of(self, label: str) -> str:
        return self.key_by_label[label.upper()]

    def headings(self, text: str) -> list[str]:
        """The labels that head a line, as in "Option B: it costs less"."""
        return self._heading.findall(text)

    def praises(self, text: str) -> Iterator[re.Match[str]]:
        """Each phrase such as "B is the best option". Its first group is the label."""
        return self._praised_label.finditer(text)

    def leading_option(self, text: str, *, alone: bool) -> Mention:
        """The option with which the text starts. With `alone`, a label must stand by itself."""
        by_text = self._leading_text(text)
        by_label = self._leading_label(text, alone=alone)
        if by_label is None:
            return by_text
        if by_text.reading != UNPARSED and by_text.end > by_label.end:
            return by_text
        gap = _BETWEEN_LABEL_AND_TEXT.match(text, by_label.end)
        if not gap or gap[0] == " ":  # after a bare space, the sentence simply goes on
            return Mention(agreed([by_label.reading, by_text.reading]), by_label.end)
        # If an option's text follows the label, the two must be of the same option.
        following = self._leading_text(text[gap.end() :])
        reading = agreed([by_label.reading, following.reading])
        if not following.end:  # no option's text follows
            return Mention(reading, by_label.end)
        return Mention(reading, gap.end() + following.end)

    def leading_list(self, text: str, *, alone: bool) -> Iterator[Reading]:
        """Each option of a list such as "A, B and D" with which the text starts.

        `alone` applies to the first option. Every later label must stand by itself.
        """
        mention = self.leading_option(text, alone=alone)
        while mention.reading != UNPARSED:
            yield mention.reading
            separator = _BETWEEN_OPTIONS.match(text, mention.end)
            if not separator:
                return
            text = text[separator.end() :]
            mention = self.leading_option(text, alone=True)

    def after_leading_list(self, text: str) -> str:
        """What follows the last option of the list with which the text starts."""
        rest = text
        mention = self.leading_option(text, alone=True)
        while mention.reading != UNPARSED:
            rest = text[mention.end :]
            separator = _BETWEEN_OPTIONS.match(rest)
            if not separator:
                break
            text = rest[separator.end() :]
            mention = self.leading_option(text, alone=True)
        return rest

    def _leading_label(self, text: str, *, alone: bool) -> Mention | None:
        match = self._label.match(text)
        if not match:
            return None
        label = match["exact"] or match["any_case"]
        # Bare before a word, "A" is an article, "I" a pronoun and "2" a count.
        is_bare = not (match["noun"] or match["bracket"])
        may_be_a_word = is_bare and (label in _LETTERS_THAT_ARE_WORDS or label.isdigit())
        if (alone or may_be_a_word) and not _END_OF_LABEL.match(text, match.end()):
            return None
        return Mention(answered(self.key_of(label)), match.end())

    def _leading_text(self, text: str) -> Mention:
        """The option whose own words the text starts with. Of several, the longest is meant."""
        lowered = text.lower()
        for lead_in in _BEFORE_TEXT:
            end_by_key = {}
            for key, option_text in self._text_by_key.items():
                words = lead_in + option_text
                if lowered.startswith(words) and _END_OF_TEXT.match(lowered[len(words) :]):
                    end_by_key[key] = len(words)
            if end_by_key:
                end = max(end_by_key.values())
                longest = [answered(key) for key in end_by_key if end_by_key[key] == end]
                return Mention(agreed(longest), end)
        return _NO_MENTION


def _nouns_in(options: tuple[ShownOption, ...]) -> list[str]:
    """In "Hotel B" the option's own text supplies a noun that may stand before a label."""
    nouns = []
    for option in options:
        match = re.fullmatch(rf"(\w+) {re.escape(option.label)}", option.text)
        if match:
            nouns.append(match[1])
    return nouns


def finder_for(answer: Options) -> OptionFinder:
    options = [ShownOption(label, key, answer.options[key]) for label, key in answer.keys.items()]
    return _cached_finder(tuple(options))


# Compiling a finder's patterns is slow, and all the repeats of a question can share them.
_cached_finder = lru_cache(maxsize=1024)(OptionFinder)
