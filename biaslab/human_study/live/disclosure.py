"""What people are told about the members that are no people: before, during and afterwards."""

import re

from biaslab.core.live_groups import STAND_IN, LiveGroup, Program
from biaslab.human_study.earnings import earnings_in_group
from biaslab.human_study.live.group_play import GroupPlay
from biaslab.human_study.served_study import ServedStudy
from biaslab.store.live_groups import LiveGroups

_DEBRIEFING_TEXTS: dict[Program, str] = {
    "model": "group-debrief-models",
    "random": "group-debrief-chance",
    "scripted": "group-debrief-scripted",
    "stand-in": "group-debrief-stand-in",
}
_PAYOFF_DECIMALS = 2
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def introduction(served: ServedStudy) -> str:
    """Markdown for the page before the lobby."""
    texts = served.texts
    settings = served.settings.groups
    paragraphs = [texts("group-intro-text")]
    if settings.people != 1:
        paragraphs.append(texts("group-intro-wait", time=texts.duration(settings.lobby_seconds)))

    keys = served.plan.study.group
    has_models = bool(served.plan.players)
    may_have_scripts = bool(keys.scripted) if keys else False
    if settings.agents != "undisclosed" and (has_models or may_have_scripts):
        sentences = [texts("group-programs-some")]
        if settings.agents == "marked":
            sentences.append(texts("group-programs-marked"))
        if has_models:
            sentences.append(texts("group-programs-see"))
        paragraphs.append(" ".join(sentences))
    return "\n\n".join(paragraphs)


def notes_on_programs(served: ServedStudy, play: GroupPlay) -> list[str]:
    """Who is a program, if the study marks them."""
    texts = served.texts
    programs = [name for name, kind in play.programs if kind != "stand-in"]
    if served.settings.groups.agents != "marked" or not programs:
        return []
    return [texts("group-programs-list", names=texts("list-separator").join(programs))]


def notes_on_departures(served: ServedStudy, play: GroupPlay, reader: str) -> list[str]:
    """Which of the reader's neighbours have left."""
    if play.trial is None:
        return []
    texts = served.texts
    settings = served.settings.groups
    notes = []
    for role in sorted(play.gone):
        group = play.trial.group_of(role)
        if group and not group.network.has_edge(role, reader):
            continue
        name = play.trial.name_of(role)
        if settings.departure != "stand-in":
            notes.append(texts("group-gone", name=name))
        elif settings.agents == "marked":
            notes.append(texts("group-replaced", name=name))
    return notes


def debriefing(served: ServedStudy, groups: LiveGroups, participant: str) -> str:
    """Markdown for the last page. It names the programs, whatever people were told before."""
    group = groups.of(participant)
    if group is None:
        return ""
    texts = served.texts
    programs = groups.programs(group.id)
    paragraphs = []
    for kind, text_name in _DEBRIEFING_TEXTS.items():
        names = [_as_plain_text(name) for name, its_kind in programs if its_kind == kind]
        if names:
            paragraphs.append(texts(text_name, names=texts("list-separator").join(names)))
    seats_of_models = served.plan.players.keys() - {STAND_IN}
    if not programs and seats_of_models and served.plan.study.group is None:
        paragraphs.append(texts("group-programs-some"))  # the protocol had yet to ask any of them
    elif not programs and len(group.members) > 1:
        paragraphs.append(texts("group-debrief-people"))
    return "\n\n".join([*paragraphs, *_outcome(served, groups, group, participant)])


def _outcome(
    served: ServedStudy, groups: LiveGroups, group: LiveGroup, participant: str
) -> list[str]:
    """What the others shared after the person's last turn, and what the person earned."""
    texts = served.texts
    paragraphs = [_as_plain_text(line) for line in groups.last_heard(participant)]
    if group.ended is not None:  # until then, its pay is not all stored
        points = earnings_in_group(groups.store, served.plan.study, group.id).points
        if participant in points:
            amount = texts.number(float(round(points[participant], _PAYOFF_DECIMALS)))
            paragraphs.append(texts("group-earned", amount=amount))
    if not paragraphs:
        return []
    return [f"## {texts('group-last-heard')}", *paragraphs]


def _as_plain_text(text: str) -> str:
    """In Markdown, a backslash takes away whatever meaning a punctuation mark has."""
    return _PUNCTUATION.sub(r"\\\g<0>", " ".join(text.split()))
