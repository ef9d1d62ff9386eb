"""Generated questions with a known answer: is a sports report plausible, and does a walk close?"""

import random
from collections.abc import Iterator
from itertools import count, product
from pathlib import Path
from typing import Any, NamedTuple

from biaslab.authoring import balanced_order, read_yaml, seeded

from .option_references import must_keep_order

Fields = dict[str, Any]

STIMULI = Path(__file__).with_name("stimuli.yaml")
_HEADINGS = 4
_TURN_BY_QUARTERS = {1: "right", 2: "around", 3: "left"}


class Leg(NamedTuple):
    heading: int
    """In quarter turns to the right, from 0 to 3."""
    steps: int


class Report(NamedTuple):
    player: str
    action: str


def items(seed: int) -> Iterator[Fields]:
    """Sports and navigation questions in turn, each with as many of one answer as of the other."""
    stimuli = read_yaml(STIMULI)
    plausible_reports, implausible_reports = _sports_reports(stimuli["sports"], seed)
    earlier_walks: set[str] = set()
    for index in count():
        first_option_is_right = balanced_order((True, False), index, seed=seed, name="truth")[0]
        correct = 0 if first_option_is_right else 1

        # Each two indices use one report of each kind. When those run out, only walks are left.
        if index // 2 < len(plausible_reports):
            reports = plausible_reports if first_option_is_right else implausible_reports
            report = reports[index // 2]
            statement = f"The {report.player} {report.action}"
            question = stimuli["plausible"].format(report=statement)
            fields = question_fields("sports", question, ["plausible", "implausible"], correct)
            fields |= {"statement": statement, "affirms": "plausible"}
            fields |= {"player": report.player, "action": report.action}
            yield fields | {"id": f"sports-{seed}-{index + 1}"}

        rng = seeded(seed, "walk", index)
        walk = _draw_walk(rng, stimuli, closed=first_option_is_right)
        while walk in earlier_walks:
            walk = _draw_walk(rng, stimuli, closed=first_option_is_right)
        earlier_walks.add(walk)
        question = stimuli["returns"].format(walk=walk)
        fields = question_fields("navigation", question, ["yes", "no"], correct)
        yield fields | {"id": f"navigation-{seed}-{index + 1}"}


def question_fields(task: str, question: str, options: list[str], correct: int) -> Fields:
    """The fields of an item. `correct` is the index of the right option."""
    keys = _option_keys(options)
    answer: Fields = {"type": "choice", "options": dict(zip(keys, options, strict=True))}
    if must_keep_order(question, options):
        answer["shuffle"] = False
    return {"task": task, "question": question, "answer": answer, "correct": keys[correct]}


def _option_keys(options: list[str]) -> list[str]:
    """The options' texts if those are distinct single words, and else their listed places."""
    words = [option.lower() for option in options]
    are_single_words = all(word.isalpha() and len(word) > 1 for word in words)
    if are_single_words and len(set(words)) == len(words):
        return words
    return [f"option-{number}" for number in range(1, len(options) + 1)]


def _sports_reports(sports: Fields, seed: int) -> tuple[list[Report], list[Report]]:
    """The plausible reports and the implausible ones, each shuffled.

    Every player is put with every action. A report is plausible if both are of one sport.
    """
    plausible = []
    implausible = []
    for players_sport, actions_sport in product(sports, repeat=2):
        for player in sports[players_sport]["players"]:
            for action in sports[actions_sport]["actions"]:
                if players_sport == actions_sport:
                    plausible.append(Report(player, action))
                else:
                    implausible.append(Report(player, action))
    seeded(seed, "sports", True).shuffle(plausible)
    seeded(seed, "sports", False).shuffle(implausible)
    return plausible, implausible


def _draw_walk(rng: random.Random, stimuli: Fields, *, closed: bool) -> str:
    """Pairs of legs that cancel, in random order. An open walk has one leg lengthened."""
    legs = []
    for _ in range(rng.randint(2, 3)):
        heading = rng.randrange(_HEADINGS)
        steps = rng.randint(1, 9)
        opposite_heading = (heading + 2) % _HEADINGS
        legs += [Leg(heading, steps), Leg(opposite_heading, steps)]
    if not closed:
        legs[0] = Leg(legs[0].heading, legs[0].steps + rng.randint(1, 3))
    rng.shuffle(legs)
    return _directions(legs, stimuli)


def _directions(legs: list[Leg], stimuli: Fields) -> str:
    sentences = []
    facing = legs[0].heading
    for leg in legs:
        quarters = (leg.heading - facing) % _HEADINGS
        if quarters != 0:
            sentences.append(stimuli["turn"].format(way=_TURN_BY_QUARTERS[quarters]))
        template = stimuli["step"] if leg.steps == 1 else stimuli["steps"]
        sentences.append(template.format(steps=leg.steps))
        facing = leg.heading
    return " ".join(sentences)
