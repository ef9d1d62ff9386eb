"""Asking a model again when it has refused its part in a participant's trial."""

from biaslab.core.hashing import digest
from biaslab.store.store import Store


def set_refusal_aside(store: Store, turn: str, *, most: int) -> bool:
    """Keep a turn under another key and step, so that the next play of its trial asks anew.

    Returns False, and changes nothing, if that has been done `most` times for this turn.
    """
    statement = """
        update turns
        set key = ?, step = step || ?
        where key = ? and status != 'answered'
    """
    with store.writing():
        for number in range(1, most + 1):
            new_key = digest("refusal", turn, number)
            if not store.exists("select 1 from turns where key = ?", new_key):
                store.execute(statement, new_key, f"/refusal-{number}", turn)
                return True
    return False
