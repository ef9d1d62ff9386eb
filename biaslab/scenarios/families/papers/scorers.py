"""Naming the scorer or coder of each line. One is named in a note, and several beside each line."""

import json
from collections import defaultdict
from collections.abc import Sequence

import biaslab

from .lines import Row


def with_scorers(results: "biaslab.StudyResults", lines: Sequence[Row]) -> list[Row]:
    """Measured lines with `scored_by`. It has the scorer's settings only if they are needed."""
    scorings_by_name = defaultdict(set)
    for line in lines:
        scorings_by_name[line["shown_as"], line["scorer"]].add(line["scoring"])
    described = []
    for line in lines:
        is_ambiguous = len(scorings_by_name[line["shown_as"], line["scorer"]]) > 1
        described.append(line | {"scored_by": _scorer_of(results, line, in_full=is_ambiguous)})
    return described


def has_several_scorers(lines: Sequence[Row]) -> bool:
    """Also if some of the measured lines have a scorer and some have none."""
    return len(_scorers(lines)) > 1


def note_on_the_only_scorer(lines: Sequence[Row]) -> list[str]:
    if has_several_scorers(lines):
        return []
    return [f"This run is scored by {scorer}." for scorer in _scorers(lines) if scorer]


def _scorers(lines: Sequence[Row]) -> set[str]:
    return {line["scored_by"] for line in lines if not line["published"]}


def _scorer_of(results: "biaslab.StudyResults", line: Row, *, in_full: bool) -> str:
    if not line["scoring"]:
        return ""
    scoring = json.loads(results.names.in_row(line)["scoring"])
    roles = scoring["roles"]
    name = str(roles.get("scorer") or roles.get("coder"))
    details = ["chance"] if name == "random" else []
    if line["kind"] == "model" and line["scorer"].partition(" (")[0] == line["respondent"]:
        details.append("judging itself")
    if "unblinded" in roles:
        details.append(f"not blind, rubric {roles['unblinded']}")
    elif "scorer" in roles:
        details.append("blind")
    if in_full:
        if "formatter" in roles:
            details.append(f"formatter {roles['formatter']}")
        for role, sampling in scoring["sampling"].items():
            details += [f"{role} {key}={value}" for key, value in sampling.items()]
    return f"{name} ({', '.join(details)})" if details else name
