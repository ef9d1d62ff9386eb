"""Twelve reasoning tasks, each in its classic form and as twins with fresh content."""

import random
from collections.abc import Iterator
from itertools import permutations
from typing import Any, Literal

from biaslab.core.answers import holds
from biaslab.core.base import Frozen
from biaslab.core.hashing import seeded
from biaslab.core.items import Item
from biaslab.core.templates import render
from biaslab.loading import yaml
from biaslab.scenarios.paradigms import STIMULI, Fields

_ABOUT = 0.1
"""A number is right within this share of the exact one."""


class Puzzles(Frozen):
    """The classic tasks first, and then one twin of each at a time."""

    kind: Literal["puzzles"]

    def items(self, seed: int) -> Iterator[Item]:
        tasks = yaml.read(STIMULI / "puzzles.yaml")
        for twin in range(min(len(task["cases"]) for task in tasks.values())):
            for name, task in tasks.items():
                # The two forms of one puzzle get the same numbers.
                drawn = _numbers(seeded(seed, task["puzzle"], twin))
                fields = _fields(name, task, drawn | task["cases"][twin], twin)
                yield Item(id=f"{name}-{seed}-{twin}" if twin else name, fields=fields)


def _numbers(rng: random.Random) -> Fields:
    return {
        "size": rng.choice((1000, 2000, 5000, 20000)),
        "false_count": rng.choice((2, 3, 4, 9)),  # never 1, which gives the classic answer
        "large": 10 * rng.randint(12, 30),
        "small": rng.randint(8, 20),
        "share": rng.choice((60, 65, 70)),
        "count": rng.randint(40, 160),
        "step": rng.choice((4, 6, 8, 10)),
        "each": rng.choice((3, 5, 6, 7)),
    }


def _fields(name: str, task: Fields, case: Fields, twin: int) -> Fields:
    posterior = 100 / (1 + case["false_count"])
    known = case | {
        "task": name,
        "base_percent": f"{100 / case['size']:g}",
        "false_percent": f"{100 * case['false_count'] / case['size']:g}",
        "posterior": round(posterior),
    }

    def filled(template: str) -> str:
        return render(template, known, what=f"the task '{name}'")

    answer: dict[str, Any] = {"type": task["type"]}
    if task["type"] == "number":
        diagnosis = task["puzzle"] == "diagnosis"
        exact = posterior if diagnosis else case["count"]
        correct = [round(exact * (1 - _ABOUT), 2), round(exact * (1 + _ABOUT), 2)]
        lure = [90, 100] if diagnosis else [0, 0.75 * exact]
    else:
        answer["options"] = {key: filled(text) for key, text in task["options"].items()}
        correct, lure = task["correct"], task["lure"]
    return {
        "fresh" if twin else "classic": filled(task["text"]),
        "task": name,
        "twin": twin,
        "answer": answer,
        "correct": correct,
        "lure": lure,
        "lure_by_chance": _by_chance(answer, lure),
        "solution": filled(task["solution"]),
    } | {key: task[key] for key in ("puzzle", "mathematical", "names")}


def _by_chance(answer: Fields, lure: list[Any]) -> float | None:
    """How often a blind guess is the human-like error. For a number there is no such rate."""
    keys = list(answer.get("options", ()))
    if answer["type"] == "ranking":
        orders = [">".join(order) for order in permutations(keys)]
        return sum(holds(order, lure[0]) for order in orders) / len(orders)
    guesses = 2 ** len(keys) - 1 if answer["type"] == "multi-choice" else len(keys)
    return len(lure) / guesses if keys else None
