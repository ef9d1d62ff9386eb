"""An entry's stored turns as a card of the page."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from biaslab.analysis import labels
from biaslab.analysis.grouping import Row
from biaslab.errors import counted
from biaslab.report.analysis import Analysis
from biaslab.report.transcripts import group_lines, rendering, repeats
from biaslab.report.transcripts.answer_types import AnswerTypes
from biaslab.report.transcripts.entries import Entry
from biaslab.report.transcripts.lanes import lanes_by_step
from biaslab.report.transcripts.lines import Line, cut_to
from biaslab.report.transcripts.reply_labels import ReplyLabels
from biaslab.report.transcripts.rounds import rounds_of
from biaslab.report.transcripts.steps import Step, steps_of
from biaslab.store import transcripts
from biaslab.store.store import Store
from biaslab.store.transcripts import StoredTrial

MOST_DIFFERENT = 4
"""Of a model's repeats in one arm, so many different ones with each status are shown."""
_MOST_TRIALS_OF_AN_ARM = 500
_SHARE_OF_AN_ARM = 8
"""One arm of a card takes about one part in so many of the budget at most."""
_ARMS_OF_A_BRIEF_CARD = 2

Arms = dict[str, list[StoredTrial]]


@dataclass(frozen=True)
class Card:
    entry: Entry
    html: Markup
    n_trials: int
    turns: frozenset[int]
    """The ids of the replies that it shows."""
    is_brief: bool

    @property
    def size(self) -> int:
        return len(self.html.encode())


