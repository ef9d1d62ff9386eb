"""The names that tell respondents, settings and scorers apart in a table or a figure.

A `row` is any mapping that has the columns of an observation which the label needs.
"""

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from biaslab.core.live_filing import MIXED
from biaslab.core.live_groups import OTHER_SEATS
from biaslab.core.participants import PERSON
from biaslab.errors import listed

if TYPE_CHECKING:
    import pandas as pd

_MOST_ROLES = 8
_MOST_DIFFERING_PARTS = 4
_CHANCE = "random"
_IS_CHANCE = "(chance, not a model)"


def key_values(levels: Mapping[str, object]) -> str:
    """A mapping as text, as in "temperature=0, wording=plain"."""
    return ", ".join(f"{name}={level}" for name, level in levels.items())


def with_factors(name: str, row: Mapping[Any, Any]) -> str:
    """The name, followed by the row's factor levels if it has any."""
    if row["factors"]:
        return f"{name} ({key_values(row['factors'])})"
    return name


def respondent_of(row: Mapping[Any, Any]) -> str:
    """The respondent's name, with a warning if it answers at random."""
    name = _with_company(row)
    if row["kind"] == "random" and name.startswith(f"{_CHANCE} with {PERSON}"):
        return name.replace(_CHANCE, f"{_CHANCE} {_IS_CHANCE}", 1)
    played_with_chance = name.endswith((f" with {_CHANCE}", f" and {_CHANCE}"))
    if row["kind"] == "random" or (played_with_chance and row["kind"] != "model"):
        return f"{name} {_IS_CHANCE}"
    return name


def _with_company(row: Mapping[Any, Any]) -> str:
    """Where people and a model shared the seats of a group, each is named with the other."""
    respondent = str(row["respondent"])
    cast = row.get("cast")
    if not isinstance(cast, str) or OTHER_SEATS not in cast or row["kind"] == MIXED:
        return respondent
    if row["kind"] == "human":
        return f"{respondent} with {json.loads(cast)[OTHER_SEATS]}"
    return f"{respondent} with {PERSON}"


def as_people(name: str) -> str:
    """The name of an imported sample need not say that it is one of people."""
    return name if name.startswith(PERSON) else f"{PERSON} ({name})"


def title_of(row: Mapping[Any, Any]) -> str:
    """The study, its version and the respondent, for a title."""
    return f"{row['study']} (version {row['version']}) · {respondent_of(row)}"


def setting_of(row: Mapping[Any, Any]) -> str:
    """The rest of the cast and the requested sampling, in a few words."""
    phrases = []
    cast = json.loads(row["cast"])
    others = {role: player for role, player in cast.items() if player != row["respondent"]}
    others = {role.strip("()"): player for role, player in others.items()}  # as in "(stand-in)"
    if len(others) <= _MOST_ROLES:
        phrases += [f"{role}: {player}" for role, player in others.items()]
    else:  # a pattern can name thousands of a group's members
        for player in dict.fromkeys(others.values()):
            roles = [role for role in others if others[role] == player]
            phrases.append(f"{listed(roles, _MOST_ROLES)}: {player}")
    phrases += _sampling_phrases(json.loads(row["sampling"]))
    return "; ".join(phrase for phrase in phrases if phrase)


def _sampling_phrases(sampling: Mapping[str, Mapping[str, object]]) -> list[str]:
    """One phrase if all roles are sampled alike, and otherwise a phrase for each role."""
    text_by_role = {role: key_values(settings) for role, settings in sampling.items()}
    distinct_texts = set(text_by_role.values())
    if len(distinct_texts) == 1:
        return list(distinct_texts)
    return [f"{role}: {text}" for role, text in text_by_role.items()]


def told_apart(
    rows: Sequence[Mapping[Any, Any]], *, plain: bool = False, whole: bool = False
) -> list[str]:
    """Each row's respondent, with its setting if the rows hold that respondent in several.

    A reader gets only the parts of the setting that differ. The data have the `whole` of it, and so
    do `plain` names, which also lack the warning on a respondent that answers at random.
    """
    parts_by_setting_by_respondent: dict[str, dict[str, list[str]]] = {}
    for row in rows:
        settings = parts_by_setting_by_respondent.setdefault(_with_company(row), {})
        settings[setting_of(row)] = parts_of_setting(row)

    names = []
    for row in rows:
        name = _with_company(row) if plain else respondent_of(row)
        settings = parts_by_setting_by_respondent[_with_company(row)]
        if len(settings) > 1:
            setting = setting_of(row)
            name += f" ({setting if plain or whole else _briefly(setting, settings)})"
        names.append(name)
    return names


def parts_of_setting(row: Mapping[Any, Any]) -> list[str]:
    """Each other player, and each sampling setting. One that not all roles share names its role."""
    parts = []
    for role, player in json.loads(row["cast"]).items():
        if player != row["respondent"]:
            parts.append(f"{role.strip('()')}: {player}")
    sampling = json.loads(row["sampling"])
    for role, settings in sampling.items():
        for name, value in settings.items():
            is_shared = all(other.get(name) == value for other in sampling.values())
            parts.append(f"{name}={value}" if is_shared else f"{role}: {name}={value}")
    return list(dict.fromkeys(parts))


def _briefly(setting: str, parts_by_setting: Mapping[str, list[str]]) -> str:
    """The parts that not all of a respondent's settings have, if they are few and tell it apart."""
    all_parts = [set(parts) for parts in parts_by_setting.values()]
    own_parts = parts_by_setting[setting]
    shared = set.intersection(*all_parts)
    differing = [part for part in own_parts if part not in shared]
    if 0 < len(differing) <= _MOST_DIFFERING_PARTS and all_parts.count(set(own_parts)) == 1:
        return ", ".join(differing)
    return setting or "default"


def scorer_of(row: Mapping[Any, Any], *, in_full: bool = False) -> str:
    """Who scored the row, or "" if nobody did.

    `in_full` adds the scoring's roles and sampling, which tell two scorings by one scorer apart.
    """
    scorer = row["scorer"]
    if not isinstance(scorer, str):
        return ""
    label = f"scored by {scorer}"
    if scorer == "random":
        label += " (chance)"
    if not in_full:
        return label

    scoring = json.loads(row["scoring"])
    roles = []
    for role, settings in scoring["sampling"].items():
        roles.append(f"{role}: {scoring['roles'][role]}, {key_values(settings)}")
    return f"{label} ({'; '.join(roles)})"


def ambiguous_scorers(rows: "pd.DataFrame") -> bool:
    """Whether the scorers' names alone are too few to tell the rows' scorings apart."""
    return rows["scoring"].nunique() > rows["scorer"].nunique()
