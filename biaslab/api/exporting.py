"""`biaslab.export`."""

from pathlib import Path
from typing import TYPE_CHECKING

from biaslab.errors import InputError, unknown
from biaslab.loading.files import user_path
from biaslab.report import exports
from biaslab.report.files import replacing
from biaslab.store.paths import DEFAULT_DB
from biaslab.store.store import Store

if TYPE_CHECKING:
    from biaslab.report.analysis import Analysis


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
        table: observations, turns, derived, comprehension, participants or codebook.
        keep_text: Put what participants wrote in a bundle. Read it first: it may name them.
    """
    format = exports.format_wanted(format, out)
    if format not in exports.FORMATS:
        raise unknown("format", format, exports.FORMATS)
    if table not in exports.TABLES:
        raise unknown("table", table, exports.TABLES)
    if out is None and format not in exports.TEXT_FORMATS:
        raise InputError(f"The format {format} is not text. Name a file with --out.")

    db_path = user_path(db)
    with Store.reading(db_path) as store, store.snapshot():
        if out and format == "bundle":
            from biaslab.report.bundle import write_bundle

            with replacing(Path(out), db_path) as file:
                return write_bundle(store, _analysis_of(db_path), file, keep_text=keep_text)

        contents = exports.read_table(store, table, analyse=lambda: _analysis_of(db_path))
        if out is None:
            return exports.print_table(contents, format)
        if format == "xlsx":
            return exports.write_workbook(store, table, contents, Path(out), db_path)
        return exports.write_table(contents, format, Path(out), db_path)


def _analysis_of(db: Path) -> "Analysis":
    # The analysis is slow to import, and the export of a stored table does without it.
    from biaslab.api.results import report

    return report(db)._analysis
