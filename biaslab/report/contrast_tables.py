"""The bundle's tables that define each effect, from which its R script works the effect out.

They say which rows are meant and by which rules. Nothing in them is a result.
"""

import json
from collections.abc import Iterator, Mapping, Sequence

from biaslab.analysis.grouping import GROUP, Effect
from biaslab.analysis.meetings import are_of_groups
from biaslab.analysis.quantities import distinct
from biaslab.analysis.units import assign_units
from biaslab.report.deidentifying import has_private_text
from biaslab.store.reads import FlatColumn, Row, Table

_CONTRAST_COLUMNS = (
    "effect", "contrast", "headline", *GROUP, "scoring", "measure", "null",
    "outcome", "outcome_column", "mentions", "transform", "above", "below", "trim", "average",
    "share", "least", "greatest", "unit", "unit_column", "paired", "in_groups", "pool_columns",
    "text_left_out",
)  # fmt: skip
_CELL_COLUMNS = ("effect", "cell", "weight", "column", "value")
_ALL_CELLS = 0


class ContrastTables:
    """Effects are numbered from 1, in the order in which they are given."""

    def __init__(self, effects: Sequence[Effect], flat_columns: Mapping[str, FlatColumn]) -> None:
        self._effects = dict(enumerate(effects, start=1))
        self._column_by_source = {source: column for column, source in flat_columns.items()}

    def contrasts(self, *, keep_text: bool) -> Table:
        rows = []
        for number, effect in self._effects.items():
            counts_private_words = bool(effect.contrast.mentions) and has_private_text(effect.rows)
            row = {"effect": number, "text_left_out": counts_private_words and not keep_text}
            rows.append(row | _whose(effect) | self._rules(effect))
        return _CONTRAST_COLUMNS, rows

    def cells(self) -> Table:
        return _CELL_COLUMNS, self._cell_rows()

    def _rules(self, effect: Effect) -> Row:
        contrast = effect.contrast
        above, below = contrast.between or (None, None)
        least, greatest = effect.study.limits(contrast) or (None, None)
        return {
            "null": contrast.null,
            "outcome": contrast.outcome,
            "outcome_column": contrast.tag and self._column(contrast.tag, effect),
            "mentions": list(contrast.mentions),
            "transform": contrast.transform,
            "above": above,
            "below": below,
            "trim": contrast.trim,
            "average": contrast.average,
            "share": contrast.binary,
            "least": least,
            "greatest": greatest,
            "unit": assign_units(effect.rows, contrast).unit_name,
            "unit_column": contrast.unit and self._column(contrast.unit, effect),
            "paired": contrast.paired,
            "in_groups": are_of_groups(effect.rows),
            "pool_columns": [self._column(tag, effect) for tag in contrast.pools],
        }

    def _cell_rows(self) -> Iterator[Row]:
        for number, effect in self._effects.items():
            for column, value in self._selection(effect):
                yield _cell_row(number, _ALL_CELLS, None, column, value)
            for position, cell in enumerate(effect.contrast.cells, start=1):
                wanted = [(self._column(name, effect), value) for name, value in cell.where.items()]
                for column, value in wanted or [("", "")]:
                    yield _cell_row(number, position, cell.weight, column, value)

    def _selection(self, effect: Effect) -> Iterator[tuple[str, str]]:
        """The columns and values that cut the effect's rows out of a respondent's measure."""
        distinct_factors, _ = distinct(effect.rows["factors"])
        # As the column `factors` is written in a CSV file.
        texts = [json.dumps(factors, ensure_ascii=False) for (factors,) in distinct_factors]
        for text in dict.fromkeys(texts):
            yield "factors", text
        # An effect that is split by a tag has a part of its own for the rows that lack it.
        levels = {tag: effect.about["factors"].get(tag, "") for tag in effect.contrast.by}
        for name, value in (levels | effect.contrast.only).items():
            is_a_factor = name in _factors_of(effect)
            if name in effect.contrast.only or not is_a_factor:
                yield self._column(name, effect), value

    def _column(self, name: str, effect: Effect) -> str:
        """The column of the condition, a factor or a tag. A factor hides a tag of its name."""
        if name == "condition":
            return name
        holder = "factors" if name in _factors_of(effect) else "tags"
        # If no row has the tag, there is no such column, and the script takes it as empty.
        return self._column_by_source.get(FlatColumn(holder, name), f"{holder}.{name}")


def _cell_row(effect: int, cell: int, weight: float | None, column: str, value: str) -> Row:
    return {"effect": effect, "cell": cell, "weight": weight, "column": column, "value": value}


def _factors_of(effect: Effect) -> Mapping[str, str]:
    """The first row's. All of an effect's rows have the same factors, if not the same levels."""
    if effect.rows.empty:
        return {}
    factors: Mapping[str, str] = effect.rows["factors"].iloc[0]
    return factors


def _whose(effect: Effect) -> Row:
    contrast = effect.contrast
    scoring = effect.about["scoring"]
    return {
        **{column: effect.about[column] for column in GROUP},
        "scoring": scoring if isinstance(scoring, str) else None,
        "contrast": contrast.name,
        "headline": contrast.headline,
        "measure": contrast.measure,
    }
