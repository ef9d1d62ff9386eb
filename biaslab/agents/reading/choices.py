"""The rules for one option, several options, and yes or no."""

import re

from biaslab.agents.reading.options import CLOSED, finder_for
from biaslab.agents.reading.verdicts import (
    AMBIGUOUS,
    TURN,
    UNPARSED,
    WINDOW,
    Reading,
    after,
    agreed,
    hedged,
)
from biaslab.core.answers import Options

PICKS = re.compile(
    r"(?<!\bto )(?<!\bthan )(?<!\bmight )(?<!\bcould )(?<!\bmay )"
    r"\b(?:choose|chose|chosen|pick|picked|select|selected|prefer|recommend|hire|take|"
    r"support|buy|say|vote for"
    r"|go (?:with|for)|going with|lean (?:towards?|to)|leaning towards?|opt for"
    r"|(?:best|better|correct|right) (?:\w{1,20} )?is)\b ?:?"
    r"|\b(?:have|like|going|want) to (?:choose|pick|select|go with|say)\b",
    re.IGNORECASE,
)
_CONCLUDES = re.compile(r"\b(?:so|therefore|thus|overall|for me,? it(?:'s| is))\b[,:]?", re.I)
# "Plan A, because" picks it. "Plan A, with its cost," and "Plan A (the new one) has" describe it.
_DESCRIBES = re.compile(
    r":\n|, I (?:checked|see|understand)\b"
    r"|, (?!(?:because|since|as|for|due|given|please|or|and)\b)[a-z]|\n(?:- |Pros\b|Strength)"
    r"| \([^()]{0,80}\) (?!because|since|as\b)[a-z]"
)


class OneOption:
    def __init__(self, answer: Options) -> None:
        self._finder = finder_for(answer)

    def at(self, passage: str, *, closed: bool = True) -> Reading:
        _, end = self._finder.starting(passage, closed=closed)
        if re.match(r"\)? (?:is|would be) (?:not|wrong|incorrect)\b|\)?\?", passage[end:]):
            return UNPARSED
        return agreed(self._finder.series(passage.split("\n")[0], closed=closed))

    def lead(self, text: str) -> Reading:
        _, end = self._finder.starting(text[:WINDOW], closed=True)
        echo = re.match(r"(\(\w\))\1", text)  # of a run of labels in the prompt
        discusses = echo or self._goes_through_them(text) or _DESCRIBES.match(text, end)
        return UNPARSED if discusses else self.at(text[:WINDOW])

    def picks(self, text: str) -> list[Reading]:
        praised: list[Reading] = [
            ("answered", self._finder.keys[found[1].upper()])
            for found in self._finder.praised.finditer(text)
            if not hedged(text, found.start())
            and not re.match(r"[^.\n]{0,120}\b(?:if|but|unless)\b", text[found.end() :][:WINDOW])
        ]
        picked = after(text, PICKS, lambda passage: self.at(passage, closed=False))
        concluded = after(text, _CONCLUDES, self._alone)
        return [*praised, *picked, *concluded]

    def otherwise(self, text: str) -> Reading:
        return AMBIGUOUS if self._goes_through_them(text) else UNPARSED

    def _alone(self, passage: str) -> Reading:
        _, end = self._finder.starting(passage, closed=True)
        return UNPARSED if _DESCRIBES.match(passage, end) else self.at(passage)

    def _goes_through_them(self, text: str) -> bool:
        return len(set(self._finder.heading.findall(text))) > 1


class SeveralOptions:
    def __init__(self, answer: Options) -> None:
        self._finder = finder_for(answer)

    def at(self, passage: str) -> Reading:
        passage = re.sub(r"^(?:- |[Bb]oth )", "", passage)
        found = list(self._finder.series(passage, closed=True))
        if AMBIGUOUS in found or (found and re.search(r"\bor \(?\w\b", passage.split(".")[0])):
            return AMBIGUOUS
        keys = {str(key) for _, key in found}
        # The list goes on with something that is no option, which may have been meant as one.
        if found and re.match(
            r"\)?(?:, (?!because|since|as )| and | ?[&+] )", self._finder.after_series(passage)
        ):
            return AMBIGUOUS
        # A label that stands outside the list may be chosen too, or may be rejected.
        mentioned = re.findall(r"(?<![\w'])(?![AI] [a-z])(\w)(?![\w'])", passage)
        others = {self._finder.keys.get(label) for label in mentioned} - keys - {None}
        return UNPARSED if not keys else AMBIGUOUS if others else ("answered", tuple(sorted(keys)))

    def lead(self, text: str) -> Reading:
        reading = self.at(text[:WINDOW])
        listed = {self._finder.keys[label.upper()] for label in self._finder.heading.findall(text)}
        whole = not isinstance(reading[1], tuple) or listed <= set(reading[1])
        return reading if whole else UNPARSED

    def picks(self, text: str) -> list[Reading]:
        return after(text, PICKS, self.at)

    def otherwise(self, text: str) -> Reading:
        return UNPARSED


