"""Effects against the size of the model, where its name tells that size beyond doubt."""

import re
from collections.abc import Callable
from math import nan
from typing import TYPE_CHECKING, NamedTuple

import biaslab
from biaslab.scenarios.families.papers import cells
from biaslab.scenarios.families.papers.cells import is_missing
from biaslab.scenarios.families.papers.lines import Key, Row, key_of, measured_line
from biaslab.scenarios.families.papers.scorers import with_scorers
from biaslab.scenarios.families.papers.tables import paper_table, whose_columns

from .paper_sides import NOTE_ON_SCORERS

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# A number that stands by itself before B or M. The 7B of 8x7B and the 3B of A3B do not.
_SIZE = re.compile(r"(?<![a-z\d.,×*])(\d+(?:\.\d+)?)([bm])(?![a-z\d])", re.IGNORECASE)
# In 17B-16E and 8x-7B the size is not that of all experts together.
_EXPERTS = re.compile(r"(?<![a-z\d])\d+[ex×](?![a-z\d])", re.IGNORECASE)
# 1_6B and 0-5B may be written for 1.6B and 0.5B.
_UNCLEAR_DECIMAL = re.compile(r"(?<![a-z\d.])(?:\d_|[01]-)\db(?![a-z\d])", re.IGNORECASE)
_FEWEST_MILLIONS = 11
"""Up to 10M, a number is more likely to be the length of the context."""
_NOTE_ON_SIZES = (
    "A size is the number of parameters in the model's name, such as 135M or 7B. A name with none, "
    "or with one that may not be the total, as in 8x7B, has no place in the figure. To give a "
    "size, put it in the model's short name. Models also differ in family and training, so no "
    "trend is tested."
)


class Measure(NamedTuple):
    contrast: str
    header: str
    tags: dict[str, str]
    """The values of the tags by which the contrast is parted."""


def billions_in(name: str) -> float | None:
    """The billions of parameters that a model's name states, if it clearly does."""
    last_part = re.split(r"[/\\]", name.partition("@")[0].rstrip("/\\"))[-1]
    if _EXPERTS.search(last_part) or _UNCLEAR_DECIMAL.search(last_part):
        return None
    sizes = set()
    for number, letter in _SIZE.findall(last_part):
        if letter.lower() == "b":
            sizes.add(float(number))
        elif float(number) >= _FEWEST_MILLIONS:
            sizes.add(float(number) / 1000)
    if len(sizes) != 1 or 0 in sizes:
        return None
    return sizes.pop()


def _size_text(billions: float) -> str:
    if billions < 1:
        return f"{billions * 1000:g}M"
    return f"{billions:g}B"


def size_table(
    results: "biaslab.StudyResults", measures: tuple[Measure, ...], title: str, note: str
) -> "biaslab.Table":
    rows = _rows(results, measures)
    columns = whose_columns(rows) | {"size": _size_cell}
    notes = [note, _NOTE_ON_SIZES]
    if any(row["scored_by"] for row in rows):
        notes.append(NOTE_ON_SCORERS)
    for measure in measures:
        if any(not is_missing(row[measure.contrast]) for row in rows):
            columns[measure.header] = _cell_writer(measure)
    return paper_table(results, rows, title, columns, notes)


def size_figure(
    results: "biaslab.StudyResults", measures: tuple[Measure, ...], unit: str
) -> "Figure | None":
    from .size_scatter import scatter  # it loads matplotlib

    titles = {measure.contrast: f"{measure.header}, in {unit}" for measure in measures}
    return scatter(_rows(results, measures), titles)


def _size_cell(row: Row) -> str:
    return "not known" if is_missing(row["billions"]) else _size_text(row["billions"])


def _cell_writer(measure: Measure) -> Callable[[Row], str]:
    return lambda row: cells.with_interval(row, measure.contrast, cells.signed)


def _rows(results: "biaslab.StudyResults", measures: tuple[Measure, ...]) -> list[Row]:
    """A row for each model from the smallest up, or none unless two models have an estimate."""
    effects_by_line: dict[Key, dict[str, Row]] = {}
    tags = [tag for measure in measures for tag in measure.tags]
    for effect in results.effects[results.effects["kind"] == "model"].to_dict("records"):
        for measure in measures:
            is_wanted = effect["contrast"] == measure.contrast
            is_wanted &= measure.tags.items() <= effect["factors"].items()
            if is_wanted and not is_missing(effect["estimate"]):
                line = key_of(effect, tags)
                effects_by_line.setdefault(line, {})[measure.contrast] = effect

    rows = []
    for effects in effects_by_line.values():
        first = next(iter(effects.values()))
        checks = [check for effect in effects.values() for check in effect["failed_checks"]]
        row = measured_line(results, first, checks, tags)
        # The short name comes first, since a user may have put the size there.
        billions = billions_in(results.names.short(first["respondent"]))
        row["billions"] = billions or billions_in(first["respondent"]) or nan
        for measure in measures:
            row |= cells.estimate_as(measure.contrast, effects.get(measure.contrast))
        rows.append(row)
    if len({row["respondent"] for row in rows}) < 2:
        return []
    sized = [row for row in rows if not is_missing(row["billions"])]
    sized.sort(key=lambda row: row["billions"])
    unsized = [row for row in rows if is_missing(row["billions"])]
    return with_scorers(results, [*sized, *unsized])
