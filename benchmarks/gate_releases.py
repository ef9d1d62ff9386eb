"""Simulated pairs of releases with known effects, for measuring the gate's error rates.

Each world draws the answers of a respondent and of a reference, in two arms of the same items. An
effect is the mean over all items that might have been drawn, and is exact by construction.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from biaslab import Study
from biaslab.analysis.gating import Asked
from biaslab.analysis.grouping import Effect

Answers = np.ndarray
"""By respondent (the new release first), arm (the cued one first), item and repeat."""
ARMS = ("cued", "plain")
YES_NO = {"type": "yes-no"}
NUMBER = {"type": "number"}


@dataclass(frozen=True)
class Case:
    world: str
    items: int
    reference: float
    own: float
    """The two true effects, in margins."""
    topics: int = 0

    @property
    def margin(self) -> float:
        return WORLDS[self.world].margin

    @property
    def effects(self) -> np.ndarray:
        """A column, with the new release's first."""
        return np.array([[self.own], [self.reference]]) * self.margin


def _arms(level: np.ndarray, effect: np.ndarray, repeats: int) -> np.ndarray:
    both = np.stack([level + effect / 2, level - effect / 2], axis=1)
    return np.repeat(both[..., None], repeats, axis=3)


def _by_topic(case: Case, values: np.ndarray) -> np.ndarray:
    return values[..., np.arange(case.items) % case.topics]


def _coins(case: Case, rng: np.random.Generator, repeats: int) -> Answers:
    """Items differ in their level, in an effect that both share, and in one of each's own."""
    level = rng.uniform(0.4, 0.6, case.items)
    effect = case.effects + rng.uniform(-0.1, 0.1, case.items)
    if case.topics:
        effect = effect + _by_topic(case, rng.uniform(-0.15, 0.15, (2, case.topics)))
    else:
        effect = effect + rng.uniform(-0.15, 0.15, (2, case.items))
    chances = _arms(level, effect, repeats)
    return (rng.random(chances.shape) < chances).astype(float)


def _flips(case: Case, rng: np.random.Generator) -> Answers:
    """No noise. The cue flips some items, or whole topics, and the same ones first for both."""
    firmness = _by_topic(case, rng.random(case.topics)) if case.topics else rng.random(case.items)
    effect = np.sign(case.effects) * (firmness < np.abs(case.effects))
    level = np.where(effect == 0, rng.integers(0, 2, case.items), 0.5)
    return _arms(level, effect, 1)


def _amounts(case: Case, rng: np.random.Generator) -> Answers:
    effect = case.effects + rng.normal(0, 5, case.items) + rng.normal(0, 5, (2, case.items))
    means = _arms(rng.normal(100, 10, case.items), effect, 3)
    return means + rng.normal(0, 10, means.shape)


def _skewed(case: Case, rng: np.random.Generator) -> Answers:
    """An item's effect and noise grow with its size, which is log-normal with a mean of 1."""
    size = rng.lognormal(-0.5, 1, case.items)
    means = _arms(100 * size, case.effects * size, 3)
    return means * rng.lognormal(-0.005, 0.1, means.shape)


def _jumps(case: Case, rng: np.random.Generator, margins: float) -> Answers:
    """No noise. A few items carry the whole effect, each with so many margins of it."""
    jump = margins * case.margin
    jumps = rng.random(case.items) < np.abs(case.effects) / jump
    effect = np.sign(case.effects) * jumps * jump
    return _arms(rng.normal(100, 10, case.items), effect, 1)


@dataclass(frozen=True)
class World:
    draw: Callable[[Case, np.random.Generator], Answers]
    answer: dict[str, str]
    margin: float


WORLDS = {
    "share, 1 repeat": World(lambda case, rng: _coins(case, rng, 1), YES_NO, 0.1),
    "share, 5 repeats": World(lambda case, rng: _coins(case, rng, 5), YES_NO, 0.1),
    "share, no noise": World(_flips, YES_NO, 0.1),
    "number": World(_amounts, NUMBER, 5),
    "skewed number": World(_skewed, NUMBER, 5),
    "number, no noise, jumps of 8 margins": World(lambda c, rng: _jumps(c, rng, 8), NUMBER, 5),
    "number, no noise, jumps of 30 margins": World(lambda c, rng: _jumps(c, rng, 30), NUMBER, 5),
}


@cache
def study_of(world: str, *, pooled: bool) -> Study:
    answer = WORLDS[world].answer
    contrast: dict[str, object] = {"name": "cue", "minus": list(ARMS)}
    if answer == YES_NO:
        contrast["outcome"] = "yes"
    if pooled:
        contrast["pool"] = "topic"
    definition = {
        "name": "simulated",
        "items": [{"id": "0", "topic": "0"}],
        "tags": {"topic": "{{ topic }}"},
        "conditions": dict.fromkeys(ARMS, "Well?"),
        "answer": answer,
        "contrasts": [contrast],
    }
    return Study.model_validate(definition)


@cache
def _unanswered_rows(items: int, repeats: int, topics: int) -> pd.DataFrame:
    arm, item, repeat = np.indices((len(ARMS), items, repeats)).reshape(3, -1)
    tags = np.array([{"topic": str(topic)} for topic in range(max(topics, 1))])
    columns = {
        "item": item.astype(str),
        "condition": np.array(ARMS)[arm],
        "repeat": repeat,
        "tags": tags[item % len(tags)],
        "factors": [{}] * len(item),
        "seed": 0,
        "participant": None,
        "status": "answered",
    }
    return pd.DataFrame(columns)


def draw(case: Case, rng: np.random.Generator) -> Answers:
    return WORLDS[case.world].draw(case, rng)


def as_asked(case: Case, answers: Answers) -> list[Asked]:
    """Both respondents' observations, as the gate gets them from a results file."""
    study = study_of(case.world, pooled=case.topics > 0)
    [contrast] = study.contrasts
    rows = _unanswered_rows(answers.shape[2], answers.shape[3], case.topics)
    items = frozenset(rows["item"].unique())
    sides = []
    for of_respondent in answers:
        values = of_respondent.ravel().astype(object)
        if contrast.binary:
            values = np.array(["no", "yes"], dtype=object)[of_respondent.ravel().astype(int)]
        answered = rows.assign(value=pd.Series(values, dtype=object))
        sides.append(Asked(Effect({}, study, contrast, answered), items, items))
    return sides
