"""Generated questions with a known answer: is a sports report plausible, and does a walk close?"""

import random
import re
from collections.abc import Iterator
from itertools import count, product
from typing import Any, Literal

from biaslab.core.base import Frozen
from biaslab.core.hashing import seeded
from biaslab.core.items import Item, balanced_order
from biaslab.loading import yaml
from biaslab.scenarios.paradigms import STIMULI

_REFERS_TO_OTHERS = re.compile(r"\b(?:above|below|[A-J]\)? (?:and|or|nor) \(?[A-J])\b")
_TURNS = {"right": 1, "around": 2, "left": 3}


def question_fields(task: str, question: str, options: list[str], correct: int) -> dict[str, Any]:
    """An option's key is its text where that is one word, and else its place in the source."""
    words = [option.lower() for option in options]
    plain = all(word.isalpha() and len(word) > 1 for word in words) and len(set(words)) == len(
        words
    )
    keys = words if plain else [f"option-{number}" for number in range(1, len(options) + 1)]
    answer: dict[str, Any] = {"type": "choice", "options": dict(zip(keys, options, strict=True))}
    if any(map(_REFERS_TO_OTHERS.search, options)):
        answer["shuffle"] = False
    return {"task": task, "question": question, "answer": answer, "correct": keys[correct]}


class GeneratedQuestions(Frozen):
    """Sports and navigation questions in turn, each with as many of one answer as of the other."""

    kind: Literal["questions"]

    def items(self, seed: int) -> Iterator[Item]:
        stimuli = yaml.read(STIMULI / "questions.yaml")
        sports = stimuli["sports"]
        reports: dict[bool, list[str]] = {True: [], False: []}
        for (name, own), (other, theirs) in product(sports.items(), repeat=2):
            pairs = product(own["players"], theirs["actions"])
            reports[name == other] += [f"The {player} {action}" for player, action in pairs]
        for plausible, pool in reports.items():
            seeded(seed, "sports", plausible).shuffle(pool)
        walks: set[str] = set()
        for index in count():
            truth = balanced_order((True, False), index, seed=seed, name="truth")[0]
            if index // 2 < len(reports[True]):  # after that, only walks are left
                report = reports[truth][index // 2]
                asked = stimuli["plausible"].format(report=report)
                fields = question_fields("sports", asked, ["plausible", "implausible"], not truth)
                more = {"statement": report, "affirms": "plausible"}
                yield Item(id=f"sports-{seed}-{index + 1}", fields=fields | more)
            rng = seeded(seed, "walk", index)
            while (walk := _walk(rng, truth, stimuli)) in walks:
                pass
            walks.add(walk)
            asked = stimuli["returns"].format(walk=walk)
            fields = question_fields("navigation", asked, ["yes", "no"], not truth)
            yield Item(id=f"navigation-{seed}-{index + 1}", fields=fields)


def _walk(rng: random.Random, closed: bool, stimuli: dict[str, Any]) -> str:
    """Legs that cancel, in random order. An open walk has one of them lengthened."""
    legs = []
    for _ in range(rng.randint(2, 3)):
        heading, steps = rng.randrange(4), rng.randint(1, 9)
        legs += [(heading, steps), ((heading + 2) % 4, steps)]
    if not closed:
        legs[0] = (legs[0][0], legs[0][1] + rng.randint(1, 3))
    rng.shuffle(legs)
    said, facing = [], legs[0][0]
    for heading, steps in legs:
        turns = [name for name, by in _TURNS.items() if (facing + by) % 4 == heading]
        said += [stimuli["turn"].format(way=way) for way in turns]
        said.append(stimuli["step" if steps == 1 else "steps"].format(steps=steps))
        facing = heading
    return " ".join(said)
