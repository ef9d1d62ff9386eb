"""Tables in the files of SPSS and Stata."""

import io
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pyreadstat

from biaslab.core.base import storable
from biaslab.errors import InputError
from biaslab.loading.files import read_bytes
from biaslab.loading.tables import limits
from biaslab.loading.tables.columns import Row, column_names
from biaslab.loading.tables.stored_numbers import LabelledCode, StoredNumber, cell_of


def read_statistics_file(path: Path, wanted: Collection[str]) -> list[Row]:
    """A value that the file declares as missing, such as -99 or Stata's `.a`, is an empty cell."""
    values_by_variable, about = _read(path)
    names = column_names(str(path), list(values_by_variable), wanted)
    columns = []
    for variable, values in values_by_variable.items():
        labels = about.variable_value_labels.get(variable, {})
        is_single_precision = about.readstat_variable_types[variable] == "float"
        columns.append([_cell(value, labels, is_single_precision) for value in values])
    rows = []
    for cells in zip(*columns, strict=True):
        row = {name: cell for name, cell in zip(names, cells, strict=True) if cell}
        if row:
            rows.append(row)
    return rows


def _read(path: Path) -> tuple[Any, Any]:
    """The values of each variable, and what the file says about the variables."""
    data = read_bytes(path, max_mb=limits.MAX_MB)
    is_stata = path.suffix.lower() == ".dta"
    read: Any = pyreadstat.read_dta if is_stata else pyreadstat.read_sav
    try:
        # These files are compressed, so their size says little about how much they hold.
        _, about = read(io.BytesIO(data), metadataonly=True, output_format="dict")
        columns = about.number_columns
        limits.check_size(path, rows=about.number_rows or 0, columns=columns)
        # Some files do not state their number of rows.
        most_rows = min(limits.MAX_ROWS, limits.MAX_CELLS // max(columns, 1))
        values, about = read(io.BytesIO(data), row_limit=most_rows + 1, output_format="dict")
    except InputError:
        raise
    except Exception as error:  # besides its own errors, it raises those of dates and of decoding
        program = "Stata" if is_stata else "SPSS"
        raise InputError(
            f"{path} is not a readable {program} file ({error}). Save it again, or as CSV."
        ) from None
    limits.check_size(path, rows=about.number_rows or 0, columns=columns)
    return values, about


def _cell(value: Any, labels: Mapping[Any, str], is_single_precision: bool) -> str:
    label = storable(labels.get(value, "")).strip()
    if is_single_precision and isinstance(value, float):
        # Stata's usual type would otherwise give 0.1 as 0.100000001490116.
        value = float(str(np.float32(value)))
    cell = cell_of(value)
    if isinstance(cell, StoredNumber):
        return LabelledCode(label, cell.value) if label else cell
    return label or cell.strip()
