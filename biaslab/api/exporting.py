"""`biaslab.export`."""

import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from biaslab.api.files import DEFAULT_DB, replacing
from biaslab.errors import unknown
from biaslab.human_study import roster
from biaslab.human_study.roster import Table
from biaslab.store import reads
from biaslab.store.export import WRITERS
from biaslab.store.store import Store


def _derived(store: Store, path: Path) -> Table:
    from biaslab.api.results import report

    frame = report(path).derived.astype(object)
    rows: list[Any] = frame.where(frame.notna(), None).to_dict("records")
    return reads.OBSERVATION_COLUMNS, rows


_TABLES: dict[str, Callable[[Store, Path], Table]] = {
    "observations": lambda store, _: reads.flat_observations(
        store, reads.EVERYTHING, roster.exclusions(roster.everyone(store))
    ),
    "participants": lambda store, _: roster.participants(roster.everyone(store)),
    "turns": lambda store, _: (reads.TURN_COLUMNS, reads.turns(store)),
    "derived": _derived,
}


def export(
    db: str | Path = DEFAULT_DB,
    *,
    format: str | None = None,
    out: str | Path | None = None,
    table: str = "observations",
) -> int:
    """Write a table to `out` or stdout, and return the number of rows.

    `format` is csv or jsonl. By default it follows the name of `out`, or is csv.
    """
    format = (format or Path(out or "").suffix.removeprefix(".") or "csv").lower()
    if format not in WRITERS:
        raise unknown("format", format, WRITERS)
    if table not in _TABLES:
        raise unknown("table", table, _TABLES)
    path = Path(db).expanduser()
    with Store.open(path) as store, store.snapshot():
        columns, rows = _TABLES[table](store, path)
        if out is None:
            return WRITERS[format](rows, columns, sys.stdout)
        with (
            replacing(Path(out), path) as file,
            io.TextIOWrapper(file, "utf-8", newline="") as text,
        ):
            return WRITERS[format](rows, columns, text)
