"""Opening a results file, and saying in plain words what is wrong with one."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath

from filelock import FileLock, Timeout

from biaslab.errors import DISK_FULL, BiaslabError, InputError, StoppedError
from biaslab.store.database import Database
from biaslab.store.migrations import APPLICATION_ID, SCHEMA_VERSION, apply_missing_steps

WAIT_SECONDS = 30
"""How long to wait for a lock that another connection holds."""
_RETRY_SECONDS = 0.01
_OLDEST_SQLITE = (3, 35)
"""The first with `returning`."""


class _ClosedWhenDropped(sqlite3.Connection):
    """For a thread of a web server, whose end we are not told of. Python 3.13 would warn."""

    def __del__(self) -> None:
        with suppress(sqlite3.ProgrammingError):  # It may have failed to open.
            self.close()


def connect(
    path: Path | None, *, create: bool, only_to_read: bool = False, stays_open: bool = False
) -> Database:
    """Open a file, or with no path a database in memory, at the current schema.

    A file of an earlier format is upgraded. If it is `only_to_read`, a copy is, in its place.
    """
    _check_sqlite_version()
    if path:
        _check_path(path, create=create)
    with explaining_failures(path):
        connection = sqlite3.connect(
            address_of(path),
            timeout=WAIT_SECONDS,
            uri=True,
            factory=_ClosedWhenDropped if stays_open else sqlite3.Connection,
            check_same_thread=not stays_open,  # Any thread may be the one that drops it.
        )
        try:
            db = Database(connection)
            is_outdated = _checked_version(db, path, create=create) < SCHEMA_VERSION
            if is_outdated and only_to_read:
                connection = _temporary_copy(connection)
                db = Database(connection)
            if is_outdated:
                _migrate(db)
            # At this setting, with a write-ahead log, a commit survives a killed process. A power
            # cut may lose the last turns.
            db.execute("pragma synchronous = normal")
            db.execute("pragma foreign_keys = on")
        except BaseException:
            connection.close()
            raise
    return db


def _check_sqlite_version() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        needed = ".".join(str(part) for part in _OLDEST_SQLITE)
        raise InputError(
            f"biaslab needs SQLite {needed} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Use a Python from python.org, conda-forge or uv."
        )


def _check_path(path: Path, *, create: bool) -> None:
    if not path.exists() and not create:
        raise InputError(f"There is no results file {path}. Make one with `biaslab run`.")
    is_something_else = path.exists() and not path.is_file()
    if is_something_else or not path.parent.is_dir():
        raise InputError(f"Cannot use {path} for results: name a file in a folder that exists.")


def address_of(path: Path | None) -> str:
    if path is None:
        return ":memory:"
    uri = file_uri(path.resolve())
    # In a read-only folder SQLite cannot make the side files that even a reader needs. It does
    # without them for a file that is declared immutable, but would then miss what is in a log.
    is_read_only = not os.access(path.parent, os.W_OK)
    if is_read_only and not Path(f"{path}-wal").exists() and path.exists():
        return f"{uri}?immutable=1"
    return uri


def file_uri(path: PurePath) -> str:
    """An absolute path as SQLite takes it."""
    uri = path.as_uri()
    if uri.startswith("file:///"):
        return uri
    # On a Windows network drive it is file://server/share, but SQLite refuses a server in that
    # place. After two more slashes the server is a part of the path.
    return "file:////" + uri.removeprefix("file://")


def _checked_version(db: Database, path: Path | None, *, create: bool) -> int:
    """The version of the schema, once it is known that the file is biaslab's."""
    # One statement, since another command may be making the file at this moment.
    query = """
        select application_id, user_version, (select count(*) from sqlite_master)
        from pragma_application_id, pragma_user_version
    """
    [(application_id, version, table_count)] = db.execute(query)
    is_blank = not application_id and not table_count
    if application_id != APPLICATION_ID and not is_blank:
        raise _not_a_results_file(path)
    if not table_count and not create:
        raise InputError(f"{path} holds no results yet. Make some with `biaslab run`.")
    if version > SCHEMA_VERSION:
        raise InputError(f"{path} was written by a newer biaslab. Upgrade biaslab to open it.")
    return int(version)


def _temporary_copy(original: sqlite3.Connection) -> sqlite3.Connection:
    """Closes the original. SQLite deletes a database with no name when that is closed."""
    copy = sqlite3.connect("")
    original.backup(copy)
    original.close()
    return copy


def _migrate(db: Database) -> None:
    use_write_ahead_log(db)
    with db.conn:
        db.conn.execute("begin immediate")  # a second command waits, and then finds the work done
        db.execute(f"pragma application_id = {APPLICATION_ID}")
        apply_missing_steps(db)


def use_write_ahead_log(db: Database) -> None:
    """Turn the write-ahead log on."""
    # For this one statement SQLite does not wait for another connection's lock, so we retry.
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            db.execute("pragma journal_mode = wal").fetchall()
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(_RETRY_SECONDS)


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
        message = f"Cannot write beside {path}: {error.strerror}. Name another place."
        raise write_error(error, message) from None
    try:
        yield
    finally:
        lock.release()


def write_error(error: OSError, message: str) -> BiaslabError:
    """A full disk stops the work. Any other failure to write is a fault in the path given."""
    if error.errno in DISK_FULL:
        return StoppedError(message)
    return InputError(message)


@contextmanager
def explaining_failures(path: Path | None) -> Iterator[None]:
    """Turn a failure of the disk or the file into a message. Faults in our SQL pass through."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        explanation = _explanation(path, error)
        if explanation is None:
            raise
        raise explanation from error


def _explanation(path: Path | None, error: sqlite3.DatabaseError) -> BiaslabError | None:
    name = getattr(error, "sqlite_errorname", "")
    if name == "SQLITE_NOTADB":
        return _not_a_results_file(path)
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return StoppedError(
            f"Cannot write to {path}: the disk is full or failing ({error}). What was stored is "
            "safe. Free some space, and run the same command again."
        )
    if name.startswith("SQLITE_CORRUPT"):
        return InputError(f"{path} is damaged or only partly copied. Restore it from a backup.")
    if name.startswith("SQLITE_BUSY"):
        return locked_error(path)
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        return InputError(f"Cannot open {path} ({error}). Check its permissions and free space.")
    return None


def locked_error(path: Path | None) -> StoppedError:
    return StoppedError(f"Another program keeps {path} locked. Close it, and try again.")


def _not_a_results_file(path: Path | None) -> InputError:
    return InputError(f"{path} is not a biaslab results file. It was left alone; name another.")
