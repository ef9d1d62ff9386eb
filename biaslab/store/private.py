"""The private file beside a results file: the server's secret, exit codes and lottery contacts."""

import hmac
import json
import os
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from biaslab.errors import DISK_FULL, InputError, StoppedError
from biaslab.store.connection import WAIT_SECONDS, explained

# No row id and no time, either of which would tell whose answers an entry belongs to.
_SCHEMA = """
create table if not exists settings (name text primary key, value text not null) without rowid;
create table if not exists entries (
    ticket text primary key, study text not null, contact text not null
) without rowid;
create table if not exists erased (ticket text primary key) without rowid;
"""


@dataclass(frozen=True)
class Private:
    results: Path

    @property
    def path(self) -> Path:
        return Path(f"{self.results}.private")

    def create(self) -> None:
        try:
            os.close(os.open(self.path, os.O_CREAT | os.O_WRONLY, 0o600))
            self.path.chmod(0o600)  # a restored copy may be more open
        except OSError as error:
            kind = StoppedError if error.errno in DISK_FULL else InputError
            raise kind(f"Cannot write {self.path}: {error.strerror}.") from None
        with self._open() as db:
            db.executescript(_SCHEMA)
            secret = json.dumps(secrets.token_hex(32))
            db.execute("insert or ignore into settings values ('secret', ?)", (secret,))

    def key(self, purpose: str) -> str:
        """A secret for one purpose, which tells nothing of the others."""
        return hmac.new(self._secret, purpose.encode(), "sha256").hexdigest()[:32]

    def setting(self, name: str) -> Any:
        with self._open() as db:
            row = db.execute("select value from settings where name = ?", (name,)).fetchone()
        return row and json.loads(row[0])

    def keep(self, name: str, value: object) -> None:
        with self._open() as db:
            db.execute("insert or replace into settings values (?, ?)", (name, json.dumps(value)))

    def enter(self, study: str, participant: str, contact: str) -> None:
        ticket = self._ticket(participant)
        with self._open() as db:
            db.execute("insert or ignore into entries values (?, ?, ?)", (ticket, study, contact))
            db.commit()
            db.execute("vacuum")  # or the bytes would lie in the order of entry

    def has_entered(self, participant: str) -> bool:
        ticket = self._ticket(participant)
        with self._open() as db:
            return bool(db.execute("select 1 from entries where ticket = ?", (ticket,)).fetchone())

    def contacts(self, participants: Iterable[str]) -> dict[str, list[str]]:
        """These people's entries, by study. A deleted pilot's entries have no people."""
        found: dict[str, list[str]] = {}
        if self.path.exists():
            tickets = set(map(self._ticket, participants))
            with self._open() as db:
                for ticket, study, contact in db.execute("select * from entries"):
                    if ticket in tickets:
                        found.setdefault(study, []).append(contact)
        return found

    def erase(self, participant: str) -> None:
        """A keyed hash stays, or withdrawing would be a way to take the study again."""
        if self.path.exists():
            ticket = self._ticket(participant)
            self._forget("ticket", ticket)
            with self._open() as db:
                db.execute("insert or ignore into erased values (?)", (ticket,))

    def was_erased(self, participant: str) -> bool:
        ticket = self._ticket(participant)
        with self._open() as db:
            return bool(db.execute("select 1 from erased where ticket = ?", (ticket,)).fetchone())

    def forget_lottery(self, study: str) -> None:
        self._forget("study", study)

    def _forget(self, column: str, value: str) -> None:
        with self._open() as db:
            if db.execute(f"delete from entries where {column} = ?", (value,)).rowcount:
                db.commit()
                db.execute("vacuum")

    @cached_property
    def _secret(self) -> bytes:
        return bytes.fromhex(self.setting("secret"))

    def _ticket(self, participant: str) -> str:
        return self.key(f"ticket/{participant}")

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        with explained(self.path), closing(sqlite3.connect(self.path, WAIT_SECONDS)) as db, db:
            db.execute("pragma secure_delete = on")
            yield db
