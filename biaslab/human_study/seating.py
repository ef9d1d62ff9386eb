"""Arms, and the trials that each seat in an arm gets."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, product

from biaslab.core.hashing import seeded
from biaslab.core.participants import Seat
from biaslab.core.trials import TrialId
from biaslab.errors import InputError
from biaslab.runtime.plan import Plan

DEFAULT_ITEMS = 10


@dataclass(frozen=True)
class Arm:
    conditions: tuple[str, ...]
    """In the order in which they are met. Between participants, there is one."""
    factors: dict[str, str]

    @property
    def name(self) -> str:
        levels = (f"{name}={level}" for name, level in self.factors.items())
        return ", ".join([" > ".join(self.conditions), *levels])


def balanced_sequences(conditions: Sequence[str]) -> list[tuple[str, ...]]:
    """Each condition takes each place, and follows each other, equally often (Williams, 1949)."""
    size = len(conditions)
    first = [(place + 1) // 2 if place % 2 else -(place // 2) for place in range(size)]
    rows = [tuple(conditions[(at + shift) % size] for at in first) for shift in range(size)]
    return list(dict.fromkeys(rows + [row[::-1] for row in rows if size % 2]))


@dataclass(frozen=True)
class Seating:
    plan: Plan

    def __post_init__(self) -> None:
        study, conditions = self.plan.study, self.plan.conditions
        for condition, pool in self._pools.items():
            if not pool:
                raise InputError(
                    f"No item of {study.name} can be shown in '{condition}' with this design. "
                    "Raise n, or choose other conditions."
                )
        if self._items_each > self._most_items:
            raise InputError(
                f"questionnaire.items is {self._items_each}, but {study.name} has only "
                f"{self._most_items} to show. Lower it."
            )
        if self._design == "within" and self._items_each % len(conditions):
            raise InputError(
                f"With design `within`, questionnaire.items must be a multiple of the "
                f"{len(conditions)} conditions. `repeated` shows each item in all of them."
            )
        besides = {rubric.beside for rubric in study.rubrics.values() if rubric.beside}
        if besides and (self._design != "repeated" or not besides <= set(conditions)):
            raise InputError(
                f"{study.name} compares one respondent's answers to one item. "
                f"Set questionnaire.design to `repeated`, with '{min(besides)}' as a condition."
            )

    @cached_property
    def arms(self) -> dict[str, Arm]:
        """Factors always go between participants. Those for models mean nothing for people."""
        conditions, between = self.plan.conditions, self._design == "between"
        orders = [(name,) for name in conditions] if between else balanced_sequences(conditions)
        factors = {
            f: v
            for f, v in self.plan.study.factors.items()
            if f not in self.plan.study.model_factors
        }
        arms = (
            Arm(order, dict(zip(factors, levels, strict=True)))
            for order, levels in product(orders, product(*factors.values()))
        )
        return {arm.name: arm for arm in arms}

    def choose(self, held: Sequence[Seat], ever: Counter[str]) -> Seat:
        """The first free slot of the least-filled arm. A draw breaks ties."""
        filled = Counter(seat.arm for seat in held)
        draw = seeded(self.plan.study.seed, "arm", ever.total())
        arm = min(draw.sample(list(self.arms), len(self.arms)), key=filled.__getitem__)
        taken = {seat.slot for seat in held if seat.arm == arm}
        return Seat(arm, next(slot for slot in count() if slot not in taken))

    def trials(self, participant: str, seat: Seat) -> list[TrialId]:
        study, arm, each = self.plan.study, self.arms[seat.arm], self._items_each
        places = seeded(study.seed, "items", seat.slot).sample(range(each), each)
        if self._design == "within":
            shown = [(at, arm.conditions[n % len(arm.conditions)]) for n, at in enumerate(places)]
        else:
            shown = [(at, condition) for condition in arm.conditions for at in places]
        met = dict.fromkeys(
            (self._pools[c][(seat.slot * each + at) % len(self._pools[c])], c) for at, c in shown
        )
        # With one item, the order of its options is balanced over slots, as over a model's repeats.
        repeat = seat.slot if len(study.items) == 1 else 0
        return [
            TrialId(
                self.plan.cast.key, study.seed, item, condition, arm.factors, repeat, participant
            )
            for item, condition in met
        ]

    @cached_property
    def _design(self) -> str:
        study = self.plan.study
        too_few = len(study.items) < len(self.plan.conditions)
        design = study.questionnaire.design
        return "repeated" if design == "within" and too_few else design

    @cached_property
    def _items_each(self) -> int:
        study, conditions = self.plan.study, len(self.plan.conditions)
        most = min(self._most_items, DEFAULT_ITEMS)
        default = {
            "between": most,
            "within": max(conditions, most - most % conditions),
            "repeated": min(most, max(1, DEFAULT_ITEMS // conditions)),
        }
        return study.questionnaire.items or default[self._design]

    @cached_property
    def _pools(self) -> dict[str, list[str]]:
        study = self.plan.study
        conditions, within = self.plan.conditions, self._design == "within"
        return {
            condition: [
                item.id
                for item in study.items
                # A Latin square needs items that can be shown in every condition.
                if all(
                    study.applies(item, each) for each in (conditions if within else [condition])
                )
            ]
            for condition in conditions
        }

    @cached_property
    def _most_items(self) -> int:
        return max(map(len, self._pools.values()))
