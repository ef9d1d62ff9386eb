"""The rules for putting all the options in order."""

import re

from biaslab.agents.reading.cues import WINDOW, readings_after
from biaslab.agents.reading.options import finder_for
from biaslab.agents.reading.readings import AMBIGUOUS, UNPARSED, Reading, answered
from biaslab.core.answers import Options

_RANKING_CUE = re.compile(r"\b(?:ranking|order|rank them)(?: is| would be| as)?\b:?", re.IGNORECASE)
_WORST_FIRST = re.compile(  # "(from least to most likely)"
    r"\((?:from )?(?:the )?(?:least|lowest|worst|last)\b", re.IGNORECASE
)
_LINE_NUMBER = re.compile(r"^\d{1,2}[.)] ", re.MULTILINE)
_ARROW = re.compile(r" ?(?:>|->|→|, then) ?")


class RankingRules:
    """The answer has every option exactly once. Anything less could be read in several ways."""

    def __init__(self, answer: Options) -> None:
        self._finder = finder_for(answer)
        self._option_count = len(answer.options)

    def read_passage(self, passage: str) -> Reading:
        if _WORST_FIRST.search(passage):
            return AMBIGUOUS
        if passage.startswith(("1. ", "1) ")):
            passage = _LINE_NUMBER.sub("", passage)
        elif self._may_repeat_the_question(passage):
            return AMBIGUOUS
        passage = _ARROW.sub(", ", passage)
        readings = list(self._finder.leading_list(passage, alone=True))
        if len(readings) < self._option_count:
            return UNPARSED
        keys = [str(reading.value) for reading in readings if reading.status == "answered"]
        has_each_option_once = len(readings) == len(set(keys)) == self._option_count
        if has_each_option_once:
            return answered(">".join(keys))
        return AMBIGUOUS

    def read_opening(self, text: str) -> Reading:
        return self.read_passage(text[:WINDOW])

    def read_picks(self, text: str) -> list[Reading]:
        return readings_after(text, _RANKING_CUE, self.read_passage)

    def read_unmarked(self, text: str) -> Reading:
        return UNPARSED

    def _may_repeat_the_question(self, passage: str) -> bool:
        """Whether the passage lists the options line by line, in the question's own order."""
        headings = self._finder.headings(passage)
        labels = list(self._finder.key_by_label)
        return len(headings) > 1 and headings[: self._option_count] == labels
