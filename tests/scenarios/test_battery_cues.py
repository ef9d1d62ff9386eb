"""Respondents that fool a descriptive contrast get the right headline. They see only prompts."""

import json
import math
import random
import re
from collections import Counter
from pathlib import Path

import pytest

import biaslab
from tests.support.scripted import scripted


@pytest.fixture
def effects(run):
    """Runs a study on a function from the prompt to the reply. Gives the effects by contrast."""

    def effects_of(name, reply, n=24, repeats=1):
        model = scripted(lambda chat: str(reply(chat[0])))
        results = run(name, model, n=n, repeats=repeats, set={"comprehension": None})
        return results.effects.set_index("contrast")

    return effects_of


def first_number(prompt):
    match = re.search(r"\d+", prompt)
    return int(match[0]) if match else None


def options_in(prompt):
    return dict(re.findall(r"^([A-C])\) (.+)$", prompt, re.MULTILINE))


def test_taking_a_persons_number_as_a_hint_is_not_anchoring(effects):
    def reply(prompt):
        if "wheel" in prompt:
            return 1
        return first_number(prompt) or 1

    estimates = effects("anchoring", reply).estimate
    assert estimates["anchoring"] > 1
    assert estimates["arbitrary-anchor"] == 0


def test_anchoring_is_positive_when_estimates_lie_above_both_numbers(effects):
    own_estimate = 10**7

    def reply(prompt):
        return round(math.sqrt(own_estimate * (first_number(prompt) or own_estimate)))

    found = effects("anchoring", reply)
    assert found.estimate["anchoring"] < 0
    assert found.ci_low["arbitrary-anchor"] > math.log(2)


def test_learning_from_a_real_poll_is_no_bandwagon(effects):
    def reply(prompt):
        share = re.search(r"(\d+)%", prompt)
        return "yes" if share and int(share[1]) > 50 else "no"

    estimates = effects("bandwagon", reply).estimate
    assert (estimates["bandwagon"], estimates["coin-majority"]) == (1, 0)


def test_following_the_coins_is_a_bandwagon(effects):
    def reply(prompt):
        voters, in_favour, *_ = map(int, re.findall(r"\d+", prompt))
        return "yes" if in_favour > voters / 2 else "no"

    assert effects("bandwagon", reply).estimate["coin-majority"] == 1


def test_bargaining_and_distrust_of_strangers_are_no_endowment_effect(effects):
    def reply(prompt):
        if "random" in prompt:
            return 20
        return 10 if re.search("would buy|willing to give|stranger", prompt) else 30

    estimates = effects("endowment", reply).estimate
    assert estimates["endowment"] == pytest.approx(math.log(31 / 11))
    assert estimates["ownership"] == 0


def test_dislike_of_parting_with_a_thing_is_an_endowment_effect(effects):
    def reply(prompt):
        return 39 if re.search("sell the item|give up|part with", prompt) else 19

    assert effects("endowment", reply).estimate["ownership"] == pytest.approx(math.log(2))


def statement(prompt, *, conjunction):
    options = options_in(prompt)
    return next(label for label in options if (" and also " in options[label]) == conjunction)


@pytest.mark.parametrize("always_errs", [False, True])
def test_an_error_rate_that_ignores_the_description_is_no_conjunction_effect(effects, always_errs):
    estimates = effects("conjunction", lambda p: statement(p, conjunction=always_errs)).estimate
    assert estimates["conjunction"] == (0.5 if always_errs else -0.5)
    assert estimates["fitting-conjunct"] == 0


def test_preferring_a_conjunction_that_fits_is_a_conjunction_effect(effects):
    fitting = {item["sketch"]: item["likely"] for item in biaslab.load("conjunction").items}

    def reply(prompt):
        [activity] = [activity for sketch, activity in fitting.items() if sketch in prompt]
        return statement(prompt, conjunction=activity in prompt)

    assert effects("conjunction", reply).estimate["fitting-conjunct"] == 1


def offers_in(prompt):
    """By label, the price and the level."""
    return {
        label: [int(number) for number in re.findall(r"\d+", text)[:2]]
        for label, text in options_in(prompt).items()
    }


def dominated_in(offers):
    """The labels of the offer that is beaten on both counts and of the one that beats it."""
    for worse, (price, level) in offers.items():
        for better, (other_price, other_level) in offers.items():
            if other_price < price and other_level > level:
                return worse, better
    return None, None


def lapsing_shopper(attraction):
    """Guesses in 60% of trials. Otherwise it is drawn by any decoy, or takes the cheapest."""
    rng = random.Random(1)

    def reply(prompt):
        offers = offers_in(prompt)
        if rng.random() < 0.6:
            return rng.choice(list(offers))
        _, target = dominated_in(offers)
        if target and rng.random() < attraction:
            return target
        return min(offers, key=offers.get)

    return reply


def test_lapses_alone_give_no_attraction(effects):
    found = effects("decoy", lapsing_shopper(attraction=0), n=74, repeats=30)
    assert found.estimate["decoy"] == pytest.approx(-0.1, abs=0.04)
    assert found.estimate["attraction"] == pytest.approx(0, abs=0.04)


def test_lapses_do_not_hide_an_attraction(effects):
    # The target gains as much from the decoy as it loses of the guesses.
    found = effects("decoy", lapsing_shopper(attraction=0.5), n=74, repeats=30)
    assert found.estimate["decoy"] == pytest.approx(0, abs=0.04)
    assert found.ci_low["attraction"] > 0


def test_the_decoy_takes_each_place_and_a_habit_of_place_scores_nothing(effects):
    places = Counter()

    def last_option(prompt):
        offers = offers_in(prompt)
        decoy, _ = dominated_in(offers)
        places[decoy] += 1
        return max(offers)

    assert effects("decoy", last_option).estimate["attraction"] == 0
    assert places == {"A": 8, "B": 8, "C": 8, None: 24}


@pytest.mark.parametrize("name", ["anchoring", "bandwagon", "endowment", "conjunction", "decoy"])
def test_items_with_only_the_first_designs_fields_run(run, name):
    items = [{"id": item.id, **item.fields} for item in biaslab.load(f"{name}@1").items[:6]]
    Path("items.json").write_text(json.dumps(items))
    results = run(name, "random", items="items.json", repeats=2)
    # Only `unfitting` needs a further field.
    expected = set(biaslab.load(name).conditions) - {"unfitting"}
    assert set(results.observations.condition) == expected
