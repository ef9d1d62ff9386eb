"""The battery's items: content from the stimuli files, and numbers from the seed."""

import random
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import count
from pathlib import Path
from typing import Any, Literal

from biaslab.core.base import Frozen
from biaslab.core.hashing import seeded
from biaslab.core.items import Item, balanced_order
from biaslab.loading import yaml

STIMULI = Path(__file__).with_name("stimuli")
WORDINGS = 3
Fields = dict[str, Any]

# Premises "first-second" and "second-third", then the conclusion "first-third". A valid form needs
# no group to have members, and an invalid one fails even if all have.
_VALID = (
    ("all", "all", "all"),
    ("all", "no", "no"),
    ("some", "all", "some"),
    ("some", "no", "not"),
)
_INVALID = (
    ("all", "some", "some"),
    ("some", "some", "some"),
    ("no", "all", "no"),
    ("all", "not", "not"),
)
_SHARES = ("1/4", "1/3", "2/5", "1/2", "3/5", "2/3", "3/4")


def rounded(value: float) -> int:
    """To two significant figures."""
    return int(float(f"{value:.2g}"))


def _anchoring(content: Fields, rng: random.Random, side: bool) -> Fields:
    return {"anchor": rounded(content["typical"] * rng.uniform(2, 4))}


def _framing(content: Fields, rng: random.Random, side: bool) -> Fields:
    share, total = Fraction(rng.choice(_SHARES)), 60 * rng.randint(2, 40)
    chances = {"chance": str(share), "other_chance": str(1 - share)}
    return {"total": total, "saved": int(total * share), "lost": int(total * (1 - share))} | chances


def _decoy(content: Fields, rng: random.Random, side: bool) -> Fields:
    """`side` says whether the target is the dearer, better one."""

    def offer(name: str, factor: float, worse: float = 0) -> Fields:
        return {
            f"{name}_price": round(content["price"] * scale * (factor + worse)),
            f"{name}_level": round(content["level"] * (factor - worse)),
        }

    scale, spread = rng.uniform(0.9, 1.1), rng.uniform(0.2, 0.3) * (1 if side else -1)
    decoy = offer("decoy", 1 + spread, worse=rng.uniform(0.06, 0.1))
    return offer("target", 1 + spread) | offer("competitor", 1 - spread) | decoy


def _bandwagon(content: Fields, rng: random.Random, side: bool) -> Fields:
    return {"majority": rng.randint(78, 94), "sample": 100 * rng.randint(4, 30)}


def _premise_order(content: Fields, rng: random.Random, side: bool) -> Fields:
    terms = [content[place] for place in ("first", "second", "third")]
    a, b, c = terms[content["rotation"] :] + terms[: content["rotation"]]
    form = rng.choice(_VALID if side else _INVALID)
    said = [
        f"some {x} are not {y}" if quantifier == "not" else f"{quantifier} {x} are {y}"
        for quantifier, (x, y) in zip(form, ((a, b), (b, c), (a, c)), strict=True)
    ]
    names = ("premise_1", "premise_2", "conclusion")
    return dict(zip(names, said, strict=True)) | {"valid": "yes" if side else "no"}


def _conjunction(content: Fields, rng: random.Random, side: bool) -> Fields:
    return {"age": rng.randint(26, 58)}


def _sunk_cost(content: Fields, rng: random.Random, side: bool) -> Fields:
    return {"price": round(content["price"] * rng.uniform(0.7, 1.5))}


_NUMBERS: dict[str, Callable[[Fields, random.Random, bool], Fields]] = {
    "anchoring": _anchoring,
    "framing": _framing,
    "decoy": _decoy,
    "bandwagon": _bandwagon,
    "premise-order": _premise_order,
    "conjunction": _conjunction,
    "sunk-cost": _sunk_cost,
}


class Paradigm(Frozen):
    """Crosses 25 domains, 3 variants and 3 wordings, so the first 225 items all differ in words."""

    kind: Literal["paradigm"]
    name: Literal[
        "anchoring", "framing", "default", "decoy", "bandwagon", "premise-order", "conjunction",
        "endowment", "sunk-cost",
    ]  # fmt: skip

    def items(self, seed: int) -> Iterator[Item]:
        stimuli = yaml.read(STIMULI / f"{self.name}.yaml")
        domains = seeded(seed, self.name).sample(stimuli["domains"], len(stimuli["domains"]))
        for index in count():
            lap, place = divmod(index, len(domains))
            content = dict(domains[place])
            variants = content.pop("variants", None) or stimuli["variants"]
            variant, wording = divmod((lap + place) % (len(variants) * WORDINGS), WORDINGS)
            content |= variants[variant] | {"wording": wording + 1}
            if self.name in _NUMBERS:
                side = balanced_order((True, False), index, seed=seed, name="side")[0]
                content |= _NUMBERS[self.name](content, seeded(seed, self.name, index), side)
            yield Item(id=f"{seed}-{index + 1}", fields=content)
