"""The user's --recode rules, and the columns to which each applies."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from biaslab.core.study import Study
from biaslab.errors import InputError, listed
from biaslab.human_study import cells
from biaslab.human_study.importing.columns import Columns, Row
from biaslab.loading.tables.columns import match_key


class ColumnUse(NamedTuple):
    """What a column is read as, and a test of whether a text would be valid in it."""

    name: str
    accepts: Callable[[str], bool]


def column_uses(
    columns: Columns, study: Study, is_readable: Callable[[str], bool]
) -> dict[str, ColumnUse]:
    """The columns that can be recoded, by key. `is_readable` is the test for answers."""
    uses = {}
    for answer in columns.answers:
        uses[answer.column] = ColumnUse("answer", is_readable)
    for tag, column in columns.tags.items():
        uses[column] = ColumnUse(f"tag {tag}", _is_one_of(study.factors.get(tag, ())))
    uses[columns.condition.column] = ColumnUse("condition", _is_one_of(study.conditions))
    uses[columns.item.column] = ColumnUse("item", _is_one_of([item.id for item in study.items]))
    uses.pop("", None)  # an item or a condition that has no column
    return uses


def _is_one_of(names: Collection[str]) -> Callable[[str], bool]:
    return lambda text: cells.match_name(text, names) is not None


class Recoder:
    """Gives the text of a cell after the rules, which are "FROM=TO" or "COLUMN:FROM=TO"."""

    def __init__(
        self, rules: Sequence[str], uses: dict[str, ColumnUse], rows: Sequence[Row]
    ) -> None:
        self.unused_rules: list[str] = []
        self._uses = uses
        self._texts_in_column = {column: _distinct_texts(rows, column) for column in uses}
        self._replacements: dict[str, dict[str, str]] = {column: {} for column in uses}
        for rule in rules:
            self._add(rule)

    def text(self, row: Row, column: str) -> str:
        text = cells.text_of(row.get(column))
        replacements = self._replacements.get(column)
        if replacements:
            text = replacements.get(cells.normalized(text), text)
        return text.strip()

    def _add(self, rule: str) -> None:
        old, equals_sign, new = rule.rpartition("=")
        if not equals_sign:
            raise InputError(f"Write --recode FROM=TO, not '{rule}'.")
        header, colon, after_colon = old.partition(":")
        if colon and match_key(header) in self._uses:
            old = after_colon
            columns = self._columns_holding(old, among=[match_key(header)])
        else:
            columns = self._columns_meant(rule, old, new)
        if not columns:
            self.unused_rules.append(rule)
        for column in columns:
            replacement = self._replacements[column].setdefault(cells.normalized(old), new)
            if replacement != new:
                raise InputError(f"'{old}' is recoded in two ways. Write COLUMN:{rule}.")

    def _columns_meant(self, rule: str, old: str, new: str) -> list[str]:
        """A rule that names no column is for those that hold FROM and can take TO."""
        holding_old = self._columns_holding(old, among=self._uses)
        columns = [column for column in holding_old if self._uses[column].accepts(new)]
        if not columns:
            # A misspelt TO is applied all the same, so that the error which follows shows it.
            columns = holding_old
        if len({self._uses[column].name for column in columns}) > 1:
            raise InputError(
                f"--recode {rule} could be for {listed(columns)}. "
                f"Check the name, or write --recode COLUMN:{rule}."
            )
        return columns

    def _columns_holding(self, text: str, among: Collection[str]) -> list[str]:
        text = cells.normalized(text)
        return [column for column in among if text in self._texts_in_column[column]]


def _distinct_texts(rows: Sequence[Row], column: str) -> set[str]:
    return {cells.normalized(cells.text_of(row.get(column))) for row in rows}
