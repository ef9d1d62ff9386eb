"""The study `crowd`: its true values, and its contrasts on respondents whose behaviour is known."""

import calendar
import math
import re
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product

import numpy as np
import pytest

import biaslab
from biaslab.graphs.designs import one_design
from biaslab.scenarios.crowd.simulated import respondents
from biaslab.scenarios.crowd.truths import TRUTHS
from biaslab.simulation.experiment import Experiment
from tests.support.scripted import scripted


def test_the_true_values_agree_with_known_ones_and_with_counting():
    sides = combinations_with_replacement(range(1, 30), 3)
    climbs = [steps for length in range(8) for steps in product((1, 2, 3), repeat=length)]
    grid = product(range(-10, 11), repeat=2)
    months = product(range(2001, 2029), range(1, 13))
    known = {
        "primes": (10_000, 1229),
        "twin-primes": (10_000, 205),
        "two-squares": (20, len([2, 5, 8, 10, 13, 17, 18, 20])),
        "sevens": (1000, 300),
        "factorial-digits": (100, 158),
        "power-digits": (1000, 1366),
        "coins": (100, 242),
        "partitions": (30, 5604),
        "committees": (9, len(list(combinations(range(9), 4)))),
        "stairs": (7, len([steps for steps in climbs if sum(steps) == 7])),
        "orchard": (10, len([point for point in grid if math.hypot(*point) <= 10])),
        "oranges": (24, 4900),
        "triangles": (30, len([1 for a, b, c in sides if a + b + c == 30 and a + b > c])),
        "times-table": (10, 42),
        "fractions": (8, len({Fraction(a, b) for a, b in combinations(range(1, 9), 2)})),
        "savings": (10, 196.72),
        "stickers": (6, 14.7),
        "birthdays": (2, round(2 - 1 / 365, 2)),
        "fridays": (28, len([1 for month in months if calendar.weekday(*month, 13) == 4])),
        "roman": (14, len("I II III IV V VI VII VIII IX X XI XII XIII XIV".replace(" ", ""))),
    }
    assert known.keys() == TRUTHS.keys()
    for topic, (n, truth) in known.items():
        assert TRUTHS[topic](n) == truth, topic


def test_each_topic_comes_equally_often_with_its_own_number_and_truth():
    items = biaslab.load("crowd").items
    assert sorted(item["topic"] for item in items) == sorted([*TRUTHS, *TRUTHS])
    for item in items:
        assert str(item["n"]) in item["question"]
        assert item["truth"] == TRUTHS[item["topic"]](item["n"]) > 0


def copies_the_hub(chat):
    """Member m starts at 2 to the power of m, and repeats whatever member 1 was heard to say."""
    heard = re.findall(r"Member 1 answered: (\d+)", "\n".join(chat))
    return heard[-1] if heard else str(2 ** int(re.search(r"You are Member (\d+)", chat[0])[1]))


def test_copying_the_hub_gives_the_changes_worked_out_by_hand(run):
    items = [{"id": name, "question": f"{name}?", "truth": 16} for name in "ab"]
    changes = {"items": items, "generator": None, "settings.members": 6, "comprehension": None}
    results = run("crowd", scripted(copies_the_hub), set=changes)
    effects = results.effects.set_index("contrast")
    log2 = math.log(2)
    first = np.arange(1, 7)
    # On the ring member 4 alone does not hear member 1. On the star everyone ends at 2.
    on_the_ring = np.array([1, 1, 1, 4, 1, 1])
    expected = {
        "spread-alone": 0,
        "spread-decentralised": math.log(on_the_ring.std() / first.std()),
        "narrowing-star": first.std(ddof=1) * log2,
        "error-star": math.log(16 / 2) - math.log(16 / 12),
    }
    for name, value in expected.items():
        assert effects.estimate[name] == pytest.approx(value), name
    means = results.summaries.set_index(["summary", "condition"]).estimate
    assert means["pull", "star"] == pytest.approx((4 - 1) * log2)
    assert means["ends unanimous", "star"] == 1
    # A spread of 0 has no logarithm, and nothing is put in its place.
    assert math.isnan(effects.estimate["spread-star"])
    assert effects.n_dropped["spread-star"] == 2


def test_a_median_that_stays_where_it_was_has_no_spread_from_rounding(run):
    def averages_with_its_neighbours(chat):
        own = 100 * int(re.search(r"You are Member (\d+)", chat[0])[1])
        heard = map(int, re.findall(r"answered: (\d+)", chat[-1]))
        return str(round(np.mean([own, *heard])))

    results = run(
        "crowd", scripted(averages_with_its_neighbours), n=4, conditions=["star", "decentralised"]
    )
    estimates = results.observations.query("measure == 'estimate' and condition == 'decentralised'")
    assert set(estimates.groupby(["item", "round"]).value.median()) == {450}
    effect = results.effects.set_index("contrast").loc["error-decentralised"]
    assert effect.estimate == 0 and math.isnan(effect.ci_low)


@pytest.fixture(scope="module")
def effects_of():
    design = one_design("crowd", None, {"settings.members": 6}, n=12)
    # Only headlines are simulated.
    contrasts = [each.model_copy(update={"descriptive": False}) for each in design.study.contrasts]
    experiment = Experiment(
        design.study.model_copy(update={"contrasts": contrasts}), design.protocol
    )
    by_name = {respondent.name: respondent for respondent in respondents}
    return lambda name: experiment.effects(by_name[name], seed="1").set_index("contrast")


@pytest.mark.parametrize("name", ["perfect", "keeps its estimate"])
def test_nothing_changes_in_those_who_never_move(effects_of, name):
    estimates = effects_of(name).estimate.dropna()
    assert len(estimates) >= 8
    assert estimates.abs().max() < 1e-9


def test_noise_alone_is_no_narrowing_and_no_pull(effects_of):
    assert (effects_of("noisy, with lapses").p_holm > 0.05).all()


def test_averaging_narrows_the_spread_and_gives_the_hub_a_pull(effects_of):
    effects = effects_of("averages what it hears")
    assert effects.estimate["spread-alone"] == pytest.approx(0)
    # Each of six averages five. Such a round leaves a fifth of the spread, and there are two.
    assert effects.estimate["spread-decentralised"] == pytest.approx(math.log(1 / 25))
    assert effects.ci_high["spread-star"] < 0
    assert (effects.ci_low[["narrowing-decentralised", "narrowing-star", "hub-pull"]] > 0).all()
