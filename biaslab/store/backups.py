"""Copying a results file and its private file as of one moment, while others write to them."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from biaslab.errors import InputError
from biaslab.store.connection import (
    WAIT_SECONDS,
    address_of,
    explaining_failures,
    write_error,
)
from biaslab.store.permissions import OWNER_ONLY, restrict_to_owner
from biaslab.store.private import PrivateFile
from biaslab.store.store import Store

_SIDE_FILES = ("-wal", "-shm", "-journal")
"""SQLite keeps these beside a database, and would apply an old one to a new copy."""


@dataclass(frozen=True)
class Backup:
    """The files that a backup wrote."""

    results: Path
    private: Path | None
    """None if the results file has no private file, since nobody has served from it."""
    owner_only: bool
    """False if the drive would not keep others from reading them."""


def back_up(db: Path, out: Path) -> Backup:
    """Write a checked copy of `db` to `out`, with its private file. It writes both or neither."""
    with Store.reading(db):
        pass  # opening it shows whether it is a results file
    private_out = PrivateFile(out).path
    _check_is_free(out, private_out)
    has_private_file = PrivateFile(db).path.exists()
    try:
        with ExitStack() as stack:
            draft = stack.enter_context(_draft_of(out))
            draft_by_target = {out: draft}
            private_draft = None
            if has_private_file:
                private_draft = stack.enter_context(_draft_of(private_out))
                # It is put in place first, so that a copy of the results never lacks it.
                draft_by_target = {private_out: private_draft, out: draft}
            restricted = [restrict_to_owner(each) for each in draft_by_target.values()]
            _copy_both(db, out, draft, private_draft)
            _put_in_place(draft_by_target)
    except OSError as error:
        message = f"Cannot write {out}: {error.strerror}. No copy was made."
        raise write_error(error, message) from None
    return Backup(out, private_out if has_private_file else None, all(restricted))


def _check_is_free(out: Path, private_out: Path) -> None:
    if not out.parent.is_dir():
        raise InputError(f"The folder of {out} does not exist. Create it, or name another.")
    for path in (out, private_out, *_side_files(out), *_side_files(private_out)):
        if os.path.lexists(path):
            raise InputError(f"{path} exists, and a backup overwrites nothing. Name another file.")


def _side_files(path: Path) -> list[Path]:
    return [Path(f"{path}{ending}") for ending in _SIDE_FILES]


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    """An empty, hidden file beside the target. Whatever is left of it is deleted at the end."""
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        os.close(os.open(draft, os.O_CREAT | os.O_WRONLY | os.O_TRUNC, OWNER_ONLY))
        yield draft
    finally:
        for path in (draft, *_side_files(draft)):
            with suppress(OSError):
                path.unlink()


def _copy_both(db: Path, out: Path, draft: Path, private_draft: Path | None) -> None:
    # Not a `Store`, which would bring a file of an earlier format up to date.
    with _reading(db) as results:
        if private_draft is None:
            _hold_still(results, db)
        else:
            private_path = PrivateFile(db).path
            with _reading(private_path) as private:
                # The private file has no write-ahead log, so nobody writes to it while we read.
                # It is small, and is let go before the long copy begins.
                _hold_still(private, private_path)
                _hold_still(results, db)
                _copy(private, private_draft, private_path, out)
        _copy(results, draft, db, out)
    _drop_erased_rows(draft, out)


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    with explaining_failures(path):
        connection = sqlite3.connect(address_of(path), timeout=WAIT_SECONDS, uri=True)
    with closing(connection):
        yield connection


def _hold_still(connection: sqlite3.Connection, path: Path) -> None:
    """From here on the connection sees the file as it is now."""
    with explaining_failures(path):
        connection.execute("begin")
        connection.execute("select count(*) from sqlite_master").fetchall()


def _copy(source: sqlite3.Connection, draft: Path, original: Path, out: Path) -> None:
    """Copy page by page, and have SQLite check every table and index of the copy."""
    with explaining_failures(out), closing(sqlite3.connect(draft)) as copy:
        try:
            source.backup(copy)
            is_sound = copy.execute("pragma integrity_check(1)").fetchall() == [("ok",)]
        except sqlite3.DatabaseError as error:
            if not error.sqlite_errorname.startswith("SQLITE_CORRUPT"):
                raise
            is_sound = False
    if not is_sound:
        raise InputError(f"{original} is damaged, so no copy was made. Keep your earlier backups.")


def _drop_erased_rows(draft: Path, out: Path) -> None:
    """An erased person lingers in a file's free pages until it has been rewritten."""
    with explaining_failures(out), closing(sqlite3.connect(draft)) as copy:
        if copy.execute("select 1 from scrubs_due").fetchall():
            copy.execute("vacuum")


def _put_in_place(draft_by_target: dict[Path, Path]) -> None:
    placed = []
    try:
        for target, draft in draft_by_target.items():
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            target.touch(OWNER_ONLY, exist_ok=False)  # fails if another backup has taken the name
            placed.append(target)
            draft.replace(target)
    except BaseException:
        for target in placed:
            target.unlink()
        raise
