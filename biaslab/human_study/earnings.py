"""How many points each participant has earned.

Nothing is recorded for this. It is added up from the observations, which a trial has only once,
however often it is replayed or merged.
"""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal

from biaslab.core.group_keys import PAYOFF
from biaslab.core.live_groups import LASTING, MISSED_TAG, PERSON_TAG, PLAYER_TAG, STAND_IN_TAG
from biaslab.core.members import part_of
from biaslab.core.participants import PERSON
from biaslab.core.study import Study
from biaslab.store import reads
from biaslab.store.earnings import StoredPay, stored_pay
from biaslab.store.store import Store


@dataclass
class Earnings:
    points: dict[str, Decimal] = field(default_factory=dict)
    """By participant id."""
    unknown: Counter[str] = field(default_factory=Counter)
    """By participant id, how many of their payments could not be worked out."""
    studies: set[str] = field(default_factory=set)
    """The names of the studies in which anyone was paid."""


def earnings(store: Store, only_study: str | None) -> Earnings:
    studies = reads.studies(store)
    earned = Earnings()
    for pay in stored_pay(store):
        if only_study in (None, pay.study):
            _add(earned, pay, studies[pay.study, pay.version])
    return earned


def earnings_in_group(store: Store, study: Study, group_id: str) -> Earnings:
    earned = Earnings()
    for pay in stored_pay(store, group_id):
        _add(earned, pay, study)
    return earned


def _add(earned: Earnings, pay: StoredPay, study: Study) -> None:
    person = _payee(pay)
    if person is None or pay.measure not in _measures_that_count(study):
        return
    earned.studies.add(pay.study)
    earned.points.setdefault(person, Decimal(0))
    # A step may pay every seat, but a round after someone left or was cut short is not theirs.
    if pay.measure != PAYOFF and pay.tags.get(MISSED_TAG) in LASTING:
        return
    if pay.status == "answered" and isinstance(pay.value, int | float):
        earned.points[person] += Decimal(str(pay.value))
    else:
        earned.unknown[person] += 1


def _measures_that_count(study: Study) -> set[str]:
    """A group's `payoff` repeats its steps' pay, and is missing if any part of that is."""
    if study.group:
        of_steps = {f"{step.name}/pay" for step in study.group.steps if step.pay}
        if of_steps:
            return of_steps
    return {PAYOFF}


def _payee(pay: StoredPay) -> str | None:
    """The participant's id, or None if a model earned it."""
    if pay.is_live:
        return None if STAND_IN_TAG in pay.tags else pay.tags.get(PERSON_TAG)
    if PLAYER_TAG in pay.tags:
        is_the_persons = pay.tags[PLAYER_TAG] == PERSON
    elif player := _player_of(pay.tags.get("role", ""), pay.cast):
        is_the_persons = player == PERSON
    else:
        is_the_persons = pay.kind == "human"  # a value that names no role is the subject's
    return pay.participant if is_the_persons else None


def _player_of(role: str, cast: dict[str, str]) -> str | None:
    return cast.get(role) or cast.get(part_of(role))
