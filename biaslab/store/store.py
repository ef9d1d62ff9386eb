"""One connection to a results file, with its transactions."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from biaslab.store.connection import (
    WAIT_SECONDS,
    connect,
    explaining_failures,
    locked_error,
    use_write_ahead_log,
)
from biaslab.store.database import Database

_WRITE_LOCKS: dict[Path, threading.RLock] = {}
"""By file. A server's threads queue here, since SQLite would have them sleep and try again."""


class Store:
    """An open results file, which this folder's functions take.

    A write is committed when the outermost `writing` block around it ends.
    """

    def __init__(self, db: Database, path: Path | None) -> None:
        self.db = db
        self.path = path
        self._write_lock: threading.RLock | None = None

    @classmethod
    @contextmanager
    def open(cls, path: Path | None, *, create: bool = False) -> Iterator[Self]:
        """With no path, the store is in memory."""
        with closing(connect(path, create=create)) as db, explaining_failures(path):
            yield cls(db, path)

    @classmethod
    @contextmanager
    def reading(cls, path: Path) -> Iterator[Self]:
        """For a command that only reads: it leaves even a file of an earlier format as it is."""
        db = connect(path, create=False, only_to_read=True)
        with closing(db), explaining_failures(path):
            yield cls(db, path)

    @classmethod
    def durable(cls, path: Path) -> Self:
        """For people, who cannot be asked again: each commit is on the disk when it returns."""
        store = cls.among_threads(path)
        store.execute("pragma synchronous = full")
        return store

    @classmethod
    def among_threads(cls, path: Path) -> Self:
        """For one thread of a server. A commit reaches the disk with the next durable one."""
        store = cls(connect(path, create=False, stays_open=True), path)
        store._write_lock = _WRITE_LOCKS.setdefault(path.resolve(), threading.RLock())
        return store

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Write in one transaction. If one is open already, this becomes a part of it."""
        if self.db.conn.in_transaction:
            yield
            return
        with self._turn_to_write(), explaining_failures(self.path), self.db.conn:
            # Immediate, so that a second writer waits its turn and does not fail half way.
            self.db.conn.execute("begin immediate")
            yield

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        if self._write_lock is None:
            yield
            return
        if not self._write_lock.acquire(timeout=WAIT_SECONDS):
            raise locked_error(self.path)
        try:
            yield
        finally:
            self._write_lock.release()

    @contextmanager
    def writing_unflushed(self) -> Iterator[None]:
        """As `writing`, for what can be worked out again: the commit does not wait for the disk."""
        if self.db.conn.in_transaction:
            yield
            return
        [(usual,)] = self.rows("pragma synchronous")
        self.execute("pragma synchronous = normal")
        try:
            with self.writing():
                yield
        finally:
            self.execute(f"pragma synchronous = {usual}")

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Read everything as of one moment, while others go on writing."""
        self.execute("begin")
        try:
            yield
        finally:
            self.db.conn.rollback()

    def rows(self, query: str, *values: object) -> list[Any]:
        """All the rows of a query, as tuples."""
        with explaining_failures(self.path):
            return self.db.conn.execute(query, values).fetchall()

    def exists(self, query: str, *values: object) -> bool:
        """Whether a query gives any row."""
        return bool(self.rows(query, *values))

    def execute(self, statement: str, *values: object) -> None:
        self.rows(statement, *values)

    def insert(self, table: str, row: dict[str, Any]) -> int:
        """Insert a row, and return its id."""
        statement = f"insert into {table} ({', '.join(row)}) values ({placeholders(len(row))})"
        cursor = self.db.conn.execute(statement, tuple(row.values()))
        return cursor.lastrowid or 0  # never None after an insert, though its type allows that

    def find_or_insert(self, table: str, key: str, row: dict[str, Any]) -> int:
        """The id of the row with this key, which is inserted if there is none."""
        matches = self.rows(f"select id from {table} where key = ?", key)
        if not matches:
            return self.insert(table, {"key": key} | row)
        [(row_id,)] = matches
        return int(row_id)

    def close(self) -> None:
        self.db.close()

    def use_write_ahead_log(self) -> None:
        """Turn SQLite's write-ahead log on, so that a reader does not block a writer."""
        use_write_ahead_log(self.db)

    def empty_the_log(self) -> bool:
        """Move recent writes into the file itself. False if another connection holds that up."""
        [(blocked, _, _)] = self.rows("pragma wal_checkpoint(truncate)")
        return not blocked


def placeholders(count: int) -> str:
    """For three values, `?, ?, ?`."""
    return ", ".join(["?"] * count)


def timestamp() -> str:
    """The present time, as it is stored."""
    return datetime.now(UTC).isoformat(timespec="milliseconds")
