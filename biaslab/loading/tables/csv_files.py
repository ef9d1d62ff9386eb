"""Tables in text files, with any usual separator."""

import csv
import io
import re
from collections.abc import Collection
from itertools import islice
from pathlib import Path

from biaslab.errors import InputError
from biaslab.loading.files import BYTES_PER_MB, read_text
from biaslab.loading.tables.columns import Row
from biaslab.loading.tables.grid import HEADER_WITHIN, Grid, find_header, grid_rows
from biaslab.loading.tables.limits import MAX_MB, within_row_limit

_DELIMITERS = ",;\t|"
_CHARACTERS_TO_GUESS_FROM = 200_000
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?\n')  # Excel's first line, as in sep=;
_SPACES_AFTER_LAST_QUOTE = re.compile(r'" +$', re.MULTILINE)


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
    return grid_rows(path, _split_into_cells(path, text, delimiter), wanted)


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
