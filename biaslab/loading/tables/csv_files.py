"""Tables in text files, with any usual separator and with decimal points or decimal commas."""

import csv
import io
import re
from collections.abc import Collection
from itertools import islice
from pathlib import Path

from biaslab.errors import InputError
from biaslab.loading.files import BYTES_PER_MB, read_text, typed
from biaslab.loading.tables.columns import Row
from biaslab.loading.tables.grid import HEADER_WITHIN, Grid, find_header, grid_rows
from biaslab.loading.tables.limits import MAX_MB, within_row_limit

_DELIMITERS = ",;\t|"
_CHARACTERS_TO_GUESS_FROM = 200_000
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?\n')  # Excel's first line, as in sep=;
_SPACES_AFTER_LAST_QUOTE = re.compile(r'" +$', re.MULTILINE)

_MISSING = ("NA", "N/A", "#N/A", "NAN")
_NUMBER_IN_ANY_STYLE = re.compile(r"-?[\d.,\s]+([eE][-+]?\d+)?")  # 1,200.5 or 1.200,5
_CONTINENTAL_NUMBER = re.compile(r"-?\d+([.\s]\d{3})*(,\d+)?([eE][-+]?\d+)?")  # 1.200,5 or 1 200
_DECIMAL_OR_THOUSAND = re.compile(r"-?[1-9]\d{0,2},\d{3}")  # 1,200
_CONTINENTAL_THOUSANDS_MARK = re.compile(r"[.\s]")


def read_csv(path: Path, wanted: Collection[str]) -> list[Row]:
    text = read_text(path, max_mb=MAX_MB)
    # By default Python refuses a cell of more than 128 KB. The limit is global, so never lower it.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_MB * BYTES_PER_MB))
    declaration = _DECLARED_DELIMITER.match(text)
    if declaration:
        delimiter = declaration[1]
        # An empty line takes its place, so that errors give the file's own line numbers.
        text = "\n" + text[declaration.end() :]
    else:
        delimiter = _guess_delimiter(text, wanted)
    rows = grid_rows(path, _split_into_cells(path, text, delimiter), wanted)
    if delimiter != ",":
        columns = {name for row in rows for name in row}
        for column in columns:
            _convert_decimal_commas(path, rows, column, delimiter)
    return rows


def _guess_delimiter(text: str, wanted: Collection[str]) -> str:
    """The delimiter that gives a header with the most wanted columns, and then the most cells."""
    beginning = text[:_CHARACTERS_TO_GUESS_FROM]

    def header_quality(delimiter: str) -> tuple[int, int]:
        reader = csv.reader(io.StringIO(beginning), delimiter=delimiter, skipinitialspace=True)
        header = find_header(list(islice(reader, HEADER_WITHIN)), wanted)
        return header.wanted_columns, header.filled_cells

    return max(_DELIMITERS, key=header_quality)


def _split_into_cells(path: Path, text: str, delimiter: str) -> Grid:
    # The reader is strict, because a quote that never closes would swallow rows. It would also
    # refuse spaces after a line's closing quote, which are harmless, so they are removed.
    lines = io.StringIO(_SPACES_AFTER_LAST_QUOTE.sub('"', text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return within_row_limit(path, reader)
    except csv.Error as error:
        raise InputError(
            f"{path}, line {reader.line_num}: a quote is unbalanced ({error}). "
            'Inside a quoted cell, write a quote as "".'
        ) from None


def _convert_decimal_commas(path: Path, rows: list[Row], column: str, delimiter: str) -> None:
    """Rewrite 9,5 as 9.5, if this is a column of numbers whose commas must be decimal marks."""
    numeric_rows = _rows_with_numbers(rows, column)
    numbers = [str(row[column]) for row in numeric_rows]
    with_comma = [number for number in numbers if "," in number]
    if not with_comma:
        return
    if not all(_CONTINENTAL_NUMBER.fullmatch(number) for number in numbers):
        return
    if all(_DECIMAL_OR_THOUSAND.fullmatch(number) for number in with_comma):
        # Semicolons suggest a country with decimal commas, so there 1,200 may well mean 1.2.
        if delimiter == ";":
            raise InputError(
                f"{path}, column '{column}': {with_comma[0]} could be a decimal or a thousand. "
                "Write it with a decimal point, or with no separator."
            )
        return
    for row, number in zip(numeric_rows, numbers, strict=True):
        ungrouped = _CONTINENTAL_THOUSANDS_MARK.sub("", number)
        row[column] = typed(ungrouped.replace(",", "."))


def _rows_with_numbers(rows: list[Row], column: str) -> list[Row]:
    """The rows that have a number in this column, or none if most of its values are not numbers.

    A stray word, such as "unsure", does not keep the column from being one of numbers.
    """
    filled = [row for row in rows if column in row and str(row[column]).upper() not in _MISSING]
    numeric = [row for row in filled if _NUMBER_IN_ANY_STYLE.fullmatch(str(row[column]))]
    if len(numeric) < len(filled) / 2:
        return []
    return numeric