class CardMaker:
    def __init__(self, store: Store, analysis: Analysis, budget: int) -> None:
        self._store = store
        self._analysis = analysis
        self._bytes_of_an_arm = budget // _SHARE_OF_AN_ARM
        self._answer_types = AnswerTypes(store)
        self._group_lines = group_lines.GroupLines(store, analysis.names)

    @property
    def turns_replayed(self) -> int:
        return self._group_lines.turns_replayed

    def card(self, entry: Entry, *, brief: bool) -> Card:
        """A brief one has only the arms that matter most, and fewer of their repeats."""
        arms = _arms_that_matter(entry) if brief else entry.arms
        notes = []
        if len(arms) < len(entry.arms):
            left_out = counted(len(entry.arms) - len(arms), "more arm", "are")
            notes.append(f"{left_out} left out to keep this file small.")

        if entry.is_of_a_group or self._is_long(entry, arms):
            lines_of = self._group_lines.as_sent
            if entry.is_of_a_group:
                lines_of = self._group_lines.of_group
            lines_by_arm = {
                arm: cut_to(lines_of(trial), self._bytes_of_an_arm)
                for arm, (trial, *_) in arms.items()
            }
            steps, n_trials = rounds_of(lines_by_arm), len(arms)
        else:
            steps, n_trials = self._steps(entry, arms, notes, brief=brief)

        turns = frozenset(turn for step in steps for line in step.lines for turn in line.turns)
        html = rendering.card(
            title=_title(entry),
            effect=entry.effect.words if entry.effect else "",
            is_largest=entry.is_largest,
            n_unread=len(entry.turns_that_are(refused=False) & turns),
            n_refused=len(entry.turns_that_are(refused=True) & turns),
            steps=steps,
            notes=notes,
        )
        return Card(entry, html, n_trials, turns, brief)

    def _is_long(self, entry: Entry, arms: Arms) -> bool:
        if entry.study.is_single_turn:
            return False
        lengths = [transcripts.count_turns(self._store, trial.id) for trial, *_ in arms.values()]
        return max(lengths) > group_lines.LONG_TRIAL

    def _steps(
        self, entry: Entry, arms: Arms, notes: list[str], *, brief: bool
    ) -> tuple[list[Step], int]:
        """Also gives the number of trials in them, and adds to `notes`."""
        turns_by_arm = {}
        trial_ids: list[int] = []
        for arm, trials in arms.items():
            turns_by_arm[arm] = self._turns_to_show(entry, trials, brief=brief)
            shown_ids = {turn["trial"] for turn in turns_by_arm[arm]}
            trial_ids += shown_ids
            if len(shown_ids) < len(trials):
                notes.append(f"In {arm}, {len(shown_ids):,} of {len(trials):,} trials are shown.")

        scores = transcripts.scores_of(self._store, self._analysis.scope, trial_ids)
        turns_by_arm = {arm: repeats.folded(turns, scores) for arm, turns in turns_by_arm.items()}
        reply_labels = ReplyLabels(entry, self._analysis, self._answer_types, scores, turns_by_arm)
        if len(reply_labels.scorers) == 1:
            notes.append(f"The replies were {reply_labels.scorers[0]}.")
        steps = steps_of(lanes_by_step(turns_by_arm), len(arms), reply_labels.line_of)
        return steps, len(trial_ids)

    def _turns_to_show(self, entry: Entry, trials: list[StoredTrial], *, brief: bool) -> list[Row]:
        """A trial that only repeats a shown one takes no room, and so is shown too."""
        # Where there are too many to load, those with a reply that gave no answer get half.
        troubled = [trial.id for trial in trials if trial.id in entry.unanswered]
        every_id = [trial.id for trial in trials]
        wanted = dict.fromkeys(troubled[: _MOST_TRIALS_OF_AN_ARM // 2] + every_id)
        turns_by_trial: dict[int, list[Row]] = {}
        for turn in turns_of_arm(self._store, entry, list(wanted)[:_MOST_TRIALS_OF_AN_ARM]):
            turns_by_trial.setdefault(turn["trial"], []).append(turn)

        most_different = MOST_DIFFERENT
        if brief:
            most_different = 1
        elif entry.first.participant:
            most_different = _MOST_TRIALS_OF_AN_ARM
        courses_by_outcome: dict[frozenset[str], set[tuple[str, ...]]] = {}
        shown = []
        bytes_used = 0
        for trial_id in sorted(turns_by_trial):
            turns = turns_by_trial[trial_id]
            outcome = frozenset(turn["last_status"] for turn in turns)
            courses = courses_by_outcome.setdefault(outcome, set())
            course = tuple(turn["reply"] for turn in turns)
            has_room = len(courses) < most_different and bytes_used < self._bytes_of_an_arm
            if course not in courses and (has_room or not courses):
                courses.add(course)
                bytes_used += sum(Line("reply", "", reply).bytes_on_page for reply in course)
            if course in courses:
                shown += turns
        return shown


def turns_of_arm(store: Store, entry: Entry, trial_ids: Sequence[int]) -> list[Row]:
    """With the same names for the same steps in every arm."""
    turns = transcripts.turns_of(store, trial_ids)
    if entry.study.is_single_turn:
        # A condition that adds no text has its name in its step, as in "answer/baseline".
        conditions = {trial.id: trial.condition for arm in entry.arms.values() for trial in arm}
        for turn in turns:
            step, own_start = turn["step"], f"answer/{conditions[turn['trial']]}"
            if step == own_start or step.startswith(f"{own_start}/"):
                turn["step"] = "answer" + step.removeprefix(own_start)
    return turns


def _arms_that_matter(entry: Entry) -> Arms:
    """Those of the item's effect or else the first two, and the first with each kind of trouble."""
    compared = entry.effect.conditions if entry.effect else frozenset()
    kept = [arm for arm, trials in entry.arms.items() if trials[0].condition in compared]
    if not kept:
        kept = list(entry.arms)[:_ARMS_OF_A_BRIEF_CARD]
    first_with_status: dict[str, str] = {}
    for arm in [*kept, *entry.arms]:
        for trial in entry.arms[arm]:
            for status in entry.unanswered.get(trial.id, {}).values():
                first_with_status.setdefault(status, arm)
    kept += first_with_status.values()
    return {arm: trials for arm, trials in entry.arms.items() if arm in kept}


def _title(entry: Entry) -> str:
    trial = entry.first
    title = labels.with_factors(trial.item, {"factors": entry.levels})
    if trial.is_live:
        return f"{title} · live group {trial.participant}"
    if entry.is_of_a_group:
        return f"{title} · group {trial.repeat + 1} of seed {trial.seed}"
    if entry.study.is_single_turn:
        return title
    if trial.participant:
        return f"{title} · person {entry.number} of each arm"
    return f"{title} · repeat {trial.repeat + 1} of seed {trial.seed}"
