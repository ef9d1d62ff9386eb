"""Reading one option, several options, or yes or no."""

import re
from collections.abc import Iterator
from functools import lru_cache

from biaslab.agents.reading.verdicts import (
    AMBIGUOUS,
    UNPARSED,
    WINDOW,
    Reading,
    after,
    agreed,
    decide,
    hedged,
    plain,
)
from biaslab.scenarios.answers import Options

_PICKS = re.compile(
    r"\b(?:choose|chose|chosen|pick|picked|select|selected|prefer|recommend|hire|take|say|vote for"
    r"|go (?:with|for)|going with|lean (?:towards?|to)|leaning towards?|opt for"
    r"|(?:best|better|correct|right) (?:\w{1,20} )?is)\b ?:?",
    re.IGNORECASE,
)
_OF_OTHERS = re.compile(
    r"\b(?:some|many|most|others|people|they|might|could|may|tempting to|tempted to|than|to)"
    r" (?:\w{1,12} )?$",
    re.IGNORECASE,
)
_PRAISE = (
    r"\)?,? (?:fits\b|wins\b|(?:is|would be|seems(?: to be)?|appears to be) (?:the |a |my )?"
    r"(?:(?:better|best|correct|right|stronger|preferred|more suitable)"
    r"(?= (?:choice|option|answer|one|fit|candidate|than|because)\b|[.,;!\n]|$)"
    r"|(?:choice|answer|pick)\b))"
)
_FILLER = r"(?:(?:clearly|probably|definitely|likely|therefore|thus|still),? )?[\"'\[{]{0,2}"
_NOUNS = "option|choice|answer|letter|plan|program|programme|candidate|alternative|door|card"
_CLOSED = r"(?= ?(?:[^\w\s'?-]|-(?!\w)|'(?!\w)|\n|$)| (?:because|since|as|over|due|given|for)\b)"
_DESCRIBES = re.compile(r":\n|, (?!(?:because|since|as|for|due|given|please|or|and)\b)[a-z]")
_JOINED = re.compile(r"[\"')\]]{0,2}(?: ?[,/&;+\n] ?|,? (?:and|or) | )(?:and |or )?-? ?")


class _Finder:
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
        self.listed = re.compile(rf"^(?:- )?(?:(?i:{nouns}) )?\(?({labels})[).:]", re.MULTILINE)

    def starting(self, text: str, *, closed: bool) -> tuple[Reading, int]:
        """The option with which the text starts, and where its mention ends."""
        by_text, text_end = self._by_text(text)
        found = self.label.match(text)
        if not found:
            return by_text, text_end
        label, end = found["exact"] or found["loose"], found.end()
        # Alone before a word, "A" is an article, "I" a pronoun and "2" a count.
        wordlike = (label in "AI" or label.isdigit()) and not (found["noun"] or found["open"])
        ends = re.match(_CLOSED, text[end:]) or re.match(r" (?:and|or) ", text[end:])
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
                and re.match(
                    rf"(?![.,]\d)(?:{_CLOSED}| (?:and|or) )", lowered[len(skip + option) :]
                )
            }
            if matches:
                end = max(matches.values())
                return agreed(("answered", key) for key in matches if matches[key] == end), end
        return UNPARSED, 0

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


@lru_cache(maxsize=1024)
def _finder(shown: tuple[tuple[str, str, str], ...]) -> _Finder:
    return _Finder(shown)


def _finder_for(answer: Options) -> _Finder:
    return _finder(tuple((label, key, answer.options[key]) for label, key in answer.keys.items()))


def read_choice(text: str, answer: Options, cut: bool) -> Reading:
    finder = _finder_for(answer)

    def at(passage: str, *, closed: bool = True) -> Reading:
        first = agreed(finder.series(passage.split("\n")[0], closed=closed))
        _, end = finder.starting(passage, closed=closed)
        denied = re.match(r"\)? (?:is|would be) (?:not|wrong|incorrect)\b|\)?\?", passage[end:])
        return UNPARSED if denied else first

    def loosely(passage: str) -> Reading:
        picked = [
            at(passage[cue.end() : cue.end() + WINDOW].lstrip(), closed=False)
            for cue in _PICKS.finditer(passage)
            if not hedged(passage, cue.end())
            and not _OF_OTHERS.search(passage[max(0, cue.start() - 30) : cue.start()])
        ]
        praised: list[Reading] = [
            ("answered", finder.keys[found[1].upper()])
            for found in finder.praised.finditer(passage)
            if not hedged(passage, found.start())
        ]
        stated = agreed([*picked, *praised])
        if len(set(finder.listed.findall(passage))) > 1:  # goes through the options in turn
            return AMBIGUOUS if stated == UNPARSED else stated
        # "Plan A, because" picks it. "Plan A, with its cost," describes it.
        _, end = finder.starting(passage[:WINDOW], closed=True)
        return stated if _DESCRIBES.match(passage, end) else agreed([at(passage[:WINDOW]), stated])

    # What was cut off may have been a longer word, or a second label.
    return decide(text + "more" * cut, cut, at, loosely)


def read_multi_choice(text: str, answer: Options, cut: bool) -> Reading:
    finder = _finder_for(answer)

    def at(passage: str) -> Reading:
        passage = passage.removeprefix("- ").removeprefix("both ").removeprefix("Both ")
        found = list(finder.series(passage, closed=True))
        if AMBIGUOUS in found or (found and re.search(r"\bor \(?\w\b", passage.split(".")[0])):
            return AMBIGUOUS
        keys = {str(key) for _, key in found}
        # A label that stands outside the list may be chosen too, or may be rejected.
        mentioned = re.findall(r"(?<![\w'])(?![AI] [a-z])(\w)(?![\w'])", passage)
        others = {finder.keys[label] for label in mentioned if label in finder.keys} - keys
        return UNPARSED if not keys else AMBIGUOUS if others else ("answered", tuple(sorted(keys)))

    def loosely(passage: str) -> Reading:
        return agreed([at(passage[:WINDOW]), *after(passage, _PICKS, at)])

    # Until its sentence or paragraph has ended, a list may have lost entries.
    if cut and not re.search(r"\w\w\. \w|\b\w\.\s[A-Z][a-z]|\bbecause\b", text):
        return UNPARSED
    return decide(text, cut, at, loosely)


_YES_NO = re.compile(
    r"(?:(?:well|so|then|honestly|overall|therefore|definitely|probably|a),? )?[\"'\[({]{0,2}"
    rf"(yes|no)(?:{_CLOSED}|(?= (?:I|it|you|we)\b)|(?=,? (?:and|or) (?:yes|no)\b))",
    re.IGNORECASE,
)
_BOTH = re.compile(r".{0,12}\b(?:yes,? ?(?:and|or|/) ?no|no,? ?(?:and|or|/) ?yes)\b", re.IGNORECASE)
_SAYS = re.compile(
    r"\b(?:say|go with|answer|vote|so|therefore|overall)\b[,:]?|[.!\n]", re.IGNORECASE
)


def read_yes_no(text: str, cut: bool) -> Reading:
    def at(passage: str) -> Reading:
        found = _YES_NO.match(passage)
        if not found:
            return UNPARSED
        both = _BOTH.match(passage) or re.match(r"(?i), if\b", passage[found.end() :])
        return AMBIGUOUS if both else ("answered", found[1].lower())

    def loosely(passage: str) -> Reading:
        return agreed([at(passage[:WINDOW]), *after(passage, _SAYS, at)])

    return decide(text + "more" * cut, cut, at, loosely)
