"""What a file keeps of an erasure, so that a merge can repeat it in a copy that has the person.

A mark is a one-way hash of the person's id, and of nothing that they answered. It can be matched
only by someone who has that id already.
"""

from biaslab.core.hashing import digest
from biaslab.store.store import Store

_ANONYMOUS_ID_LENGTH = 16


def anonymous_id(participant: str) -> str:
    """The id of the row that is left of a questionnaire's participant. It is also their mark.

    It is the same in every copy of the file, so a withdrawal is counted once however they merge.
    """
    return f"withdrawn-{digest('withdrawn', participant)[:_ANONYMOUS_ID_LENGTH]}"


def mark_of_import(study: str, sample: str, participant: str) -> str:
    """The mark of an imported person, who has no row among the participants."""
    return digest("erased", study, sample, participant)


def add_mark(store: Store, mark: str) -> None:
    store.execute("insert or ignore into erased_imports values (?)", mark)


def marks_in(store: Store) -> set[str]:
    query = """
        select id from participants where outcome = 'withdrawn'
        union all
        select mark from erased_imports
    """
    return {mark for (mark,) in store.rows(query)}
