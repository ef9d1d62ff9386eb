"""Columns that hold each distinct value once, so that a large file takes little memory."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.integer[Any]]


class Column(NamedTuple):
    """The value of row `i` is `distinct[codes[i]]`."""

    distinct: list[Any]
    codes: Codes

    def take(self, rows: Codes) -> "Column":
        """The column of just these rows, in this order."""
        return Column(self.distinct, self.codes[rows])

    def ranks(self) -> Codes:
        """For each row, the rank of its value. As in SQL, None comes first."""

        def none_first(code: int) -> tuple[bool, Any]:
            value = self.distinct[code]
            return value is not None, value

        codes_in_order = sorted(range(len(self.distinct)), key=none_first)
        # `codes_in_order` has the code at each rank, and argsort turns that round.
        rank_of_code = _narrowed(np.argsort(codes_in_order))
        return rank_of_code[self.codes]


class ColumnBuilder:
    """Makes one column out of batches of values."""

    def __init__(self) -> None:
        self._code_by_value: dict[Any, int] = {}
        self._batches = [np.zeros(0, np.int32)]  # so that there is one even with no rows

    def add(self, values: Sequence[Any]) -> None:
        code_by_value = self._code_by_value
        # Python's loop sees only the distinct values. The steps over all the rows run in C.
        for value in dict.fromkeys(values):
            code_by_value.setdefault(value, len(code_by_value))
        self._batches.append(np.fromiter(map(code_by_value.__getitem__, values), np.int32))

    def finish(self) -> Column:
        """Return the column, and free the batches."""
        codes = np.concatenate(self._batches)
        self._batches.clear()
        return Column(list(self._code_by_value), _narrowed(codes))


def column_of(values: Sequence[Any]) -> Column:
    builder = ColumnBuilder()
    builder.add(values)
    return builder.finish()


def _narrowed(codes: Codes) -> Codes:
    """The codes in the smallest signed type that holds them. For most columns, a byte will do."""
    largest = int(codes.max(initial=0))
    # NumPy picks a signed type only for a negative number. One that holds -128 also holds 127.
    return codes.astype(np.min_scalar_type(-largest - 1))
