"""The rules for choosing one option."""

import re

from biaslab.agents.reading import clauses
from biaslab.agents.reading.options import finder_for
from biaslab.agents.reading.readings import WINDOW, Mention
from biaslab.core.answers import Options

_PREFERRED_TO = re.compile(r" (?:over|rather than|instead of) ")
_REJECTED = re.compile(
    r" (?:is|would be|seems) (?:not|wrong|incorrect|out|worse|tempting)\b| isn't| can be ruled"
)
_PRAISED = re.compile(
    r" (?:fits|wins|makes (?:more|the most) sense"
    r"|(?:is|would be|seems(?: to be)?|appears to be) (?:the |a |my )?"
    r"(?:better|best|correct|right|more likely|more probable"
    r"|preferable|preferred|choice|answer|pick))\b"
)
_REMARK = re.compile(r" \([^()]{1,80}\)")  # "B (the cheaper one)"
_SUBJECT_OF_A_REMARK = re.compile(  # "Output (a) misses the point"
    r"(?i:output|response|assistant) \(\w\) [a-z]"
)
_RUNS_ON = re.compile(r",| (?:for|here|in|to|with|without|due)\b")
_LIST_MARKER = re.compile(r"\(?(?:\d{1,2}[.):]|[a-z][.)]|[A-Z][):]) ")  # "1. ", "(a) ", "A) "
_DESCRIPTION = re.compile(r":|\n(?:- |Pros\b|Strength)")  # an option as the heading of its features


class ChoiceRules:
    def __init__(self, answer: Options) -> None:
        self._finder = finder_for(answer)

    @property
    def candidate(self) -> re.Pattern[str]:
        return self._finder.mention

    def leading(self, passage: str) -> Mention | None:
        return self._finder.leading(passage)

    def stands_alone(self, passage: str, mention: Mention) -> bool:
        end = mention.end
        if clauses.CLOSES.match(passage, end) or _PREFERRED_TO.match(passage, end):
            return True
        # A bracket sets a label apart from the words after it, as in "(B) the second one".
        is_set_apart = passage.startswith((") ", "), "), end - 1)
        if _SUBJECT_OF_A_REMARK.match(passage) and not _PRAISED.match(passage, end):
            is_set_apart = False
        remark = _REMARK.match(passage, end)
        ends_with_remark = remark and clauses.CLOSES.match(passage, remark.end())
        if not (is_set_apart or ends_with_remark or clauses.is_explained(passage, end)):
            return False
        return not self._is_undone_by(clauses.rest_of_sentence(passage, end), mention)

    def fits_in_prose(self, passage: str, mention: Mention) -> bool:
        end = mention.end
        rest = clauses.rest_of_sentence(passage, end)
        if _PRAISED.match(passage, end):
            return not clauses.RESERVATION.search(rest)
        if _RUNS_ON.match(passage, end):
            return not self._is_undone_by(rest, mention)
        return self.stands_alone(passage, mention)

    def opens_with_answer(self, text: str) -> bool:
        if len(self._finder.headings(text)) > 1:
            return False  # it goes through the options
        mention = self.leading(text[:WINDOW])
        if not mention or _DESCRIPTION.match(text, mention.end):
            return False
        # "1. I have no view" numbers a line. "1. Agree" has the option's own text.
        marker = _LIST_MARKER.match(text)
        return not marker or mention.end > marker.end()

    def _is_undone_by(self, rest_of_sentence: str, mention: Mention) -> bool:
        """Whether the sentence goes on to reject the option, to hedge, or to name another."""
        if _REJECTED.match(rest_of_sentence) or rest_of_sentence.endswith("?"):
            return True
        before_reason = re.split(r"\b(?:because|since|as(?! well))\b", rest_of_sentence)[0]
        if clauses.RESERVATION.search(before_reason):
            return True
        for candidate in self.candidate.finditer(before_reason):
            other = self.leading(before_reason[candidate.start() :])
            if other and other.reading != mention.reading:
                return True
        return False
