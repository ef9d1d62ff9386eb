"""What a figure calls its respondent, and which respondents the page has room for."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from biaslab.analysis import labels
from biaslab.analysis.grouping import Row
from biaslab.core.live_filing import MIXED
from biaslab.report.names import Names


@dataclass(frozen=True)
class Whose:
    """One respondent of one study version, in one setting and under one scoring."""

    study: tuple[str, int]
    name: str
    """With as much of the setting as tells it from the study's other respondents."""
    title: str
    """For the page, where the study is known: the name, and any scorer."""
    full_title: str
    """For a file: the study and the respondent, and below them the setting and any scorer."""
    has_people: bool


def whose_each(rows: Sequence[Row], names: Names) -> list[Whose]:
    """For each row, which has the columns that identify a group and its scoring."""
    rows = [names.in_row(row) for row in rows]
    places_by_study: dict[Hashable, list[int]] = {}
    for place, row in enumerate(rows):
        places_by_study.setdefault((row["study"], row["version"]), []).append(place)
    name_by_place: dict[int, str] = {}
    for places in places_by_study.values():
        told_apart = labels.told_apart([rows[place] for place in places])
        name_by_place.update(zip(places, told_apart, strict=True))
    return [_whose(row, name_by_place[place]) for place, row in enumerate(rows)]


def _whose(row: Row, name: str) -> Whose:
    scorer = labels.scorer_of(row)
    details = joined("; ", labels.setting_of(row), scorer)
    return Whose(
        study=(row["study"], int(row["version"])),
        name=name,
        title=joined(", ", name, scorer),
        full_title=joined("\n", labels.title_of(row), details),
        has_people=row["kind"] in ("human", MIXED),
    )


def joined(separator: str, *parts: str) -> str:
    """Without the empty parts."""
    return separator.join(part for part in parts if part)


def first_few(everyone: Sequence[Whose], most: int) -> list[str]:
    """The names of the first few. People are run last as a rule, so they get up to half."""
    people = list(dict.fromkeys(whose.name for whose in everyone if whose.has_people))
    names = list(dict.fromkeys(whose.name for whose in everyone))
    chosen = list(dict.fromkeys([*people[: max(1, most // 2)], *names]))[:most]
    return [name for name in names if name in chosen]
