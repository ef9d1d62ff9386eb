"""`biaslab.export`."""

import io
import sys
from pathlib import Path

from biaslab.api.files import DEFAULT_DB, replacing
from biaslab.errors import unknown
from biaslab.store import reads
from biaslab.store.export import WRITERS
from biaslab.store.store import Store

_TABLES = ("observations", "turns")


def export(
    db: str | Path = DEFAULT_DB,
    *,
    format: str | None = None,
    out: str | Path | None = None,
    table: str = "observations",
) -> int:
    """Write a row for each observation, or each turn, to `out` or stdout. Returns their number.

    `format` is csv or jsonl. By default it follows the name of `out`, or is csv.
    """
    format = (format or Path(out or "").suffix.removeprefix(".") or "csv").lower()
    if format not in WRITERS:
        raise unknown("format", format, WRITERS)
    if table not in _TABLES:
        raise unknown("table", table, _TABLES)
    path = Path(db).expanduser()
    with Store.open(path) as store:
        columns, rows = (
            (reads.TURN_COLUMNS, reads.turns(store))
            if table == "turns"
            else reads.flat_observations(store)
        )
        if out is None:
            return WRITERS[format](rows, columns, sys.stdout)
        with (
            replacing(Path(out), path) as file,
            io.TextIOWrapper(file, "utf-8", newline="") as text,
        ):
            return WRITERS[format](rows, columns, text)
