"""The members, network, steps and cast of a study that has `group` keys, as sentences."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from biaslab.core.talk import Talk
from biaslab.graphs.groups.graph import group_protocol
from biaslab.graphs.groups.setting import Setting
from biaslab.graphs.groups.wording import OPEN_SEATS, describe, describe_cast
from biaslab.report.analysis import Analysis
from biaslab.report.formatting import capitalised
from biaslab.report.methods import group_hearing, group_steps
from biaslab.report.methods.facts import StudyFacts
from biaslab.report.methods.prose import alike, joined, quoted
from biaslab.report.transcripts.group_lines import MOST_TURNS_REPLAYED
from biaslab.report.transcripts.group_replays import GroupReplays
from biaslab.store.group_steps import first_trials, steps_taken
from biaslab.store.store import Store
from biaslab.store.transcripts import count_turns
from biaslab.store.trial_counts import CastTrials

# `wording` writes for the rows of a table. These find the parts of its phrases.
_VARIANT = re.compile(r"in (?P<arms>.+?): (?P<phrase>.*)", re.DOTALL)
_FIRST_COUNT = re.compile(r"^[\d,]+(?: to [\d,]+)?")
_SEATS = re.compile(r"plays (?P<count>[\d,]+) as ")
_KIND_OF_NETWORK = re.compile(r"(^|item, |; or )(?=a |listed )")


def paragraphs(store: Store, facts: StudyFacts, analysis: Analysis) -> list[list[str]]:
    """Of the trials that were run here. Imported groups met elsewhere, by rules of their own."""
    settings = _settings_run(facts, [*facts.without_people, *facts.of_questionnaire])
    if not settings:
        return []
    meetings = _meetings(store, facts, analysis, settings)
    talks = _talks(store, facts, analysis)
    are_replies_shared = any(each.shared for each in facts.players)

    of_steps = []
    for number, step in enumerate(settings[0].keys.steps, 1):
        of_steps += group_steps.sentences(number, step, meetings)
        of_steps += group_hearing.sentences(step, settings, talks)
        if step.fork and are_replies_shared:
            of_steps.append("Conditions that give a model the same prompt here share its reply.")
    return [_design_sentences(facts, settings), of_steps]


def _meetings(
    store: Store, facts: StudyFacts, analysis: Analysis, settings: Sequence[Setting]
) -> list[group_steps.Meetings]:
    counts: Counter[object] = Counter()
    for cast in [*facts.without_people, *facts.of_questionnaire]:
        for each in cast.finished:
            counts[_key(each.item, each.condition, each.factors)] += each.trials
    taken = steps_taken(store, analysis.scope, (facts.study.name, facts.version))
    taken_by_key = alike(taken, lambda each: _key(each.item, each.condition, each.factors))

    meetings = []
    for setting in settings:
        key = _key(setting.item.id, setting.condition, setting.levels)
        by_step = alike(taken_by_key.get(key, []), lambda each: each.step)
        meetings.append(group_steps.Meetings(setting, counts[key], by_step))
    return meetings


def _key(item: str, condition: str, levels: Mapping[str, str]) -> tuple[object, ...]:
    return (item, condition, *levels.items())


def _talks(store: Store, facts: StudyFacts, analysis: Analysis) -> dict[str, Talk]:
    """One replayed trial for each condition, if a step words what is heard in a way of its own."""
    assert facts.study.group is not None
    if not any(isinstance(step.share, str) for step in facts.study.group.steps):
        return {}
    replays = GroupReplays(store, analysis.names)
    talks = {}
    for trial in first_trials(store, analysis.scope, (facts.study.name, facts.version)):
        if count_turns(store, trial.id) <= MOST_TURNS_REPLAYED and (talk := replays.talk(trial)):
            talks[trial.condition] = talk
    return {condition: talks[condition] for condition in facts.in_order(list(talks))}


def _design_sentences(facts: StudyFacts, settings: Sequence[Setting]) -> list[str]:
    description = describe(settings)
    sentences = []
    if facts.without_people:
        whose = "Without people, each" if facts.of_questionnaire else "Each"
        sentences.append(f"{whose} trial is one meeting of a new group.")
    sentences += _sentences(description["Members"], _members)
    for phrase in description.get("Confederates", ()):
        sentences.append(f"The confederates are those who play {phrase}.")
    sentences += _sentences(description["Network"], _network)
    if facts.players:
        [memory] = description["Memory"]
        sentences.append(f"For a model, {memory}.")
    return sentences


def cast_sentences(facts: StudyFacts, casts: Sequence[CastTrials]) -> list[str]:
    """Who takes how many seats, in casts that differ in nothing but their respondent."""
    first = casts[0]
    players = {role: facts.namer.one(name) for role, name in first.roles.items()}
    if len({cast.respondent for cast in casts}) > 1:
        own_roles = [role for role, name in first.roles.items() if name == first.respondent]
        players |= dict.fromkeys(own_roles, OPEN_SEATS)
    settings = _settings_run(facts, [first])
    description = describe_cast(settings, group_protocol(facts.study), players)
    return _sentences(description["Cast"], _seats)


def _settings_run(facts: StudyFacts, casts: Sequence[CastTrials]) -> list[Setting]:
    """In the order of the study's conditions."""
    study = facts.study
    items = {item.id: item for item in study.items}
    settings = {}
    for cast in casts:
        for each in cast.finished:
            key = _key(each.item, each.condition, each.factors)
            if key not in settings:
                settings[key] = Setting(study, items[each.item], each.condition, each.factors)
    order = list(study.conditions)
    return sorted(settings.values(), key=lambda setting: order.index(setting.condition))


def _sentences(phrases: Sequence[str], clause_of: Callable[[str], str]) -> list[str]:
    """One sentence if all trials are alike, and otherwise one for each variant."""
    if len(phrases) == 1:
        return [f"{capitalised(clause_of(phrases[0]))}."]
    variants = [variant for phrase in phrases if (variant := _VARIANT.fullmatch(phrase))]
    clause_by_arms = {variant["arms"]: clause_of(variant["phrase"]) for variant in variants}
    ending = []
    commonest = max(clause_by_arms, key=lambda arms: arms.count(", "))
    if len(variants) < len(phrases):
        ending = [f"Any other arm has {phrases[-1]}."]
    elif ", " in commonest:
        ending = [f"Otherwise {clause_by_arms.pop(commonest)}."]
    sentences = []
    for arms, clause in clause_by_arms.items():
        sentences.append(f"In {joined(map(quoted, arms.split(', ')))}, {clause}.")
    return sentences + ending


def _members(phrase: str) -> str:
    def with_noun(count: re.Match[str]) -> str:
        return "1 member" if count[0] == "1" else f"{count[0]} members"

    return f"a group has {_FIRST_COUNT.sub(with_noun, phrase)}"


def _network(phrase: str) -> str:
    return _KIND_OF_NETWORK.sub(r"\1the network is ", phrase).replace("is listed", "has listed")


def _seats(phrase: str) -> str:
    def in_seats(match: re.Match[str]) -> str:
        noun = "seat" if match["count"] == "1" else "seats"
        return f"takes {match['count']} {noun} as "

    seats = _SEATS.sub(in_seats, phrase).replace("plays any other as", "takes any other seat as")
    return f"within a group, {seats}"
