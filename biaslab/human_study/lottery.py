"""The contact details that participants leave for a lottery, and drawing the winners."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from biaslab.core.hashing import seeded
from biaslab.errors import InputError, unknown
from biaslab.loading.files import user_path
from biaslab.report import roster
from biaslab.store.private import PrivateFile
from biaslab.store.store import Store

_EMAIL_ADDRESS = re.compile(r"[^@\s]@[^@\s]+\.[^@\s.]{2}")
_PHONE_NUMBER = re.compile(r"\d(?:[\s()./-]*\d){5}")  # six digits or more


@dataclass(frozen=True)
class Draw:
    study: str
    entries: int
    winners: list[str]


def is_a_contact(entry: str) -> bool:
    """Whether it holds an email address or a phone number, with or without words around it."""
    entry = unicodedata.normalize("NFKC", entry)  # a Chinese keyboard gives a full-width @
    return bool(_EMAIL_ADDRESS.search(entry) or _PHONE_NUMBER.search(entry))


def draw_lottery(
    db: str | Path, *, study: str | None, seed: int, winners: int, forget: bool
) -> Draw:
    """`forget` erases the study's contact details once the winners are drawn."""
    private = PrivateFile(user_path(db))
    with Store.reading(private.results) as store:
        # Everyone has a key in `exclusions`, so being excluded costs nobody their chance.
        participant_ids = roster.exclusions(roster.standings_by_study(store))
        contacts_by_study = private.contacts(participant_ids)
    if not contacts_by_study:
        raise InputError(f"There are no lottery entries for {db}. They are kept in {private.path}.")
    study = _chosen_study(study, list(contacts_by_study))
    entries = _distinct_entries(contacts_by_study[study])
    if not 1 <= winners <= len(entries):
        raise InputError(f"Draw from 1 to {len(entries)} winners: that is how many entered.")
    # All entries are put in order, so that drawing more winners extends the same list.
    order = seeded("lottery", seed).sample(sorted(entries), len(entries))
    if forget:
        private.forget_lottery(study)
    return Draw(study, len(entries), [entries[key] for key in order[:winners]])


def _chosen_study(requested: str | None, studies: list[str]) -> str:
    if requested is None and len(studies) > 1:
        raise InputError(f"Name one with --study: {', '.join(sorted(studies))}.")
    if not requested:
        return studies[0]
    if requested not in studies:
        raise unknown("lottery", requested, studies)
    return requested


def _distinct_entries(contacts: list[str]) -> dict[str, str]:
    """One spelling of each contact, under a key that ignores case and spaces."""
    entries = {}
    for contact in sorted(contacts):
        key = "".join(contact.casefold().split())
        entries[key] = contact
    return entries
