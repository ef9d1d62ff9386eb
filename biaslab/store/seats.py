"""Giving out seats, at a cost that does not grow with the number of people who went before.

A seat is held by someone who has finished, or who is under way and not idle. The first are counted
by the triggers of `schema_for_speed`, so only the second are read.
"""

import json
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from biaslab.core.participants import Seat
from biaslab.store.store import Store

ChooseArm = Callable[[Counter[str], int], str]
"""Gets the number of held seats in each arm, and how many people have ever been seated."""

_OWN_DRAW = ""
_ORDER_DRAW = "order"


@dataclass(frozen=True)
class Draws:
    """What is drawn for each participant of one link."""

    arm: ChooseArm
    order: ChooseArm | None = None
    """With several studies, it chooses an order, which is written as `order_as_text` does."""
    further_arms: Mapping[str, ChooseArm] = field(default_factory=dict)
    """By name, for each study but the first."""


class _UnderWay(NamedTuple):
    arm: str
    slot: int
    study_order: str | None
    further_seats: str | None


def order_as_text(names: Sequence[str]) -> str:
    return json.dumps(list(names), ensure_ascii=False)


def read_order(text: str | None) -> tuple[str, ...]:
    return tuple(json.loads(text)) if text else ()


def read_further_seats(text: str | None) -> dict[str, Seat]:
    if not text:
        return {}
    return {name: Seat(**seat) for name, seat in json.loads(text).items()}


def places_taken(store: Store, questionnaire: int, idle_seconds: float) -> int:
    query = """
        select
            (select total(finished) from arm_counts where questionnaire = ?1 and draw = ''),
            (
                select count(*)
                from participants indexed by under_way
                where questionnaire = ?1 and outcome = 'started' and active >= ?2
            )
    """
    [(finished, under_way)] = store.rows(query, questionnaire, time.time() - idle_seconds)
    return int(finished + under_way)


def take_seats(
    store: Store, questionnaire: int, participant: str, draws: Draws, idle_seconds: float
) -> None:
    """Seat a participant in each of the link's studies, unless they have been seated.

    Counting and seating are one transaction, so people who arrive together are balanced.
    """
    under_way_query = """
        select arm, slot, study_order, further_seats
        from participants indexed by under_way
        where questionnaire = ? and outcome = 'started' and active >= ? and arm is not null
    """
    statement = """
        update participants
        set arm = ?, slot = ?, study_order = ?, further_seats = ?
        where id = ? and arm is null
    """
    with store.writing():
        rows = store.rows(under_way_query, questionnaire, time.time() - idle_seconds)
        under_way = [_UnderWay(*row) for row in rows]
        own_seats = [Seat(person.arm, person.slot) for person in under_way]
        seat = _Draw(store, questionnaire, _OWN_DRAW).seat(draws.arm, own_seats)
        order = None
        further_seats = None
        if draws.order:
            orders = [person.study_order for person in under_way if person.study_order]
            order = _Draw(store, questionnaire, _ORDER_DRAW).arm(draws.order, orders)
            further_seats = _further_seats(store, questionnaire, draws, under_way)
        store.execute(statement, seat.arm, seat.slot, order, further_seats, participant)


def _further_seats(
    store: Store, questionnaire: int, draws: Draws, under_way: Sequence[_UnderWay]
) -> str:
    seats_of_each = [read_further_seats(person.further_seats) for person in under_way]
    chosen = {}
    for name, choose in draws.further_arms.items():
        held = [seats[name] for seats in seats_of_each if name in seats]
        chosen[name] = asdict(_Draw(store, questionnaire, f"study {name}").seat(choose, held))
    return json.dumps(chosen, ensure_ascii=False)


class _Draw(NamedTuple):
    store: Store
    questionnaire: int
    name: str

    def seat(self, choose: ChooseArm, under_way: Sequence[Seat]) -> Seat:
        """The first free slot of the arm that is chosen."""
        arm = self.arm(choose, [seat.arm for seat in under_way])
        return Seat(arm, self._free_slot(arm, {seat.slot for seat in under_way if seat.arm == arm}))

    def arm(self, choose: ChooseArm, arms_under_way: Sequence[str]) -> str:
        query = "select arm, seated, finished from arm_counts where questionnaire = ? and draw = ?"
        held = Counter(arms_under_way)
        ever_seated = 0
        for arm, seated, finished in self.store.rows(query, self.questionnaire, self.name):
            held[arm] += finished
            ever_seated += seated
        return choose(held, ever_seated)

    def _free_slot(self, arm: str, slots_under_way: set[int]) -> int:
        """One that a drop-out has left, or else a new one."""
        unfinished_query = """
            select slot
            from slot_counts indexed by unfinished_slots
            where questionnaire = ? and draw = ? and arm = ? and finished = 0
            order by slot
            limit ?
        """
        last_query = """
            select max(slot) from slot_counts where questionnaire = ? and draw = ? and arm = ?
        """
        of_arm = (self.questionnaire, self.name, arm)
        for (slot,) in self.store.rows(unfinished_query, *of_arm, len(slots_under_way) + 1):
            if slot not in slots_under_way:
                return int(slot)
        [(last_slot,)] = self.store.rows(last_query, *of_arm)
        return 0 if last_slot is None else int(last_slot) + 1
