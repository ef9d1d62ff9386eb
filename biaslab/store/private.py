"""The private file beside a results file: what must not be shared with the results.

It holds the server's secret, the recruiters' completion codes and links, and lottery contacts.
It knows a participant only by a ticket, which is a hash of their id keyed with the secret.
"""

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

from biaslab.store.connection import WAIT_SECONDS, explaining_failures, write_error
from biaslab.store.permissions import OWNER_ONLY, restrict_to_owner

# There is no row id and no time, either of which would tell whose answers an entry belongs to.
_SCHEMA = """
create table if not exists settings (name text primary key, value text not null) without rowid;
create table if not exists entries (
    ticket text primary key, study text not null, contact text not null
) without rowid;
create table if not exists erased (ticket text primary key) without rowid;
"""
_SECRET_BYTES = 32
_KEY_DIGITS = 32


@dataclass(frozen=True)
class PrivateFile:
    """The private file that belongs to the results file `results`."""

    results: Path

    @property
    def path(self) -> Path:
        return Path(f"{self.results}.private")

    def create(self) -> bool:
        """Make the file and its secret, unless they exist, and let only the owner read it.

        Returns False if the drive would not keep others from reading it.
        """
        try:
            descriptor = os.open(self.path, os.O_CREAT | os.O_WRONLY, OWNER_ONLY)
            os.close(descriptor)
            is_restricted = restrict_to_owner(self.path)  # a restored copy may be more open
        except OSError as error:
            raise write_error(error, f"Cannot write {self.path}: {error.strerror}.") from None
        with self._open() as db:
            db.executescript(_SCHEMA)
            secret = json.dumps(secrets.token_hex(_SECRET_BYTES))
            db.execute("insert or ignore into settings values ('secret', ?)", (secret,))
        return is_restricted

    def key(self, purpose: str) -> str:
        """A secret for one purpose, which tells nothing of the others."""
        keyed_hash = hmac.new(self._secret, purpose.encode(), "sha256")
        return keyed_hash.hexdigest()[:_KEY_DIGITS]

    def setting(self, name: str) -> Any:
        """The value that `keep` stored under this name, or None."""
        with self._open() as db:
            row = db.execute("select value from settings where name = ?", (name,)).fetchone()
        if row is None:
            return None
        (value,) = row
        return json.loads(value)

    def keep(self, name: str, value: object) -> None:
        """Store a setting, in the place of any earlier one."""
        with self._open() as db:
            db.execute("insert or replace into settings values (?, ?)", (name, json.dumps(value)))

    def enter(self, study: str, participant: str, contact: str) -> None:
        """Enter a participant in a study's lottery. A second entry is ignored."""
        ticket = self._ticket(participant)
        with self._open() as db:
            db.execute("insert or ignore into entries values (?, ?, ?)", (ticket, study, contact))
            db.commit()
            db.execute("vacuum")  # or the bytes would lie in the order of entry

    def has_entered(self, participant: str) -> bool:
        return self._has_ticket_in("entries", participant)

    def contacts(self, participants: Iterable[str]) -> dict[str, list[str]]:
        """These people's lottery contacts, by study.

        Other entries, such as those of a pilot whose results were deleted, are left out.
        """
        if not self.path.exists():
            return {}
        tickets = {self._ticket(participant) for participant in participants}
        contacts: dict[str, list[str]] = {}
        with self._open() as db:
            for ticket, study, contact in db.execute("select ticket, study, contact from entries"):
                if ticket in tickets:
                    contacts.setdefault(study, []).append(contact)
        return contacts

    def erase(self, participant: str) -> None:
        """Delete a participant's lottery entry.

        Their ticket stays on record, or withdrawing would be a way to take the study again.
        """
        if not self.path.exists():
            return
        ticket = self._ticket(participant)
        self._delete_entries("ticket", ticket)
        with self._open() as db:
            db.execute("insert or ignore into erased values (?)", (ticket,))

    def was_erased(self, participant: str) -> bool:
        return self._has_ticket_in("erased", participant)

    def forget_lottery(self, study: str) -> None:
        self._delete_entries("study", study)

    def _has_ticket_in(self, table: str, participant: str) -> bool:
        ticket = self._ticket(participant)
        with self._open() as db:
            row = db.execute(f"select 1 from {table} where ticket = ?", (ticket,)).fetchone()
        return row is not None

    def _delete_entries(self, column: str, value: str) -> None:
        with self._open() as db:
            deleted = db.execute(f"delete from entries where {column} = ?", (value,)).rowcount
            if deleted:
                db.commit()
                db.execute("vacuum")

    @cached_property
    def _secret(self) -> bytes:
        return bytes.fromhex(self.setting("secret"))

    def _ticket(self, participant: str) -> str:
        return self.key(f"ticket/{participant}")

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        """A connection that commits and closes at the end, and overwrites what it deletes."""
        with (
            explaining_failures(self.path),
            closing(sqlite3.connect(self.path, timeout=WAIT_SECONDS)) as db,
            db,
        ):
            db.execute("pragma secure_delete = on")
            yield db
