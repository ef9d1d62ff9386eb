"""`biaslab.export`."""

import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from biaslab.errors import InputError, unknown
from biaslab.loading.files import user_path
from biaslab.report import roster
from biaslab.report.files import replacing
from biaslab.store import binary, codebook, reads
from biaslab.store.export import WRITERS
from biaslab.store.paths import DEFAULT_DB
from biaslab.store.reads import Table
from biaslab.store.store import Store


def _derived(store: Store, path: Path) -> Table:
    from biaslab.api.results import report

    results = report(path)
    results._analysis.refuse_if_code_is_missing()
    frame = results.derived.astype(object)
    rows: list[Any] = frame.where(frame.notna(), None).to_dict("records")
    return reads.OBSERVATION_COLUMNS, rows


_TABLES: dict[str, Callable[[Store, Path], Table]] = {
    "observations": lambda store, _: reads.flat_observations(
        store, reads.EVERYTHING, roster.exclusions(roster.everyone(store))
    ),
    "participants": lambda store, _: roster.participants(roster.everyone(store)),
    "turns": lambda store, _: (reads.TURN_COLUMNS, reads.turns(store)),
    "derived": _derived,
    "codebook": lambda store, _: (codebook.COLUMNS, codebook.entries(store)),
}


_FORMATS = (*WRITERS, "parquet", "xlsx", "bundle")


def export(
    db: str | Path = DEFAULT_DB,
    *,
    format: str | None = None,
    out: str | Path | None = None,
    table: str = "observations",
    keep_text: bool = False,
) -> int:
    """Write a table to `out` or stdout, and return the number of rows.

    Args:
        format: csv, jsonl, parquet, xlsx, or bundle for a de-identified zip file of everything.
            By default it follows the name of `out`, or is csv.
        table: observations, turns, derived, participants or codebook.
        keep_text: Put what participants wrote in a bundle. Read it first: it may name them.
    """
    format = (format or Path(out or "").suffix.removeprefix(".") or "csv").lower()
    format = "bundle" if format == "zip" else format
    if format not in _FORMATS:
        raise unknown("format", format, _FORMATS)
    if table not in _TABLES:
        raise unknown("table", table, _TABLES)
    if out is None and format not in WRITERS:
        raise InputError(f"The format {format} is not text. Name a file with --out.")
    path = user_path(db)
    with Store.open(path) as store, store.snapshot():
        if out and format == "bundle":
            from biaslab.api.bundle import write_bundle

            with replacing(Path(out), path) as file:
                return write_bundle(store, path, file, keep_text=keep_text)
        columns, rows = found = _TABLES[table](store, path)
        if out is None:
            return WRITERS[format](rows, columns, sys.stdout)
        if format != "xlsx":
            return write_table(found, format, Path(out), path)
        with replacing(Path(out), path) as file:
            sheets = {table: found, "codebook": _TABLES["codebook"](store, path)}
            return binary.write_xlsx(sheets, file)


def write_table(table: Table, format: str, out: Path, db: Path, *, marked: bool = False) -> int:
    """`marked` starts text with the byte order mark, by which Excel knows UTF-8."""
    with replacing(out, db) as file:
        if format == "parquet":
            return binary.write_parquet(table, file)
        if format == "xlsx":
            return binary.write_xlsx({"sheet": table}, file)
        with io.TextIOWrapper(file, "utf-8-sig" if marked else "utf-8", newline="") as text:
            return WRITERS[format](table[1], table[0], text)
