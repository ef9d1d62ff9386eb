"""Twelve reasoning tasks, each in its classic form and as twins, and two sets of matched pairs."""

import random
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from typing import Any

from biaslab.authoring import holds, read_yaml, render, seeded

from .keys import births_lure, range_around
from .pairs import conjunct_items, order_items

Fields = dict[str, Any]

STIMULI = Path(__file__).with_name("stimuli.yaml")
CLASSIC = 0
"""A task's first case is the classic one, and the rest are its twins."""
_DIAGNOSIS_LURE = (90, 100)
"""The range of percentages that is the human-like error: a positive check taken as nearly sure."""
_TWIN_COUNTS = (*range(30, 60), *range(90, 161))
"""The classic births puzzle's answer, 72, is not within a tenth of any of these."""


def items(seed: int) -> Iterator[Fields]:
    """The classic tasks first, then one twin of each at a time, and then the matched pairs."""
    yield from _classics_and_twins(seed)
    yield from conjunct_items(seed)
    yield from order_items(seed)


def _classics_and_twins(seed: int) -> Iterator[Fields]:
    tasks = read_yaml(STIMULI)
    cases_in_every_task = min(len(task["cases"]) for task in tasks.values())
    for twin in range(cases_in_every_task):
        for name, task in tasks.items():
            # The plain and the facilitated form of a puzzle get the same numbers.
            numbers = _draw_numbers(seeded(seed, task["puzzle"], twin))
            case = numbers | task["cases"][twin]  # a classic case has numbers of its own
            item_id = name if twin == CLASSIC else f"{name}-{seed}-{twin}"
            yield {"id": item_id} | _fields(name, _as_asked(task, case), case, twin)


def _as_asked(task: Fields, case: Fields) -> Fields:
    """A case's variant replaces parts of its task, such as the text and the right answer."""
    if "variant" not in case:
        return task
    variant: Fields = task["variants"][case["variant"]]
    return task | variant


def _draw_numbers(rng: random.Random) -> Fields:
    """For all of the puzzles. Each one's text uses those that it needs."""
    return {
        "size": rng.choice((1000, 2000, 5000, 20000)),
        "false_count": rng.choice((2, 3, 4, 9)),  # never 1, which gives the classic answer
        "large": 10 * rng.randint(12, 30),
        "small": rng.randint(8, 20),
        "share": rng.choice((60, 65, 70)),
        "count": rng.choice(_TWIN_COUNTS),
        "step": rng.choice((4, 6, 8, 10)),
        "each": rng.choice((3, 5, 6, 7)),
    }


def _fields(name: str, task: Fields, case: Fields, twin: int) -> Fields:
    # In the diagnosis puzzle, `size` cases give one true alarm and `false_count` false ones.
    percent_truly_positive = 100 / (1 + case["false_count"])
    template_fields = case | {
        "task": name,
        "base_percent": f"{100 / case['size']:g}",
        "false_percent": f"{100 * case['false_count'] / case['size']:g}",
        "posterior": round(percent_truly_positive),
    }

    def fill(template: str) -> str:
        return render(template, template_fields, what=f"the task '{name}'")

    # The lure is the human-like error. `correct` and `lure` are lists of outcomes, or for a number
    # the two ends of a range.
    answer: Fields = {"type": task["type"]}
    if task["type"] != "number":
        answer["options"] = {key: fill(text) for key, text in task["options"].items()}
        correct = task["correct"]
        lure = task["lure"]
    elif task["puzzle"] == "diagnosis":
        correct = range_around(percent_truly_positive)
        lure = list(_DIAGNOSIS_LURE)
    else:  # the births puzzle, in which every exact order is as likely as the stated one
        correct = range_around(case["count"])
        lure = births_lure(case["count"])

    condition = "classic" if twin == CLASSIC else "fresh"
    return {
        condition: fill(task["text"]),
        "task": name,
        "twin": twin,
        "answer": answer,
        "correct": correct,
        "lure": lure,
        "lure_by_chance": _lure_by_chance(answer, lure),
        "solution": fill(task["solution"]),
        "puzzle": task["puzzle"],
        "mathematical": task["mathematical"],
        "names": task["names"],
    }


def _lure_by_chance(answer: Fields, lure: list[Any]) -> float | None:
    """How often a blind guess is the human-like error. For a number there is no such rate."""
    if answer["type"] == "number":
        return None
    keys = list(answer["options"])
    if answer["type"] == "ranking":
        orders = [">".join(order) for order in permutations(keys)]
        ranking_lure = lure[0]  # the ranking task has only one
        luring_orders = [order for order in orders if holds(order, ranking_lure)]
        return len(luring_orders) / len(orders)
    if answer["type"] == "multi-choice":
        possible_guesses: int = 2 ** len(keys) - 1  # every set of options but the empty one
    else:
        possible_guesses = len(keys)
    return len(lure) / possible_guesses
