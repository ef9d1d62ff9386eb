"""The pay of a live trial that is still at play. Once it ends, its observations have the pay."""

from collections.abc import Mapping
from typing import NamedTuple

from biaslab.core.answers import Answer
from biaslab.core.trials import TrialId
from biaslab.store.store import Store

_TRIAL = "(select id from trials where key = ?)"


class Payment(NamedTuple):
    step: str
    round: int
    role: str
    pay: Answer


def add(store: Store, trial: TrialId, step: str, round: int, pay: Mapping[str, Answer]) -> None:
    """`pay` is by role."""
    statement = f"insert or ignore into payments values ({_TRIAL}, ?, ?, ?, ?, ?)"
    with store.writing():
        for role, answer in pay.items():
            store.execute(statement, trial.key, step, round, role, answer.status, answer.value)


def of_trial(store: Store, trial: TrialId) -> list[Payment]:
    query = f"""
        select step, round, role, status, amount from payments where trial = {_TRIAL} order by rowid
    """
    return [
        Payment(step, round, role, Answer(status=status, value=amount))
        for step, round, role, status, amount in store.rows(query, trial.key)
    ]


def delete(store: Store, trial: TrialId) -> None:
    with store.writing():
        store.execute(f"delete from payments where trial = {_TRIAL}", trial.key)
