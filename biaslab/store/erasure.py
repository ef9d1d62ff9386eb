"""Erasing a person, from the tables and from the bytes of the file."""

import secrets
from dataclasses import dataclass

from biaslab.core.participants import PERSON
from biaslab.errors import StoppedError
from biaslab.store.connection import WAIT_SECONDS
from biaslab.store.store import Store

_SCRUB_WAIT_SECONDS = 3  # everybody's writes wait while we wait for a reader


@dataclass(frozen=True)
class Found:
    id: str
    study: str
    respondent: str
    """Two imported samples may use the same ids."""


def find(store: Store, name: str) -> list[Found]:
    """Everyone who has this id, completion code or recruiter's id."""
    query = """select participants.id, name, ?2 from participants
        join questionnaires on questionnaires.id = questionnaire
        where outcome != 'withdrawn'
        and upper(?1) in (upper(participants.id), upper(code), upper(recruiter_id))
        union select participant, name, respondent from trials join casts on casts.id = cast_id
        join studies on studies.id = casts.study where participant = ?1 and kind = 'human'"""
    return [Found(*row) for row in store.rows(query, name, PERSON)]


def erase(store: Store, who: Found) -> None:
    """All that stays is that someone in that arm withdrew. Follow it with `scrub`."""
    participant = who.id
    with store.writing():
        theirs = store.rows(
            """select trials.id from trials join casts on casts.id = cast_id
            join studies on studies.id = casts.study
            where participant = ? and name = ?
            and ? in (select value from json_each(casts.roles))""",
            *(participant, who.study, who.respondent),
        )
        drop_contents(store, [id_ for (id_,) in theirs])
        for (id_,) in theirs:
            store.rows("delete from trials where id = ?", id_)
        store.rows("delete from pages where participant = ?", participant)
        store.rows("insert into scrubs_due default values")
        store.rows(
            """update participants set id = ?, outcome = 'withdrawn', source = '', details = '{}',
                recruiter_id = null, code = null, browser = '', last_browser = '',
                page = '', started = 0, active = 0
            where id = ?""",
            *(f"withdrawn-{secrets.token_hex(6)}", participant),
        )


def drop_contents(store: Store, ids: list[int]) -> None:
    """The observations and turns of some of a participant's trials."""
    trials = ", ".join(map(str, ids))
    # A turn's key holds the participant, so no turn of theirs, a scorer's included, is shared.
    used = store.rows(
        f"""select distinct id, request from turns join trial_turns on turn = id
        where trial in ({trials})"""
    )
    for table in ("observations", "trial_turns"):
        store.rows(f"delete from {table} where trial in ({trials})")
    turns, requests = (str([row[column] for row in used]) for column in (0, 1))
    store.rows("delete from turns where id in (select value from json_each(?))", turns)
    store.rows(
        """delete from requests where id in (select value from json_each(?))
        and id not in (select request from turns)""",
        requests,
    )


def scrub(store: Store) -> bool:
    """Rewrite the file and empty its log, where erased rows linger. False if it must be retried."""
    [(due,)] = store.rows("select max(id) from scrubs_due")
    if due is None:
        return True
    try:
        store.rows("vacuum")
        store.rows(f"pragma busy_timeout = {_SCRUB_WAIT_SECONDS * 1000}")
        emptied = store.empty_the_log()
    except StoppedError:  # no room for the rewrite, or a lock
        return False
    finally:
        store.rows(f"pragma busy_timeout = {WAIT_SECONDS * 1000}")
    if not emptied:
        return False
    with store.writing():
        store.rows("delete from scrubs_due where id <= ?", due)
    return True
