"""What a card says of each reply: whose it is, how it was read, and how it was scored."""

from collections.abc import Sequence

from biaslab.analysis import labels
from biaslab.analysis.grouping import Row, cell_names
from biaslab.core.live_filing import kind_of
from biaslab.report.analysis import Analysis
from biaslab.report.transcripts.answer_passages import passage_of
from biaslab.report.transcripts.answer_types import AnswerTypes, Wanted
from biaslab.report.transcripts.entries import Entry
from biaslab.report.transcripts.lines import (
    Line,
    Passage,
    last_reading_of,
    reply_line,
    value_in_words,
)


class ReplyLabels:
    """Labels the replies of one card."""

    def __init__(
        self,
        entry: Entry,
        analysis: Analysis,
        answer_types: AnswerTypes,
        scores: dict[int, list[Row]],
        turns_by_arm: dict[str, list[Row]],
    ) -> None:
        self._entry = entry
        self._names = analysis.names
        self._answer_types = answer_types
        self._trials = {trial.id: trial for trials in entry.arms.values() for trial in trials}
        self._passages: dict[tuple[object, ...], Passage | None] = {}
        self._cell_tags = {name for each in entry.study.contrasts for name in cell_names(each)}

        turns_by_trial: dict[int, list[Row]] = {}
        for turns in turns_by_arm.values():
            for turn in turns:
                turns_by_trial.setdefault(turn["trial"], []).append(turn)
        roles = {turn["role"] for turns in turns_by_trial.values() for turn in turns}
        self._has_several_roles = len(roles) > 1
        self._scores: dict[tuple[int, int], list[Row]] = {}
        for trial_id, trial_scores in scores.items():
            for score in trial_scores:
                if turn_id := _turn_with(score["text"], turns_by_trial[trial_id]):
                    self._scores.setdefault((trial_id, turn_id), []).append(score)
        scorers = [self._scorer_of(score) for own in self._scores.values() for score in own]
        self.scorers = list(dict.fromkeys(scorers))

    def line_of(self, turn: Row) -> Line:
        facts = []
        if self._has_several_roles:
            facts.append(turn["role"])
        if turn["respondent"] != self._entry.cast["respondent"]:
            player = labels.respondent_of(turn | {"kind": kind_of(turn["respondent"])})
            facts.append(self._names.in_label(player))
        facts.append(last_reading_of(turn))
        facts += map(self._score_in_words, self._scores.get((turn["trial"], turn["id"]), []))
        return reply_line(turn, facts, self._passage_of(turn))

    def _passage_of(self, turn: Row) -> Passage | None:
        if turn["last_value"] is None or self._entry.study.decision:
            return None
        trial = self._trials[turn["trial"]]
        prompt = tuple(message["content"] for message in turn["messages"])
        key = (prompt, turn["reply"], turn["finish"], turn["quote"], str(turn["last_value"]))
        if key not in self._passages:
            wanted = Wanted()
            if self._entry.study.is_single_turn and not trial.participant:
                wanted = self._answer_types.of(self._entry.cast["study_id"], trial, turn)
            self._passages[key] = passage_of(turn, *wanted)
        return self._passages[key]

    def _scorer_of(self, score: Row) -> str:
        return self._names.in_label(labels.scorer_of(score))

    def _score_in_words(self, score: Row) -> str:
        """With the tags by which a contrast puts it in a cell."""
        words = f"{score['measure']}: {value_in_words(score['value'])}"
        tags = {name: tag for name, tag in score["tags"].items() if name in self._cell_tags}
        if tags:
            words += f" ({labels.key_values(tags)})"
        if len(self.scorers) > 1:
            words += f", {self._scorer_of(score)}"
        return words


def _turn_with(text: str, turns: Sequence[Row]) -> int | None:
    """The id of the one reply that is a scored text, or else of the one that holds it."""
    equal = [turn["id"] for turn in turns if turn["reply"] == text]
    matches = equal or [turn["id"] for turn in turns if text and text in turn["reply"]]
    return int(matches[0]) if len(matches) == 1 else None
