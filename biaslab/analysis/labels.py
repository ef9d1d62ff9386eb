"""Telling groups apart in a table or a figure."""

import json
from collections.abc import Mapping, Sequence
from typing import Any


def setting_of(row: Mapping[Any, Any]) -> str:
    """The rest of the cast and the requested sampling, in a few words."""
    others = [
        f"{r}: {who}" for r, who in json.loads(row["cast"]).items() if who != row["respondent"]
    ]
    by_role = {role: pairs(settings) for role, settings in json.loads(row["sampling"]).items()}
    alike = set(by_role.values())
    sampling = list(alike) if len(alike) == 1 else [f"{r}: {text}" for r, text in by_role.items()]
    return "; ".join(filter(None, [*others, *sampling]))


def pairs(levels: Mapping[str, object]) -> str:
    return ", ".join(f"{name}={level}" for name, level in levels.items())


def named(name: str, row: Mapping[Any, Any]) -> str:
    return f"{name} ({pairs(row['factors'])})" if row["factors"] else name


def respondent_of(row: Mapping[Any, Any]) -> str:
    return f"{row['respondent']}{' (chance, not a model)' * (row['kind'] == 'random')}"


def whose(row: Mapping[Any, Any]) -> str:
    return f"{row['study']} (version {row['version']}) · {respondent_of(row)}"


def told_apart(rows: Sequence[Mapping[Any, Any]], *, plain: bool = False) -> list[str]:
    """Each row's respondent, with its settings if it also appears with others."""
    settings: dict[str, set[str]] = {}
    for row in rows:
        settings.setdefault(row["respondent"], set()).add(setting_of(row))
    return [
        (row["respondent"] if plain else respondent_of(row))
        + f" ({setting_of(row)})" * (len(settings[row["respondent"]]) > 1)
        for row in rows
    ]


def scorer_of(row: Mapping[Any, Any], *, in_full: bool = False) -> str:
    """`in_full` adds what tells two scorings by one scorer apart."""
    if not isinstance(row["scorer"], str):
        return ""
    name = f"scored by {row['scorer']}{' (chance)' * (row['scorer'] == 'random')}"
    if not in_full:
        return name
    scoring = json.loads(row["scoring"])
    roles = [f"{r}: {who}, {pairs(scoring['sampling'][r])}" for r, who in scoring["roles"].items()]
    return f"{name} ({'; '.join(roles)})"


def ambiguous_scorers(rows: Any) -> bool:
    return bool(rows["scoring"].nunique() > rows["scorer"].nunique())
