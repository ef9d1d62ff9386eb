"""Tables in the files of SPSS and Stata."""

import pickle
import subprocess
import sys
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from biaslab.core.base import storable
from biaslab.errors import InputError
from biaslab.loading.files import read_bytes
from biaslab.loading.tables import limits
from biaslab.loading.tables.columns import Row, column_names
from biaslab.loading.tables.stored_numbers import LabelledCode, StoredNumber, cell_of

_READER = Path(__file__).with_name("readstat_process.py")


def read_statistics_file(path: Path, wanted: Collection[str]) -> list[Row]:
    """A value that the file declares as missing, such as -99 or Stata's `.a`, is an empty cell."""
    values_by_variable, labels_by_variable, storage_types = _read(path)
    row_count = max(map(len, values_by_variable.values()), default=0)
    limits.check_size(path, rows=row_count, columns=len(values_by_variable))
    names = column_names(str(path), list(values_by_variable), wanted)
    columns = []
    for variable, values in values_by_variable.items():
        labels = labels_by_variable.get(variable, {})
        is_single_precision = storage_types[variable] == "float"
        columns.append([_cell(value, labels, is_single_precision) for value in values])
    rows = []
    for cells in zip(*columns, strict=True):
        row = {name: cell for name, cell in zip(names, cells, strict=True) if cell}
        if row:
            rows.append(row)
    return rows


def _read(path: Path) -> Any:
    data = read_bytes(path, max_mb=limits.MAX_MB)
    program = "Stata" if path.suffix.lower() == ".dta" else "SPSS"
    # With -P, none of the reader's neighbours can stand in for a module that it imports.
    command = [sys.executable, "-P", str(_READER), program, str(limits.MAX_CELLS)]
    reader = subprocess.run(command, input=data, capture_output=True, check=False)
    if reader.returncode != 0:
        messages = reader.stderr.decode(errors="replace").splitlines()
        cause = messages[-1].rpartition("Error: ")[2] if messages else "it is damaged"
        raise InputError(
            f"{path} is not a readable {program} file ({cause}). Save it again, or as CSV."
        )
    return pickle.loads(reader.stdout)


def _cell(value: Any, labels: Mapping[Any, str], is_single_precision: bool) -> str:
    label = storable(labels.get(value, "")).strip()
    if is_single_precision and isinstance(value, float):
        # Stata's usual type would otherwise give 0.1 as 0.100000001490116.
        value = float(str(np.float32(value)))
    cell = cell_of(value)
    if isinstance(cell, StoredNumber):
        return LabelledCode(label, cell.value) if label else cell
    return label or cell.strip()
