"""The user's --recode rules, and the columns to which each applies."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from biaslab.core.study import Study
from biaslab.errors import InputError, listed
from biaslab.human_study import cells, typed_numbers
from biaslab.human_study.cell_choices import SEPARATOR
from biaslab.human_study.importing.columns import Columns, Row, find_column
from biaslab.loading.tables.stored_numbers import StoredNumber


class ColumnUse(NamedTuple):
    """What a column is read as, and a test of whether a text would be valid in it."""

    name: str
    accepts: Callable[[str], bool]
    has_lists: bool = False
    """Whether a cell can list several options, each of which is then recoded by itself."""


def column_uses(columns: Columns, study: Study, of_answers: ColumnUse) -> dict[str, ColumnUse]:
    """The columns that can be recoded, by name."""
    uses = {}
    for answer in columns.answers:
        uses[answer.column] = of_answers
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
        replacement = self.replacement(row, column)
        return cells.text_of(row.get(column)) if replacement is None else replacement

    def replacement(self, row: Row, column: str) -> str | None:
        """None if no rule applies to the cell."""
        replacements = self._replacements.get(column)
        if not replacements:
            return None
        text = cells.text_of(row.get(column))
        for spelling in cells.spellings(text):
            if cells.normalized(spelling) in replacements:
                return _as_cell(replacements[cells.normalized(spelling)])
        if self._uses[column].has_lists:
            return _with_options_replaced(text, replacements)
        return None

    def _add(self, rule: str) -> None:
        old, equals_sign, new = rule.rpartition("=")
        if not equals_sign:
            raise InputError(f"Write --recode FROM=TO, not '{rule}'.")
        header, colon, after_colon = old.partition(":")
        named_column = find_column(header, self._uses) if colon else None
        if named_column:
            old = after_colon
            columns = self._columns_holding(old, among=[named_column])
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
        return [column for column in among if self._holds(column, text)]

    def _holds(self, column: str, text: str) -> bool:
        texts = self._texts_in_column[column]
        if text in texts:
            return True
        if self._uses[column].has_lists:
            return any(_with_options_replaced(cell, {text: ""}) is not None for cell in texts)
        return False


def _distinct_texts(rows: Sequence[Row], column: str) -> set[str]:
    texts = set()
    for row in rows:
        texts.update(cells.spellings(cells.text_of(row.get(column))))
    return {cells.normalized(text) for text in texts}


def _as_cell(new: str) -> str:
    """A TO such as 2.5 is that number, whichever decimal mark the file has."""
    new = new.strip()
    values = typed_numbers.values(new, None)
    return StoredNumber(new, float(values[0])) if len(values) == 1 else new


def _with_options_replaced(text: str, replacements: dict[str, str]) -> str | None:
    """A list such as "1,3" with each FROM in it replaced. None if it holds none."""
    longest_first = sorted(filter(None, replacements), key=len, reverse=True)
    if not longest_first:
        return None
    any_old = "|".join(map(re.escape, longest_first))
    pattern = rf"(?P<before>^|{SEPARATOR.pattern}) ?(?P<old>{any_old}) ?(?={SEPARATOR.pattern}|$)"
    replaced, count = re.subn(
        pattern,
        lambda match: match["before"] + replacements[match["old"]],
        cells.normalized(text.replace("\n", ";")),
    )
    return replaced if count else None
