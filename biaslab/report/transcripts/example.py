"""What a study asked, shown by one item. It holds nothing that a participant wrote."""

import re
from collections.abc import Mapping, Sequence

from markupsafe import Markup

from biaslab.analysis import labels
from biaslab.analysis.grouping import Row
from biaslab.errors import listed
from biaslab.report.names import Names
from biaslab.report.transcripts import rendering
from biaslab.report.transcripts.cards import turns_of_arm
from biaslab.report.transcripts.entries import Entry
from biaslab.report.transcripts.group_lines import LONG_TRIAL
from biaslab.report.transcripts.lanes import Lane, lanes_by_step
from biaslab.report.transcripts.steps import steps_of
from biaslab.store import transcripts
from biaslab.store.store import Store

_MOST_QUESTIONS = 4
_MOST_ARMS_NAMED = 12
_ONE_FIELD = re.compile(r"\{\{\s*\w+\s*\}\}")


def example_of(store: Store, entries: Sequence[Entry], names: Names) -> Markup:
    """Of the first item that has the most arms, as a model got it if any did."""
    entry = max(entries, key=lambda entry: (not entry.first.participant, len(entry.arms)))
    lanes = lanes_by_step(_turns_by_arm(store, entry))
    n_prompts = {step: len({lane.prompt for lane in own}) for step, own in lanes.items()}
    most_varied = max(n_prompts, key=lambda step: n_prompts[step])
    arms_by_step = _arms_by_step(lanes, entry)
    main_steps = {next(iter(lanes)), most_varied}
    further_steps = _steps_of_other_arms(main_steps, most_varied, arms_by_step, n_prompts)
    shown = {step: own for step, own in lanes.items() if step in main_steps | further_steps}
    steps = steps_of(shown, len(entry.arms), None)

    sentences = [_whose(entry, entries, names)]
    if entry.first.participant and not entry.study.is_single_turn:
        sentences.append("Only a trial's first question is shown.")
    elif further_steps:
        sentences.append(
            "Not all arms have the same questions. These are the first, the one that varies most "
            "between the arms, and others for the arms that lack that one. A prompt can hold "
            "earlier replies, which may differ too."
        )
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
    arms_shown = set().union(*(arms_by_step[step] for step in shown))
    arms_beyond_first = set().union(*(arms_by_step[step] for step in {most_varied, *further_steps}))
    if arms := [arm for arm in entry.arms if arm in arms_shown - arms_beyond_first]:
        sentences.append(f"Only the first question is shown for {listed(arms, _MOST_ARMS_NAMED)}.")
    sentences += _what_is_not_shown(entry, entries, arms_shown)
    return rendering.example(" ".join(sentences), steps)


def _arms_by_step(lanes: Mapping[str, list[Lane]], entry: Entry) -> dict[str, set[str]]:
    arm_of_trial = {trial.id: arm for arm, trials in entry.arms.items() for trial in trials}
    return {
        step: {arm_of_trial[turn["trial"]] for lane in own for turn in lane.turns}
        for step, own in lanes.items()
    }


def _steps_of_other_arms(
    main_steps: set[str],
    most_varied: str,
    arms_by_step: Mapping[str, set[str]],
    n_prompts: Mapping[str, int],
) -> set[str]:
    """Few steps that show the arms which lack the most varied one."""
    missing = set().union(*arms_by_step.values()) - arms_by_step[most_varied]
    left = [step for step in arms_by_step if step not in main_steps]
    further: set[str] = set()
    while left and len(main_steps | further) < _MOST_QUESTIONS:
        best = max(left, key=lambda step: (len(arms_by_step[step] & missing), n_prompts[step]))
        if arms_by_step[best].isdisjoint(missing):
            break
        further.add(best)
        missing -= arms_by_step[best]
    return further


def _what_is_not_shown(entry: Entry, entries: Sequence[Entry], arms_shown: set[str]) -> list[str]:
    sentences = []
    arms_run = dict.fromkeys(arm for each in entries for arm in each.arms)
    if absent := [arm for arm in arms_run if arm not in arms_shown]:
        sentences.append(f"Also run, but not shown here: {listed(absent, _MOST_ARMS_NAMED)}.")
    n_others = len({each.first.item for each in entries}) - 1
    texts = entry.study.conditions.values()
    if n_others and all(_ONE_FIELD.fullmatch(text.strip()) for text in texts):
        others = "other item asks" if n_others == 1 else f"{n_others:,} other items ask"
        sentences.append(f"Each item has its own wording, and the {others} other things.")
    return sentences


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
