"""What a study asked, shown by one item. It holds nothing that a participant wrote."""

from collections.abc import Sequence

from markupsafe import Markup

from biaslab.analysis import labels
from biaslab.analysis.grouping import Row
from biaslab.report.names import Names
from biaslab.report.transcripts import rendering
from biaslab.report.transcripts.cards import turns_of_arm
from biaslab.report.transcripts.entries import Entry
from biaslab.report.transcripts.group_lines import LONG_TRIAL
from biaslab.report.transcripts.lanes import lanes_by_step
from biaslab.report.transcripts.steps import steps_of
from biaslab.store import transcripts
from biaslab.store.store import Store


def example_of(store: Store, entries: Sequence[Entry], names: Names) -> Markup:
    """Of the first item that has the most arms, as a model got it if any did."""
    entry = max(entries, key=lambda entry: (not entry.first.participant, len(entry.arms)))
    lanes = lanes_by_step(_turns_by_arm(store, entry))
    n_prompts = {step: len({lane.prompt for lane in own}) for step, own in lanes.items()}
    most_varied = max(n_prompts, key=lambda step: n_prompts[step])
    shown = {step: lanes[step] for step in (next(iter(lanes)), most_varied)}
    steps = steps_of(shown, len(entry.arms), None)

    sentences = [_whose(entry, entries, names)]
    if entry.first.participant and not entry.study.is_single_turn:
        sentences.append("Only a trial's first question is shown.")
    elif len(shown) > 1:
        sentences.append(
            "Of its questions, these are the first, and the one that varies most between the arms. "
            "A prompt can hold earlier replies, which may differ too."
        )
    elif len(lanes) > 1:
        sentences.append("This is the first of its questions.")
    if n_prompts[most_varied] > 1:
        sentences.append("Text that the arms share is shown once, and what differs is underlined.")
    elif len(lanes[most_varied]) > 1:
        sentences.append("It is the same in each arm that has it.")
    return rendering.example(" ".join(sentences), steps)


def _turns_by_arm(store: Store, entry: Entry) -> dict[str, list[Row]]:
    first_trials = {arm: trials[0].id for arm, trials in entry.arms.items()}
    turns_by_arm = {}
    member = _member_to_follow(store, entry)
    for arm, trial_id in first_trials.items():
        if entry.study.is_single_turn:
            turns = turns_of_arm(store, entry, [trial_id])
        else:
            turns = transcripts.turns_of(store, [trial_id], roles=member, most=LONG_TRIAL)
        if entry.first.participant:
            turns = turns[:1]  # a later prompt can hold what somebody wrote
        turns_by_arm[arm] = [turn for turn in turns if turn["attempt"] == 1]
    return turns_by_arm


def _member_to_follow(store: Store, entry: Entry) -> list[str] | None:
    """In a group of models, the first member that every arm has."""
    if not entry.is_of_a_group or entry.first.is_live:
        return None
    roles = [
        transcripts.first_roles(store, trial.id, LONG_TRIAL) for trial, *_ in entry.arms.values()
    ]
    in_every_arm = set(roles[0]).intersection(*roles)
    return [min(in_every_arm)] if in_every_arm else None


def _whose(entry: Entry, entries: Sequence[Entry], names: Names) -> str:
    item = labels.with_factors(entry.first.item, {"factors": entry.levels})
    if entry.first.is_live:
        return f"The item {item}, as it was put to a member of a live group."
    if entry.first.participant:
        return f"The item {item}, as it was put in a participant's trial."
    name = names.short(entry.cast["respondent"])
    sentence = f"The item {item}, as it was sent to {name}"
    if entry.is_of_a_group:
        sentence = f"The item {item}, as it was sent to one member of a group in the run of {name}"
    elif not entry.study.is_single_turn:
        sentence = f"The item {item}, as it was sent in the run of {name}"
    if any(other.first.participant for other in entries):
        return f"{sentence}. The wording for people can differ."
    return f"{sentence}."
