"""Opening a results file, and saying in plain words what is wrong with one."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlite_utils import Database

from biaslab.errors import DISK_FULL, BiaslabError, InputError, StoppedError
from biaslab.store.migrations import APPLICATION_ID, SCHEMA_VERSION, migrations

WAIT_SECONDS = 30


def connect(path: Path | None, *, create: bool) -> Database:
    """Open a file, or with no path a database in memory, at the current schema."""
    if path and not path.exists() and not create:
        raise InputError(f"There is no results file {path}. Make one with `biaslab run`.")
    if path and ((path.exists() and not path.is_file()) or not path.parent.is_dir()):
        raise InputError(f"Cannot use {path} for results: name a file in a folder that exists.")
    with explained(path):
        connection = sqlite3.connect(_address(path), timeout=WAIT_SECONDS, uri=True)
        try:
            db = Database(connection)
            _prepare(db, path, create)
        except BaseException:
            connection.close()
            raise
    return db


def _address(path: Path | None) -> str:
    if path is None:
        return ":memory:"
    # In a read-only folder SQLite cannot make the side files that even a reader needs.
    sealed = not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    return path.resolve().as_uri() + ("?immutable=1" if sealed and path.exists() else "")


def _prepare(db: Database, path: Path | None, create: bool) -> None:
    # One statement, since another command may be making the file just now.
    [(owner, version, tables)] = db.execute(
        """select *, (select count(*) from sqlite_master)
        from pragma_application_id, pragma_user_version"""
    )
    if owner != APPLICATION_ID and (owner or tables):
        raise _foreign(path)
    if not (tables or create):
        raise InputError(f"{path} holds no results yet. Make some with `biaslab run`.")
    if version > SCHEMA_VERSION:
        raise InputError(f"{path} was written by a newer biaslab. Upgrade biaslab to open it.")
    if version < SCHEMA_VERSION:
        use_a_log(db)
        with db.conn:
            db.conn.execute("begin immediate")  # a second command waits, and then finds it done
            db.execute(f"pragma application_id = {APPLICATION_ID}")
            migrations.apply(db)
    # With a write-ahead log this survives a killed process. A power cut may lose the last turns.
    db.execute("pragma synchronous = normal")
    db.execute("pragma foreign_keys = on")


def use_a_log(db: Database) -> None:
    """Turn the write-ahead log on. For this, SQLite does not itself wait for another's lock."""
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            return db.enable_wal()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _foreign(path: Path | None) -> InputError:
    return InputError(f"{path} is not a biaslab results file. It was left alone; name another.")


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    """Turn a failure of the disk or the file into a message. Faults in our SQL pass through."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        known = _explain(path, getattr(error, "sqlite_errorname", ""), error)
        if known is None:
            raise
        raise known from error


def _explain(path: Path | None, name: str, error: Exception) -> BiaslabError | None:
    if name == "SQLITE_NOTADB":
        return _foreign(path)
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return StoppedError(
            f"Cannot write to {path}: the disk is full or failing ({error}). What was stored is "
            "safe. Free some space, and run the same command again."
        )
    if name.startswith("SQLITE_CORRUPT"):
        return InputError(f"{path} is damaged or only partly copied. Restore it from a backup.")
    if name.startswith("SQLITE_BUSY"):
        return StoppedError(f"Another program keeps {path} locked. Close it, and try again.")
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        return InputError(f"Cannot open {path} ({error}). Check its permissions and free space.")
    return None


@contextmanager
def sole_runner(path: Path) -> Iterator[None]:
    """Hold the runner's lock, which the system frees even if the process is killed."""
    if not path.parent.is_dir():
        raise InputError(f"The folder of {path} does not exist. Create it, or name another.")
    lock = FileLock(f"{path.resolve()}.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise StoppedError(
            f"Another run is writing to {path}. Wait for it, or name another file with --db."
        ) from None
    except OSError as error:
        kind = StoppedError if error.errno in DISK_FULL else InputError
        raise kind(f"Cannot write beside {path}: {error.strerror}. Name another place.") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def opened(path: Path | None, *, create: bool = False) -> Iterator[Database]:
    with closing(connect(path, create=create)) as db, explained(path):
        yield db
