"""Tables in text files, with any usual separator."""

import csv
import io
import re
from collections.abc import Collection
from pathlib import Path

from biaslab.errors import InputError
from biaslab.loading.files import BYTES_PER_MB, read_text
from biaslab.loading.tables.delimiters import guess_delimiter
from biaslab.loading.tables.grid import Grid
from biaslab.loading.tables.limits import MAX_MB, within_row_limit

_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?\n')  # Excel's first line, as in sep=;
_SPACES_AFTER_LAST_QUOTE = re.compile(r'" +$', re.MULTILINE)


def read_csv(path: Path, wanted: Collection[str], *, fewest_wanted: int) -> Grid:
    """A line with fewer than `fewest_wanted` of the wanted columns is no sign of the delimiter."""
    text = read_text(path, max_mb=MAX_MB)
    # By default Python refuses a cell of more than 128 KB. The limit is global, so never lower it.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_MB * BYTES_PER_MB))
    declaration = _DECLARED_DELIMITER.match(text)
    if declaration:
        delimiter = declaration[1]
        # An empty line takes its place, so that errors give the file's own line numbers.
        text = "\n" + text[declaration.end() :]
    else:
        delimiter = guess_delimiter(text, wanted, fewest_wanted=fewest_wanted)
    return _split_into_cells(path, text, delimiter)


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
