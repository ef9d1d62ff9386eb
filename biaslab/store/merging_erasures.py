"""Carrying erasures through a merge: whoever is erased in one file is left out of the result."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from biaslab.core.participants import PERSON
from biaslab.store import erasure
from biaslab.store.database import Database
from biaslab.store.erasure import PersonMatch
from biaslab.store.erasure_marks import marks_in
from biaslab.store.store import Store


def erased_elsewhere(store: Store, elsewhere: Store) -> list[PersonMatch]:
    """The people in `store` who have been erased from the other file."""
    marks = marks_in(elsewhere)
    if not marks:
        return []
    query = f"""
        select participants.id, questionnaires.name, ?
        from participants
        join questionnaires on questionnaires.id = participants.questionnaire
        where outcome != 'withdrawn'
        union
        {erasure.IMPORTED_PEOPLE}
    """
    people = [PersonMatch(*row) for row in store.rows(query, PERSON)]
    return [person for person in people if person.mark in marks]


@contextmanager
def without(source: Store, people: list[PersonMatch]) -> Iterator[Store]:
    """The source as it would be had these people been erased from it. It is left as it is."""
    if not people:
        yield source
        return
    # SQLite deletes a database with no name when that is closed.
    with closing(sqlite3.connect("")) as connection:
        source.db.conn.backup(connection)
        copy = Store(Database(connection), source.path)
        copy.execute("pragma foreign_keys = on")
        for person in people:
            erasure.erase(copy, person)
        yield copy
