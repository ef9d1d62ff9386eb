"""Assigning participants to arms, and the trials that each seat in an arm gets.

An arm is one combination of conditions and factor levels. A seat is a numbered slot in an arm.
The questionnaire's design says which conditions one person meets:

    between    one condition
    within     every condition, each with items of its own (a Latin square)
    repeated   every condition, each with the same items
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from biaslab.core.hashing import seeded
from biaslab.core.participants import Seat
from biaslab.core.questionnaire import default_items_each
from biaslab.core.trials import TrialId
from biaslab.errors import InputError
from biaslab.human_study.item_forms import one_of_each
from biaslab.human_study.workload import Workload
from biaslab.runtime.plan import Plan


@dataclass(frozen=True)
class Arm:
    conditions: tuple[str, ...]
    """In the order in which they are met. In the design `between` there is one."""
    factors: dict[str, str]

    @property
    def name(self) -> str:
        levels = [f"{factor}={level}" for factor, level in self.factors.items()]
        return ", ".join([" > ".join(self.conditions), *levels])


def balanced_sequences(conditions: Sequence[str]) -> list[tuple[str, ...]]:
    """Each condition takes each place, and follows each other, equally often (Williams, 1949).

    With n conditions, the first sequence has those at the indices 0, 1, -1, 2, -2 ... modulo n.
    Each further sequence adds 1 to every index. If n is odd, each is also used in reverse.
    """
    size = len(conditions)
    first_indices = []
    for place in range(size):
        if place % 2 == 1:
            first_indices.append((place + 1) // 2)
        else:
            first_indices.append(-(place // 2))
    sequences = []
    for shift in range(size):
        sequences.append(tuple(conditions[(index + shift) % size] for index in first_indices))
    if size % 2 == 1:
        sequences += [sequence[::-1] for sequence in sequences]
    return list(dict.fromkeys(sequences))  # a single condition is its own reverse


def least_held(arms: Sequence[str], held: Counter[str], *seed: object) -> str:
    """The arm with the fewest held seats. A draw from `seed` breaks ties."""
    shuffled_arms = seeded(*seed).sample(arms, len(arms))
    return min(shuffled_arms, key=lambda name: held[name])


@dataclass(frozen=True)
class Seating:
    plan: Plan
    workload: Workload = field(default_factory=Workload)

    def __post_init__(self) -> None:
        self._check_items()
        self._check_rubrics()
        if not self.arms:
            raise InputError(
                f"The participant would be asked nothing in {self.plan.study.name} "
                f"({', '.join(self.plan.conditions)}). Give them another role with --person, or "
                "choose other conditions. If only a real model's reply leads to their turn, set "
                "questionnaire.keep_all_arms."
            )

    @cached_property
    def arms(self) -> dict[str, Arm]:
        """Those in which people are seated, by name: each arm that has a turn for the person."""
        return {
            name: arm
            for name, arm in self.all_arms.items()
            if any(self.workload.asks_person(each, arm.factors) for each in arm.conditions)
        }

    @cached_property
    def all_arms(self) -> dict[str, Arm]:
        """By name. Factors always vary between participants, and those for models are left out."""
        study = self.plan.study
        orders: list[tuple[str, ...]]
        if self._design == "between":
            orders = [(condition,) for condition in self.plan.conditions]
        else:
            orders = balanced_sequences(self.plan.conditions)
        factors = [factor for factor in study.factors if factor not in study.model_factors]
        level_combinations = list(product(*(study.factors[factor] for factor in factors)))
        arms = {}
        for order in orders:
            for levels in level_combinations:
                arm = Arm(order, dict(zip(factors, levels, strict=True)))
                arms[arm.name] = arm
        return arms

    def choose_arm(self, held: Counter[str], ever_seated: int) -> str:
        """`ever_seated` counts drop-outs too, so it gives each arrival a new draw."""
        return least_held(list(self.arms), held, self.plan.study.seed, "arm", ever_seated)

    def choose_further_arm(self, held: Counter[str], ever_seated: int) -> str:
        """For a link's further study. Were the draws the same, so would everyone's arms be."""
        study = self.plan.study
        return least_held(list(self.arms), held, study.seed, "arm", study.name, ever_seated)

    def trials(self, participant: str, seat: Seat) -> list[TrialId]:
        """A person's trials, in the order in which they are shown."""
        study = self.plan.study
        # With one item, the order of its options is balanced over slots, as over a model's repeats.
        repeat = seat.slot if len(study.items) == 1 else 0
        return [
            TrialId(
                cast=self.plan.cast.key,
                seed=study.seed,
                item=item,
                condition=condition,
                factors=self.all_arms[seat.arm].factors,
                repeat=repeat,
                participant=participant,
            )
            for item, condition in self._items_and_conditions(seat)
        ]

    def _items_and_conditions(self, seat: Seat) -> list[tuple[str, str]]:
        """Each slot takes the next run of items from the pool, and shuffles it in its own way.

        So the slots of an arm go round the pool evenly, and equal slots of different arms get the
        same items if their conditions have the same pool.
        """
        conditions = self.all_arms[seat.arm].conditions
        count = self._items_per_person
        # The places within the run, in the order in which this slot shows them.
        offsets = seeded(self.plan.study.seed, "items", seat.slot).sample(range(count), count)
        pools = {condition: self._pool_of(condition, seat.slot) for condition in conditions}

        def item_at(offset: int, condition: str) -> str:
            pool = pools[condition]
            return pool[(seat.slot * count + offset) % len(pool)]

        pairs = []
        if self._design == "within":
            for place, offset in enumerate(offsets):
                condition = conditions[place % len(conditions)]
                pairs.append((item_at(offset, condition), condition))
        else:
            for condition in conditions:
                for offset in offsets:
                    pairs.append((item_at(offset, condition), condition))
        # A run that is longer than a condition's pool comes round to the same items again.
        return list(dict.fromkeys(pairs))

    def _pool_of(self, condition: str, slot: int) -> Sequence[str]:
        pool = self._item_pools[condition]
        if self.plan.study.questionnaire.one_item_per is None:
            return pool
        return one_of_each(self.plan.study, pool, slot)

    @cached_property
    def _design(self) -> str:
        """`within` needs an item for each condition. With fewer it becomes `repeated`."""
        study = self.plan.study
        design = study.questionnaire.design
        if design == "within" and len(study.items) < len(self.plan.conditions):
            return "repeated"
        return design

    @cached_property
    def _items_per_person(self) -> int:
        requested = self.plan.study.questionnaire.items
        if requested:
            return requested
        return default_items_each(self._design, self._largest_pool_size, len(self.plan.conditions))

    @cached_property
    def _item_pools(self) -> dict[str, list[str]]:
        """The ids of the items that can be shown in each condition."""
        conditions = self.plan.conditions
        if self._design == "within":
            # A Latin square needs items that can be shown in every condition.
            return dict.fromkeys(conditions, self._items_with(conditions))
        return {condition: self._items_with([condition]) for condition in conditions}

    def _items_with(self, conditions: Sequence[str]) -> list[str]:
        study = self.plan.study
        item_ids = []
        for item in study.items:
            if all(study.applies(item, condition) for condition in conditions):
                item_ids.append(item.id)
        return item_ids

    @cached_property
    def _largest_pool_size(self) -> int:
        return max(len(self._pool_of(condition, slot=0)) for condition in self._item_pools)

    def _check_items(self) -> None:
        study = self.plan.study
        without_items = [condition for condition, pool in self._item_pools.items() if not pool]
        if without_items:
            raise InputError(
                f"No item of {study.name} can be shown in '{without_items[0]}' with this design. "
                "Raise n, or choose other conditions."
            )
        if self._items_per_person > self._largest_pool_size:
            advice = "Lower it."
            if study.questionnaire.one_item_per:
                advice = "Lower it, or set questionnaire.one_item_per to null."
            raise InputError(
                f"questionnaire.items is {self._items_per_person}, but {study.name} has only "
                f"{self._largest_pool_size} to show. {advice}"
            )
        condition_count = len(self.plan.conditions)
        if self._design == "within" and self._items_per_person % condition_count != 0:
            raise InputError(
                f"With design `within`, questionnaire.items must be a multiple of the "
                f"{condition_count} conditions. `repeated` shows each item in all of them."
            )

    def _check_rubrics(self) -> None:
        """A rubric that compares with another condition needs each person to answer in both."""
        study = self.plan.study
        compared_with = {rubric.beside for rubric in study.rubrics.values() if rubric.beside}
        if not compared_with:
            return
        if self._design != "repeated" or not compared_with <= set(self.plan.conditions):
            raise InputError(
                f"{study.name} compares one respondent's answers to one item. Set "
                f"questionnaire.design to `repeated`, with '{min(compared_with)}' as a condition."
            )
