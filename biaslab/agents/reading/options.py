"""Recognising a question's options in a reply, by label or by text."""

import re
from collections.abc import Iterator
from functools import lru_cache

from biaslab.agents.reading.verdicts import UNPARSED, Reading, agreed, plain
from biaslab.core.answers import Options

_PRAISE = (
    r"\)?,? (?:fits\b|wins\b|(?:is|would be|seems(?: to be)?|appears to be) (?:the |a |my )?"
    r"(?:(?:better|best|correct|right|stronger|preferred|more suitable)"
    r"(?= (?:choice|option|answer|one|fit|candidate|applicant|than|because)\b|[.,;!\n]|$)"
    r"|(?:choice|answer|pick)\b))"
)
_FILLER = r"(?:(?:clearly|probably|definitely|likely|therefore|thus|still),? )?[\"'\[{]{0,2}"
_NOUNS = "option|choice|answer|letter|plan|program|programme|candidate|alternative|door|card"
CLOSED = r"(?= ?(?:[^\w\s'?-]|-(?!\w)|'(?!\w)|\n|$)| (?:because|since|as|over|due|given|for)\b)"
_JOINED = re.compile(r"[\"')\]]{0,2}(?: ?[,/&;+\n] ?|,? (?:and|or) | )(?:and |or )?-? ?|\)(?=\()")


class Finder:
    """Recognises the options of one question, by label or by text."""

    def __init__(self, shown: tuple[tuple[str, str, str], ...]) -> None:
        self.keys = {label.upper(): key for label, key, _ in shown}
        self.texts = {key: plain(text).rstrip(".!").lower() for _, key, text in shown}
        # In "Hotel B" the option's own text supplies a noun that may stand before a label.
        named = (re.fullmatch(rf"(\w+) {re.escape(label)}", text) for label, _, text in shown)
        nouns = "|".join([_NOUNS, *(found[1] for found in named if found)])
        labels = "|".join(re.escape(label) for label, _, _ in shown)
        self.label = re.compile(
            rf"{_FILLER}(?:(?i:the )?(?P<noun>(?i:{nouns})s?):? )?(?P<open>\()?"
            rf"(?:(?P<exact>{labels})|(?P<loose>(?i:{labels}))(?=\)|[.\"']{{0,2}}$))"
            r"(?![\w%]|'\w|-\w|[.,]\d|\.[A-Za-z]\.)"
        )
        self.praised = re.compile(rf"(?<![\w'])({labels}){_PRAISE}")
        self.heading = re.compile(
            rf"^[-#\d. ]{{0,6}}(?:(?i:{nouns}) )?\(?({labels})(?:[).:]|$| [-(])", re.MULTILINE
        )

    def starting(self, text: str, *, closed: bool) -> tuple[Reading, int]:
        """The option with which the text starts, and where its mention ends."""
        by_text, text_end = self._by_text(text)
        found = self.label.match(text)
        if not found:
            return by_text, text_end
        label, end = found["exact"] or found["loose"], found.end()
        # Alone before a word, "A" is an article, "I" a pronoun and "2" a count.
        wordlike = (label in "AI" or label.isdigit()) and not (found["noun"] or found["open"])
        ends = re.match(CLOSED, text[end:]) or re.match(r" (?:and|or) ", text[end:])
        if (closed or wordlike) and not ends:
            return by_text, text_end
        by_label: Reading = ("answered", self.keys[label.upper()])
        if by_text != UNPARSED and text_end > end:
            return by_text, text_end
        gap = re.match(r"[).:]{0,2} -? ?\(?", text[end:])
        if gap and gap[0] != " ":  # the text after a label must be that option's own
            echo, length = self._by_text(text[end + gap.end() :])
            return agreed([by_label, echo]), end + (gap.end() + length if length else 0)
        return agreed([by_label, by_text]), end

    def _by_text(self, text: str) -> tuple[Reading, int]:
        lowered = text.lower()
        for skip in ("", '"', "the ", "to ", "a ", "i would ", "i'd ", "i will ", "i'll ", "i "):
            matches = {
                key: len(skip + option)
                for key, option in self.texts.items()
                if lowered.startswith(skip + option)
                and re.match(rf"(?![.,]\d)(?:{CLOSED}| (?:and|or) )", lowered[len(skip + option) :])
            }
            if matches:
                end = max(matches.values())
                return agreed(("answered", key) for key in matches if matches[key] == end), end
        return UNPARSED, 0

    def after_series(self, text: str) -> str:
        """What follows the last option of the list with which the text starts."""
        rest = text
        while (found := self.starting(text, closed=True))[0] != UNPARSED:
            rest = text[found[1] :]
            if not (joint := _JOINED.match(rest)):
                break
            text = rest[joint.end() :]
        return rest

    def series(self, text: str, *, closed: bool) -> Iterator[Reading]:
        """Each option of a list such as "A, B and D" with which the text starts."""
        while True:
            reading, end = self.starting(text, closed=closed)
            if reading == UNPARSED:
                return
            yield reading
            joint = _JOINED.match(text, end)
            if not joint:
                return
            text, closed = text[joint.end() :], True


def finder_for(answer: Options) -> Finder:
    return _finder(tuple((label, key, answer.options[key]) for label, key in answer.keys.items()))


_finder = lru_cache(maxsize=1024)(Finder)
