"""Which character separates the cells of a text file."""

import csv
import io
from collections import Counter
from collections.abc import Collection
from itertools import islice

from biaslab.loading.tables.grid import Grid, find_header

_DELIMITERS = "\t;,|"
"""The first of those that fit equally wins: a comma is likelier within a cell than a tab is."""
_CHARACTERS_TO_GUESS_FROM = 200_000
_LINES_TO_GUESS_FROM = 200


def guess_delimiter(text: str, wanted: Collection[str], *, fewest_wanted: int) -> str:
    """The one that gives a header with the most wanted columns, and then the most regular rows.

    A line with fewer than `fewest_wanted` of them is not taken for the header.
    """
    beginning = text[:_CHARACTERS_TO_GUESS_FROM]

    def fit(delimiter: str) -> tuple[int, bool, int]:
        reader = csv.reader(io.StringIO(beginning), delimiter=delimiter, skipinitialspace=True)
        lines = [line for line in islice(reader, _LINES_TO_GUESS_FROM) if line]
        header = find_header(lines, wanted)
        if header.wanted_columns < fewest_wanted:
            return 0, False, _lines_of_usual_width(lines)
        width = len(lines[header.line_index])
        fitting_lines = sum(len(line) == width for line in lines[header.line_index :])
        return header.wanted_columns, header.filled_cells > 1, fitting_lines

    return max(_DELIMITERS, key=fit)


def _lines_of_usual_width(lines: Grid) -> int:
    """How many lines are split into the commonest number of cells."""
    lines_by_width = Counter(len(line) for line in lines if len(line) > 1)
    return max(lines_by_width.values(), default=0)
