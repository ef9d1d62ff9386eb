"""One connection to a results file, with its transactions."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from sqlite_utils import Database

from biaslab.core.hashing import canonical
from biaslab.store.connection import connect, explained, opened


class Coder(dict[int, tuple[object, str]]):
    """JSON, made once for each object. Repeats share most of theirs."""

    def __call__(self, value: object) -> str:
        if id(value) not in self:
            self[id(value)] = value, canonical(value)
        return self[id(value)][1]


class Store:
    """The functions of this folder take one. Each commits before it returns."""

    def __init__(self, db: Database, path: Path | None) -> None:
        self.db = db
        self.path = path

    @classmethod
    @contextmanager
    def open(cls, path: Path | None, *, create: bool = False) -> Iterator[Self]:
        """With no path, the store is in memory."""
        with opened(path, create=create) as db:
            yield cls(db, path)

    @classmethod
    def durable(cls, path: Path) -> Self:
        """For people, who cannot be asked again: each commit is on the disk when it returns."""
        store = cls(connect(path, create=False), path)
        store.rows("pragma synchronous = full")
        return store

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Read everything as of one moment, while others go on writing."""
        self.rows("begin")
        try:
            yield
        finally:
            self.db.conn.rollback()

    def empty_the_log(self) -> bool:
        """Move recent writes into the file itself. False if another program holds that up."""
        [(blocked, _, _)] = self.rows("pragma wal_checkpoint(truncate)")
        return not blocked

    def id_of(self, table: str, key: str, row: dict[str, Any]) -> int:
        """The id of the row with this key, which is inserted if there is none."""
        rows = self.rows(f"select id from {table} where key = ?", key)
        return int(rows[0][0]) if rows else self.insert(table, {"key": key} | row)

    def insert(self, table: str, row: dict[str, Any]) -> int:
        # Plain SQL: Table.insert inspects the schema on each call, which a turn cannot afford.
        statement = f"insert into {table} ({', '.join(row)}) values ({', '.join('?' * len(row))})"
        return self.db.conn.execute(statement, tuple(row.values())).lastrowid or 0

    def rows(self, query: str, *values: object) -> list[Any]:
        with explained(self.path):
            return self.db.conn.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction, or a part of the one that is open."""
        if self.db.conn.in_transaction:
            yield
            return
        # Immediate, so that a second writer waits its turn and does not fail half way.
        with explained(self.path), self.db.conn:
            self.db.conn.execute("begin immediate")
            yield


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
