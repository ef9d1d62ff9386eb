"""Runs pyreadstat as a program of its own, since a damaged file can crash the whole process.

It takes the file on stdin, and writes a pickled result to stdout.
"""

import io
import pickle
import sys
from typing import Any

import pyreadstat


def read(data: bytes, program: str, most_cells: int) -> tuple[Any, Any, Any]:
    """By variable: its values, its value labels and its storage type."""
    read_file: Any = pyreadstat.read_dta if program == "Stata" else pyreadstat.read_sav
    # These files are compressed, so their size says little about how much they hold.
    _, about = read_file(io.BytesIO(data), metadataonly=True, output_format="dict")
    one_row_too_many = most_cells // max(about.number_columns, 1) + 1
    values, about = read_file(io.BytesIO(data), row_limit=one_row_too_many, output_format="dict")
    if None in values:
        raise ValueError("a variable has no name")
    return values, about.variable_value_labels, about.readstat_variable_types


if __name__ == "__main__":
    result = read(sys.stdin.buffer.read(), program=sys.argv[1], most_cells=int(sys.argv[2]))
    pickle.dump(result, sys.stdout.buffer)
