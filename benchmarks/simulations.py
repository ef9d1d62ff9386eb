"""Simulated experiments with a known effect, for measuring how often intervals cover it.

Each is a first condition against a second. Items differ in their level and in their effect, and so
do participants. The truth is the mean effect over all items and people that might have been drawn.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import expit

ITEMS = (5, 10, 30, 221)


@dataclass(frozen=True)
class Outcome:
    """How a latent number becomes an answer, as the estimator gets it."""

    answer: Callable[[np.ndarray, np.random.Generator], np.ndarray]
    level: float = 0
    limits: tuple[float, float] | None = None
    binary: bool = False


def _coin(latent, rng):
    return (rng.random(latent.shape) < expit(latent)).astype(float)


def _scale(latent, rng):
    return np.clip(np.rint(5 + 1.2 * latent + rng.normal(0, 1.5, latent.shape)), 1, 9)


def _log_amount(latent, rng):
    return latent + 0.5 * rng.standard_t(5, latent.shape)


OUTCOMES = {
    "rate": Outcome(_coin, 0, (0, 1), True),
    "rate near ceiling": Outcome(_coin, 4, (0, 1), True),
    "scale": Outcome(_scale, 0, (1, 9)),
    "logged amount": Outcome(_log_amount),
    "raw amount": Outcome(
        lambda latent, rng: np.exp(1.5 * latent + rng.normal(0, 0.5, latent.shape))
    ),
}
EFFECT, ITEM_LEVEL, ITEM_EFFECT, PERSON_LEVEL, PERSON_EFFECT = 0.5, 0.8, 0.5, 0.6, 0.3


@dataclass(frozen=True)
class Cell:
    outcome: str
    items: int
    repeats: int = 1
    """For a model. Up to a third are missing at random, so that cells are unequal."""
    people: int = 0
    design: str = "between"
    each: int = 0
    """The items that one person sees. 0 is all."""

    @property
    def hard(self) -> bool:
        return self.outcome in ("rate near ceiling", "raw amount")

    @property
    def single(self) -> bool:
        """One yes-or-no answer for each unit and condition."""
        lone = self.items == 1 if self.people else self.repeats == 1
        return OUTCOMES[self.outcome].binary and lone


CELLS = [
    *(Cell(outcome, items, 20) for outcome in OUTCOMES for items in ITEMS),
    *(Cell("rate", items) for items in ITEMS),
    *(
        Cell(outcome, items, people=people, design=design, each=each)
        for outcome in ("rate", "scale", "logged amount")
        for items, people, design, each in (
            (5, 40, "between", 0),
            (10, 20, "within", 0),
            (30, 12, "between", 0),
            (30, 60, "repeated", 5),
            (221, 100, "between", 10),
            (50, 300, "between", 1),
            (1, 40, "between", 0),
        )
    ),
]


def draw(cell: Cell, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    """The answers, and each one's condition (0 or 1), item and participant (-1 for a model)."""
    condition, item, person = _people(cell, rng) if cell.people else _model(cell, rng)
    # With one item, the inference is about that item alone.
    spread = (ITEM_LEVEL, ITEM_EFFECT) if cell.items > 1 else (0, 0)
    level, effect = (rng.normal(0, sd, cell.items)[item] for sd in spread)
    if cell.people:
        level = level + rng.normal(0, PERSON_LEVEL, cell.people)[person]
        effect = effect + rng.normal(0, PERSON_EFFECT, cell.people)[person]
    outcome = OUTCOMES[cell.outcome]
    latent = outcome.level + level + (0.5 - condition) * (EFFECT + effect)
    return outcome.answer(latent, rng), condition, item, person


def _model(cell: Cell, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    counts = rng.integers(cell.repeats - cell.repeats // 3, cell.repeats + 1, 2 * cell.items)
    place = np.repeat(np.arange(2 * cell.items), counts)
    return place % 2, place // 2, np.full(len(place), -1)


def _people(cell: Cell, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    """Seated as the questionnaire seats them. One answer in twenty is missing."""
    each = cell.each or cell.items
    person, place = np.divmod(np.arange(cell.people * each), each)
    item = (person // 2 * each + place) % cell.items
    condition = (person + place * (cell.design == "within")) % 2
    if cell.design == "repeated":
        person, item = np.tile(person, 2), np.tile(item, 2)
        condition = np.concatenate([condition, 1 - condition])
    kept = rng.random(len(person)) > 0.05
    return condition[kept], item[kept], person[kept]


@cache
def truth(outcome_name: str, several_items: bool, people: bool) -> float:
    """By brute force, from 8 million latent pairs that share their noise."""
    outcome = OUTCOMES[outcome_name]
    rng, means = np.random.default_rng(0), []
    for batch in range(8):
        level, effect = (
            rng.normal(0, np.hypot(of_item * several_items, of_person * people), 1_000_000)
            for of_item, of_person in ((ITEM_LEVEL, PERSON_LEVEL), (ITEM_EFFECT, PERSON_EFFECT))
        )
        first, second = (
            outcome.answer(
                outcome.level + level + side * (EFFECT + effect), np.random.default_rng(batch + 1)
            ).mean()
            for side in (0.5, -0.5)
        )
        means.append(first - second)
    return float(np.mean(means))
