"""Erasing a person, from the tables and from the bytes of the file."""

import json
from dataclasses import dataclass

from biaslab.core.participants import PERSON
from biaslab.errors import StoppedError
from biaslab.store.connection import WAIT_SECONDS
from biaslab.store.erasure_marks import add_mark, anonymous_id, mark_of_import
from biaslab.store.member_erasure import erase_member
from biaslab.store.store import Store
from biaslab.store.turns import delete_unused_requests

_SCRUB_WAIT_SECONDS = 3  # short, since everybody's writes wait while we wait for a reader

IMPORTED_PEOPLE = f"""
    select trials.participant, studies.name, casts.respondent
    from trials
    join casts on casts.id = trials.cast_id
    join studies on studies.id = casts.study
    where trials.participant is not null and casts.kind = 'human' and casts.respondent != '{PERSON}'
"""
"""SQL for the people who have trials, but no row among the participants."""


@dataclass(frozen=True)
class PersonMatch:
    """A person who is in the file."""

    id: str
    study: str
    respondent: str
    """The sample that they belong to. Two imported samples may use the same ids."""

    @property
    def took_questionnaire(self) -> bool:
        return self.respondent == PERSON

    @property
    def mark(self) -> str:
        """What a file keeps of their erasure."""
        if self.took_questionnaire:
            return anonymous_id(self.id)
        return mark_of_import(self.study, self.respondent, self.id)


def find(store: Store, name: str) -> list[PersonMatch]:
    """Everyone who has this id, completion code or recruiter's id."""
    query = f"""
        select participants.id, questionnaires.name, ?2
        from participants
        join questionnaires on questionnaires.id = participants.questionnaire
        where outcome != 'withdrawn'
            and number in (
                select number from participants where upper(id) = upper(?1)
                union select number from participants where upper(code) = upper(?1)
                union select number from participants where upper(recruiter_id) = upper(?1)
            )
        union
        {IMPORTED_PEOPLE} and trials.participant = ?1
    """
    return [PersonMatch(*row) for row in store.rows(query, name, PERSON)]


def erase(store: Store, who: PersonMatch) -> None:
    """Erase a person. Follow it with `scrub`, since deleted rows linger in the bytes of the file.

    A questionnaire keeps only that someone withdrew, with their channel, their seat and their
    number in the order of arrival. A mark stays too, by which a merge repeats the erasure.
    """
    with store.writing():
        delete_trials(store, _trials_of(store, who))
        store.execute("insert into scrubs_due default values")
        # An imported person may have the id of another, who took the questionnaire.
        if who.took_questionnaire:
            erase_member(store, who.id)
            store.execute("delete from pages where participant = ?", who.id)
            _anonymise(store, who.id)
        else:
            add_mark(store, who.mark)


def _trials_of(store: Store, person: PersonMatch) -> list[int]:
    """One link may have served a participant several studies. An imported id holds in one only."""
    query = """
        select trials.id
        from trials
        join casts on casts.id = trials.cast_id
        join studies on studies.id = casts.study
        where trials.participant = ?
            and (? or studies.name = ?)
            and ? in (select value from json_each(casts.roles))
    """
    in_any_study = person.took_questionnaire
    rows = store.rows(query, person.id, in_any_study, person.study, person.respondent)
    return [trial_id for (trial_id,) in rows]


def _anonymise(store: Store, participant: str) -> None:
    statement = """
        update participants
        set id = ?, outcome = 'withdrawn', source = '', details = '{}',
            recruiter_id = null, code = null, browser = '', last_browser = '',
            page = '', started = 0, active = 0, waited = 0
        where id = ?
    """
    store.execute(statement, anonymous_id(participant), participant)


def delete_trials(store: Store, trial_ids: list[int]) -> None:
    """Delete some of a participant's trials, with their observations and turns."""
    empty_trials(store, trial_ids)
    for trial_id in trial_ids:
        store.execute("delete from trials where id = ?", trial_id)


def empty_trials(store: Store, trial_ids: list[int]) -> None:
    """Delete the observations and turns of some of a participant's trials."""
    id_list = ", ".join(map(str, trial_ids))
    # A turn's key holds the participant, so no turn of theirs, a scorer's included, is shared.
    query = f"""
        select distinct turns.id, turns.request
        from turns
        join trial_turns on trial_turns.turn = turns.id
        where trial_turns.trial in ({id_list})
    """
    turns = store.rows(query)
    turn_ids = [turn_id for turn_id, _ in turns]
    request_ids = [request_id for _, request_id in turns]

    store.execute(f"delete from observations where trial in ({id_list})")
    store.execute(f"delete from trial_turns where trial in ({id_list})")
    delete_turns = "delete from turns where id in (select value from json_each(?))"
    store.execute(delete_turns, json.dumps(turn_ids))
    delete_unused_requests(store, request_ids)


def scrub(store: Store) -> bool:
    """Rewrite the file and empty its log, where erased rows linger. False if it must be retried."""
    [(last_due,)] = store.rows("select max(id) from scrubs_due")
    if last_due is None:
        return True
    try:
        store.execute("vacuum")
        _set_lock_wait(store, _SCRUB_WAIT_SECONDS)
        emptied = store.empty_the_log()
    except StoppedError:  # there is no room for the rewrite, or another program holds a lock
        return False
    finally:
        _set_lock_wait(store, WAIT_SECONDS)
    if not emptied:
        return False
    with store.writing():
        # Someone who was erased in the meantime still needs a scrub.
        store.execute("delete from scrubs_due where id <= ?", last_due)
    return True


def _set_lock_wait(store: Store, seconds: int) -> None:
    milliseconds = seconds * 1000
    store.execute(f"pragma busy_timeout = {milliseconds}")
