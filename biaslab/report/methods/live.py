"""Live groups: how many formed, who sat in them, and what happened when somebody left."""

import pandas as pd

from biaslab.analysis import labels, live_groups
from biaslab.analysis.live_groups import LiveStudy, are_live
from biaslab.analysis.quantities import level
from biaslab.core.live_filing import MIXED
from biaslab.core.live_groups import (
    LIVE_GROUP_TAG,
    PLAYER_TAG,
    STAND_IN,
    STAND_IN_TAG,
    LiveSettings,
)
from biaslab.core.participants import PERSON
from biaslab.errors import counted
from biaslab.report.live_groups import losses
from biaslab.report.methods import people_design
from biaslab.report.methods.facts import StudyFacts
from biaslab.report.methods.prose import by_name, duration, joined, quoted, span

_TOLD_ABOUT_AGENTS = {
    "marked": "People were told which members were computer programs.",
    "announced": "People were told that some members may be computer programs, but not which.",
    "undisclosed": "People were not told of any computer programs until the debriefing.",
}
_COLUMNS = ("respondent", "kind", "cast", "sampling", "factors", "tags")


def paragraphs(facts: StudyFacts, live: LiveStudy) -> tuple[list[str], list[str]]:
    """The sentences on the groups that played, and those on the rules that they played by."""
    rows = facts.observations(*_COLUMNS)
    rows = rows[are_live(rows)]
    finished = [repeats for cast in facts.of_questionnaire for repeats in cast.finished]
    stopped = {group.id for group in live.groups if group.stopped}
    played_on = [repeats for repeats in finished if repeats.participant not in stopped]
    played = [
        _formed(live),
        *_seats_of_models(rows, live, facts),
        *people_design.sentences(played_on, facts, noun="group"),
        losses(live) or "No group lost a member.",
        *_other_events(live),
    ]
    return played, [*_rules(facts, live.settings), *_whose_answers(rows, facts)]


def _formed(live: LiveStudy) -> str:
    sizes = [len(group.members) for group in live.groups]
    groups = counted(len(sizes), "group")
    by_arm = live.counts[live_groups.FORMED]
    if len(by_arm) > 1:
        groups += f" ({by_name(by_arm)})"
    return (
        f"The {counted(sum(sizes), 'participant')} with an arm played live in {groups}, "
        f"{span(sizes)} to a group."
    )


def _other_events(live: LiveStudy) -> list[str]:
    n_under_way = sum(group.ended is None for group in live.groups)
    if not n_under_way:
        return []
    return [f"At the time of this report, {counted(n_under_way, 'group', 'were')} still playing."]


def _seats_of_models(rows: pd.DataFrame, live: LiveStudy, facts: StudyFacts) -> list[str]:
    members = rows.assign(
        role=level(rows, "role"), group=level(rows, LIVE_GROUP_TAG), player=level(rows, PLAYER_TAG)
    )
    is_a_models = members["role"].notna() & (members["player"] != PERSON)
    members = members[is_a_models & level(rows, STAND_IN_TAG).isna()]
    sentences = []
    for model, own_rows in members.groupby("player"):
        seats = own_rows.groupby("group")["role"].nunique()
        which = "each group"
        if len(seats) < len(live.groups):
            which = f"{len(seats):,} of the groups"
        further = span(seats, "further member")
        sentences.append(f"{facts.namer.one(str(model))} played {further} in {which}.")
    return sentences


def _rules(facts: StudyFacts, settings: LiveSettings) -> list[str]:
    casts = facts.of_questionnaire
    has_models = any(set(cast.roles.values()) != {PERSON} for cast in casts)
    has_scripts = bool(facts.study.group and facts.study.group.scripted)
    sentences = []
    if has_models or has_scripts:
        sentences.append(_TOLD_ABOUT_AGENTS[settings.agents])

    turn = f"{duration(settings.turn_seconds)} for a turn"
    exceptions = [f"{step}: {duration(limit)}" for step, limit in settings.step_seconds.items()]
    if exceptions:
        turn += f" ({'; '.join(exceptions)})"
    lobby = duration(settings.lobby_seconds)
    sentences.append(f"A person waited up to {lobby} for a group, and had {turn}.")

    stand_ins = [cast.roles[STAND_IN] for cast in casts if STAND_IN in cast.roles]
    sentences.append(_departure_rule(settings, facts.namer.several(stand_ins) or "a model"))
    sentences.append(
        "The answers of those who left, of stand-ins and of stopped groups count as missing. A "
        "value of the whole group is left out if the group was stopped, took a stand-in, or had a "
        "member who withdrew or whom a rule excludes."
    )
    return sentences


def _departure_rule(settings: LiveSettings, stand_in: str) -> str:
    turns = "a turn" if settings.missed_turns == 1 else f"{settings.missed_turns} turns in a row"
    rule = f"Whoever left, closed the page or let {turns} run out was excluded"
    if settings.departure == "end" or settings.people == 1:
        return f"{rule}, and their group was stopped."
    consequence = "their group went on without them"
    if settings.departure == "stand-in":
        consequence = f"{stand_in} took their seat as a stand-in"
    return f"{rule}, and {consequence}, as long as any person remained."


def _whose_answers(rows: pd.DataFrame, facts: StudyFacts) -> list[str]:
    """The results of a mixed group go by several similar names, which this tells apart."""
    respondents = rows[["respondent", "kind", "cast", "sampling"]].drop_duplicates()
    meanings = {}
    for row in respondents.sort_values("kind").to_dict("records"):
        if row["kind"] == MIXED:
            meaning = "the values of a whole group, such as its mean"
        elif row["kind"] == "human":
            meaning = "the people's own answers"
        else:
            meaning = f"the answers of {facts.namer.one(row['respondent'])} in these groups"
        [label] = labels.told_apart([row], plain=True)
        meanings[quoted(facts.namer.names.in_label(label))] = meaning
    if len(meanings) < 2:
        return []
    phrases = [f"{label} stands for {meaning}" for label, meaning in meanings.items()]
    return [f"In the results, {joined(phrases)}."]
