"""Erasing a person, from the tables and from the bytes of the file."""

import secrets

from biaslab.errors import StoppedError
from biaslab.store.connection import WAIT_SECONDS
from biaslab.store.store import Store

_SCRUB_WAIT_SECONDS = 3  # everybody's writes wait while we wait for a reader


def find(store: Store, name: str) -> list[tuple[str, str]]:
    """The id and study of everyone who has this id, completion code or recruiter's id."""
    query = """select participants.id, name from participants
        join questionnaires on questionnaires.id = questionnaire
        where outcome != 'withdrawn'
        and upper(?1) in (upper(participants.id), upper(code), upper(recruiter_id))"""
    return store.rows(query, name)


def erase(store: Store, participant: str) -> None:
    """All that stays is that someone in that arm withdrew. Follow it with `scrub`."""
    trials = "select id from trials where participant = ?"
    with store.writing():
        # A turn's key holds the participant, so no turn of theirs, a scorer's included, is shared.
        used = store.rows(
            f"""select distinct id, request from turns join trial_turns on turn = id
            where trial in ({trials})""",
            participant,
        )
        for table in ("observations", "trial_turns"):
            store.rows(f"delete from {table} where trial in ({trials})", participant)
        turns, requests = (str([row[column] for row in used]) for column in (0, 1))
        store.rows("delete from turns where id in (select value from json_each(?))", turns)
        store.rows(
            """delete from requests where id in (select value from json_each(?))
            and id not in (select request from turns)""",
            requests,
        )
        for table in ("trials", "pages"):
            store.rows(f"delete from {table} where participant = ?", participant)
        store.rows(
            """update participants set id = ?, outcome = 'withdrawn', source = '', details = '{}',
                recruiter_id = null, code = null, browser = '', page = '', started = 0, active = 0,
                scrubbed = false
            where id = ?""",
            *(f"withdrawn-{secrets.token_hex(6)}", participant),
        )


def unscrubbed(store: Store) -> list[str]:
    return [id_ for (id_,) in store.rows("select id from participants where not scrubbed")]


def scrub(store: Store) -> bool:
    """Rewrite the file and empty its log, where erased rows linger. False if it must be retried."""
    if not (due := unscrubbed(store)):
        return True
    try:
        store.rows("vacuum")
        store.rows(f"pragma busy_timeout = {_SCRUB_WAIT_SECONDS * 1000}")
        [(blocked, _, _)] = store.rows("pragma wal_checkpoint(truncate)")
    except StoppedError:  # no room for the rewrite, or a lock
        return False
    finally:
        store.rows(f"pragma busy_timeout = {WAIT_SECONDS * 1000}")
    if blocked:
        return False
    with store.writing():
        for id_ in due:
            store.rows("update participants set scrubbed = true where id = ?", id_)
    return True
