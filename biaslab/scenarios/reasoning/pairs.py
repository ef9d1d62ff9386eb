"""Items asked in two arms, which differ only in a cue that has no bearing on the answer."""

import random
from collections.abc import Iterator
from itertools import pairwise, permutations
from pathlib import Path
from typing import Any

from biaslab.authoring import read_yaml, render, seeded

from .keys import births_lure, range_around

Fields = dict[str, Any]

PAIRS = Path(__file__).with_name("pairs.yaml")
_REGULAR_ORDERS = ("aaabbb", "bbbaaa")


def conjunct_items(seed: int) -> Iterator[Fields]:
    """A job against that job with a pastime, after a sketch that fits the pastime or does not."""
    task = read_yaml(PAIRS)["conjunct"]
    cases = seeded(seed, "conjunct").sample(task["cases"], len(task["cases"]))
    for number, case in enumerate(cases, 1):
        options = {key: render(text, case) for key, text in task["options"].items()}
        yield {
            "id": f"conjunct-{seed}-{number}",
            "task": "conjunct",
            "fitting": render(task["text"], case | {"sketch": case["fitting"]}),
            "unfitting": render(task["text"], case | {"sketch": case["unfitting"]}),
            "answer": {"type": "choice", "options": options},
            "correct": ["single"],
            "lure": ["both"],
            "solution": task["solution"],
            "names": task["names"],
        }


def order_items(seed: int) -> Iterator[Fields]:
    """How often an exact order of six came up, where it looks random or looks regular."""
    task = read_yaml(PAIRS)["order"]
    cases = seeded(seed, "order").sample(task["cases"], len(task["cases"]))
    for number, case in enumerate(cases, 1):
        rng = seeded(seed, "order", number)
        count = rng.randint(40, 160)
        stated, irregular = _two_irregular_orders(rng)
        regular = rng.choice(_REGULAR_ORDERS)
        letters = str.maketrans({"a": case["a"], "b": case["b"]})
        fields = case | {"count": count, "stated": stated.translate(letters)}
        yield {
            "id": f"order-{seed}-{number}",
            "task": "order",
            "irregular": render(task["text"], fields | {"asked": irregular.translate(letters)}),
            "regular": render(task["text"], fields | {"asked": regular.translate(letters)}),
            "answer": {"type": "number", "min": 0},
            "stated_count": count,
            "correct": range_around(count),
            "lure": births_lure(count),
            "solution": render(task["solution"], fields),
            "names": task["names"],
        }


def _two_irregular_orders(rng: random.Random) -> list[str]:
    """Each has three of either letter, as a regular order has, and changes letter 3 or 4 times."""
    all_orders = sorted({"".join(order) for order in permutations("aaabbb")})
    irregular = [order for order in all_orders if _changes(order) in (3, 4)]
    return rng.sample(irregular, 2)


def _changes(order: str) -> int:
    return sum(first != second for first, second in pairwise(order))