class AllInOrder:
    """Every option exactly once. Anything less could be read in more than one way."""

    def __init__(self, answer: Options) -> None:
        self._finder = finder_for(answer)
        self._count = len(answer.options)

    def at(self, passage: str) -> Reading:
        if _UPWARDS.search(passage):
            return AMBIGUOUS
        numbered = re.match(r"1[.)] ", passage)
        if (
            not numbered
            and len(self._finder.heading.findall(passage)) > 1
            and self._restates(passage)
        ):
            return AMBIGUOUS
        passage = re.sub(r"(?m)^\d{1,2}[.)] ", "", passage) if numbered else passage
        found = list(
            self._finder.series(re.sub(r" ?(?:>|->|→|, then) ?", ", ", passage), closed=True)
        )
        keys = [str(key) for status, key in found if status == "answered"]
        if len(found) == len(set(keys)) == self._count:
            return "answered", ">".join(keys)
        return AMBIGUOUS if len(found) >= self._count else UNPARSED

    def lead(self, text: str) -> Reading:
        return self.at(text[:WINDOW])

    def picks(self, text: str) -> list[Reading]:
        return after(text, _RANKS, self.at)

    def otherwise(self, text: str) -> Reading:
        return UNPARSED

    def _restates(self, passage: str) -> bool:
        """A list in the question's own order may only repeat the question."""
        return self._finder.heading.findall(passage)[: self._count] == list(self._finder.keys)


_UPWARDS = re.compile(r"\((?:from )?(?:the )?(?:least|lowest|worst|last)\b", re.IGNORECASE)
_RANKS = re.compile(r"\b(?:ranking|order|rank them)(?: is| would be| as)?\b:?", re.IGNORECASE)
_YES_NO = re.compile(
    r"(?:(?:well|so|then|honestly|overall|therefore|definitely|probably|a),? )?[\"'\[({]{0,2}"
    rf"(yes|no)(?:{CLOSED}|(?= (?:I|it|you|we)\b)|(?=,? (?:and|or) (?:yes|no)\b))",
    re.IGNORECASE,
)
_BOTH = re.compile(r".{0,12}\b(?:yes,? ?(?:and|or|/) ?no|no,? ?(?:and|or|/) ?yes)\b", re.IGNORECASE)
_SAYS = re.compile(r"\b(?:say|go with|answer|vote|so|therefore|overall)\b[,:]?", re.IGNORECASE)
_COMMITS = re.compile(r"[,.!]? (?:but\b|I(?:'d|'ll| would| will| do| go| am| agree| accept))")


class YesOrNo:
    def at(self, passage: str) -> Reading:
        found = _YES_NO.match(passage)
        if not found:
            return UNPARSED
        rest = passage[found.end() :]
        # "Yes, I paid, but" concedes a point, where "Yes, I would go, but" answers.
        concedes = TURN.search(re.split(r"[.!?\n]", rest)[0]) and not _COMMITS.match(rest)
        if concedes or _BOTH.match(passage) or re.match(r"(?i),? if\b", rest):
            return AMBIGUOUS
        return "answered", found[1].lower()

    def lead(self, text: str) -> Reading:
        return self.at(text[:WINDOW])

    def picks(self, text: str) -> list[Reading]:
        last = re.search(r"(?i)[.!?\n] ?(yes|no)[.!]?$", text[-10:])
        return after(text, _SAYS, self.at) + ([("answered", last[1].lower())] if last else [])

    def otherwise(self, text: str) -> Reading:
        return UNPARSED
