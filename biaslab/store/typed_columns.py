"""Columns that an export adds, so that R and other readers of CSV can tell each one's type.

`value` mixes numbers and words, so they load it as text. `excluded` is empty where nobody is left
out, so they load it as missing.
"""

from collections.abc import Callable, Collection, Iterator

from biaslab.store.reads import Row, Table


def _is_included(row: Row) -> bool:
    return not row["excluded"]


def _value_if_a_number(row: Row) -> float | None:
    value = row["value"]
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    return None


def _value_unless_a_number(row: Row) -> object:
    if _value_if_a_number(row) is None:
        return row["value"]
    return None


_CELL_BY_COLUMN: dict[str, Callable[[Row], object]] = {
    "included": _is_included,
    "value.number": _value_if_a_number,
    "value.text": _value_unless_a_number,
}
COLUMNS = tuple(_CELL_BY_COLUMN)


def free_name(name: str, taken: Collection[str]) -> str:
    """A factor or a tag keeps its own column, so an added one of that name gets an underscore."""
    while name in taken:
        name += "_"
    return name


def with_typed_columns(table: Table) -> Table:
    """A table that has `value` and `excluded`, with the typed columns after all the others."""
    return _with_columns(table, COLUMNS)


def with_included(table: Table) -> Table:
    """For a table that has `excluded`, but no `value`."""
    return _with_columns(table, ["included"])


def _with_columns(table: Table, names: Collection[str]) -> Table:
    columns, rows = table
    added = {free_name(name, columns): _CELL_BY_COLUMN[name] for name in names}

    def typed_rows() -> Iterator[Row]:
        for row in rows:
            yield row | {name: cell_of(row) for name, cell_of in added.items()}

    return (*columns, *added), typed_rows()
