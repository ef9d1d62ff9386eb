"""What a report says of live groups: their table, their warning and their part of the methods."""

import json
from collections.abc import Iterator, Mapping

import pandas as pd

from biaslab.analysis import live_groups
from biaslab.analysis.live_groups import LiveStudy
from biaslab.analysis.quantities import level
from biaslab.core.live_groups import (
    LIVE_GROUP_TAG,
    PLAYER_TAG,
    STAND_IN,
    STAND_IN_TAG,
    LiveSettings,
)
from biaslab.core.participants import PERSON
from biaslab.errors import counted
from biaslab.models import chance
from biaslab.report.sheets import Sheet

_TOLD_ABOUT_AGENTS = {
    "marked": "People were told which members were computer programs.",
    "announced": "People were told that some members may be computer programs, but not which.",
    "undisclosed": "People were not told of any computer programs until the debriefing.",
}
_PAST_TENSE = {
    live_groups.LOST_A_MEMBER: "lost a member",
    live_groups.TOOK_A_STAND_IN: "took a stand-in",
    live_groups.STOPPED: "had to stop",
    live_groups.ERASED_MEMBER: "had a member who withdrew or was erased",
}


def sheet(name: str, live: LiveStudy) -> Sheet:
    body = []
    for event, by_arm in live.counts.items():
        body.append([event, *map(str, by_arm.values()), str(sum(by_arm.values()))])
    return Sheet(
        topic="exclusions",
        title=f"{name}: live groups",
        headers=["groups", *live.counts[live_groups.FORMED], "all"],
        body=body,
        notes=[
            "A complete group played to the end with all its people, none of whom is excluded. Any "
            "other can be in several rows. A turn that ran out has the status refused."
        ],
    )


def warnings(name: str, live: LiveStudy) -> Iterator[str]:
    """A note if departures have cost any answers."""
    losses = _losses(live)
    if losses:
        yield (
            f"{name}: {losses} The answers of those who left, of stand-ins and of stopped groups "
            "count as missing."
        )


def _losses(live: LiveStudy) -> str:
    """As in "Of 8 groups, 2 lost a member (0 of 4 in full; 2 of 4 in hidden)." It may be empty."""
    formed = live.counts[live_groups.FORMED]
    phrases = []
    for event, verb in _PAST_TENSE.items():
        by_arm = live.counts.get(event, {})
        if not any(by_arm.values()):
            continue
        phrase = f"{sum(by_arm.values()):,} {verb}"
        if len(formed) > 1:
            shares = [f"{by_arm[arm]} of {formed[arm]} in {arm}" for arm in formed]
            phrase += f" ({'; '.join(shares)})"
        phrases.append(phrase)
    if not phrases:
        return ""
    return f"Of {counted(sum(formed.values()), 'group')}, {', and '.join(phrases)}."


def who_played(rows: pd.DataFrame, live: LiveStudy, stimuli: str) -> list[str]:
    """The first sentences of the methods on one cast. `rows` are all of its observations."""
    group_ids = set(level(rows, LIVE_GROUP_TAG))
    groups = [group for group in live.groups if group.id in group_ids]
    sizes = sorted({len(group.members) for group in groups})
    size = f"{sizes[0]}" if len(sizes) == 1 else f"{sizes[0]} to {sizes[-1]}"
    seated = sum(len(group.members) for group in groups)
    valid = rows.loc[rows["excluded"] == "", "participant"].nunique()
    sentences = [
        f"{counted(seated, 'participant')} played live in {counted(len(groups), 'group')}, {size} "
        f"to a group, with {stimuli}; {valid:,} remain after exclusions."
    ]
    models = _seats_of_models(rows)
    for model, seats in models.items():
        number = f"{seats.min()}" if seats.nunique() == 1 else f"{seats.min()} to {seats.max()}"
        further = "further member" if seats.max() == 1 else "further members"
        which = "each group" if len(seats) == len(groups) else f"{len(seats)} of the groups"
        sentences.append(f"{_named(model)} played {number} {further} in {which}.")
    if not models:
        sentences.append("No model had a seat of its own.")
    return sentences


def _seats_of_models(rows: pd.DataFrame) -> dict[str, "pd.Series[int]"]:
    """For each model, the number of its seats in each group in which it had any."""
    members = rows.assign(
        role=level(rows, "role"), group=level(rows, LIVE_GROUP_TAG), player=level(rows, PLAYER_TAG)
    )
    is_a_models = members["role"].notna() & (members["player"] != PERSON)
    members = members[is_a_models & level(rows, STAND_IN_TAG).isna()]
    seats = {}
    for model, own_rows in members.groupby("player"):
        seats[str(model)] = own_rows.groupby("group")["role"].nunique()
    return seats


def _named(model: str) -> str:
    return f"{model} (chance, not a model)" if model == chance.NAME else model


def how_they_played(cast_json: str, live: LiveStudy, *, has_scripts: bool) -> list[str]:
    """What people were told, their time limits, and the rule for a departure with its results."""
    settings = live.settings
    cast = json.loads(cast_json)
    sentences = []
    if has_scripts or set(cast.values()) != {PERSON}:
        sentences.append(_TOLD_ABOUT_AGENTS[settings.agents])
    sentences.append(f"People waited for a group for up to {_time(settings.lobby_seconds)}.")
    sentences.append(_time_limits(settings))
    sentences.append(_departure_rule(settings, cast))
    sentences.append(_losses(live) or "No group lost a member.")
    sentences.append(
        "Each answer is analysed under whoever gave it. A value of the whole group is left out if "
        "the group was stopped, took a stand-in, or had a member who withdrew or whom a rule "
        "excludes."
    )
    return sentences


def _time_limits(settings: LiveSettings) -> str:
    sentence = f"A person had {_time(settings.turn_seconds)} for a turn"
    exceptions = [f"{step}: {_time(seconds)}" for step, seconds in settings.step_seconds.items()]
    if exceptions:
        sentence += f" ({'; '.join(exceptions)})"
    return f"{sentence}."


def _departure_rule(settings: LiveSettings, cast: Mapping[str, str]) -> str:
    turns = "a turn" if settings.missed_turns == 1 else f"{settings.missed_turns} turns in a row"
    if settings.departure == "end" or settings.people == 1:
        consequence = "their group was stopped"
    elif settings.departure == "stand-in":
        consequence = f"{_named(cast.get(STAND_IN, 'a model'))} took their seat"
    else:
        consequence = "their group went on without them"
    rule = f"Whoever left, closed the page or let {turns} run out was excluded, and {consequence}"
    if settings.departure != "end" and settings.people != 1:
        rule += ", as long as any person remained"
    return f"{rule}."


def _time(seconds: float) -> str:
    if seconds % 60 == 0:
        return counted(int(seconds // 60), "minute")
    return "1 second" if seconds == 1 else f"{seconds:g} seconds"
