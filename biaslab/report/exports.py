"""The tables that a results file is exported as, and writing them in each format.

A stored table needs no analysis, so this module imports nothing that is slow to load.
"""

import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from biaslab.errors import escape_controls
from biaslab.report import roster
from biaslab.report.files import replacing
from biaslab.store import binary, codebook, reads
from biaslab.store.export import WRITERS
from biaslab.store.reads import Row, Table
from biaslab.store.store import Store
from biaslab.store.typed_columns import with_included, with_typed_columns

if TYPE_CHECKING:
    from biaslab.report.analysis import Analysis

TABLES = ("observations", "participants", "turns", "derived", "comprehension", "codebook")
TEXT_FORMATS = tuple(WRITERS)
FORMATS = (*TEXT_FORMATS, "parquet", "xlsx", "bundle")


def format_wanted(format: str | None, out: str | Path | None) -> str:
    """The format that is named, or else the one that the file's suffix implies, or else csv."""
    if not format and out:
        format = Path(out).suffix.removeprefix(".")
    if not format:
        return "csv"
    if format.lower() == "zip":
        return "bundle"
    return format.lower()


def read_table(store: Store, name: str, analyse: Callable[[], "Analysis"]) -> Table:
    """One of `TABLES`. `analyse` is called only for the derived measures, which are not stored."""
    if name == "observations":
        exclusions = roster.exclusions(roster.standings_by_study(store))
        return with_typed_columns(reads.flat_observations(store, reads.EVERYTHING, exclusions))
    if name == "comprehension":
        return comprehension_table(store)
    if name == "participants":
        return with_included(roster.participants(roster.standings_by_study(store)))
    if name == "turns":
        exclusions = roster.exclusions(roster.standings_by_study(store))
        return with_typed_columns(reads.turns_with_exclusions(store, reads.EVERYTHING, exclusions))
    if name == "derived":
        return with_typed_columns((reads.OBSERVATION_COLUMNS, derived_rows(analyse())))
    return codebook_table(store)


def comprehension_table(store: Store) -> Table:
    rows = reads.observations(store, reads.Scope(comprehension=True), excluded={})
    return with_typed_columns((reads.OBSERVATION_COLUMNS, rows))


def codebook_table(store: Store) -> Table:
    return codebook.COLUMNS, codebook.entries(store)


def derived_rows(analysis: "Analysis") -> list[Row]:
    analysis.refuse_if_derive_is_missing()
    frame = analysis.derived.astype(object)
    # The writers take None for a missing value, where pandas has NaN.
    rows: list[Any] = frame.where(frame.notna(), None).to_dict("records")
    return rows


def print_table(table: Table, format: str) -> int:
    """Write the table to stdout in one of `TEXT_FORMATS`, and return its number of rows."""
    columns, rows = table
    if not sys.stdout.isatty():
        return WRITERS[format](rows, columns, sys.stdout)
    # A pipe or a file gets every character, but a terminal would obey escape codes.
    text = io.StringIO(newline=None)
    row_count = WRITERS[format](rows, columns, text)
    sys.stdout.write(escape_controls(text.getvalue()))
    return row_count


def write_table(
    table: Table, format: str, out: Path, db: Path, *, byte_order_mark: bool = False
) -> int:
    """Write the table to a file, and return its number of rows.

    Excel reads a text file as UTF-8 only if it starts with a byte order mark.
    """
    columns, rows = table
    with replacing(out, db) as file:
        if format == "parquet":
            return binary.write_parquet(table, file)
        if format == "xlsx":
            return binary.write_xlsx({"sheet": table}, file)
        encoding = "utf-8-sig" if byte_order_mark else "utf-8"
        with io.TextIOWrapper(file, encoding, newline="") as text_file:
            return WRITERS[format](rows, columns, text_file)


def write_workbook(store: Store, name: str, table: Table, out: Path, db: Path) -> int:
    """Write a sheet `name` and one for the codebook, and return the table's number of rows."""
    with replacing(out, db) as file:
        sheets = {name: table, "codebook": codebook_table(store)}
        return binary.write_xlsx(sheets, file)
