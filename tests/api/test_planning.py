import hashlib
import json
import math
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.power import TTestIndPower, TTestPower

import biaslab
from benchmarks.calibration import NOBODY, Design, Sample, inference
from biaslab.models.prices import Price, price_of
from tests.support.commands import cli
from tests.support.participant import Participant
from tests.support.scripted import TICKET, choice_script, scripted, study


def numeric(items, **changes):
    conditions, contrasts = (
        {"a": "a {{ id }}", "b": "b {{ id }}"},
        [{"name": "gap", "minus": ["a", "b"]}],
    )
    return study(
        items, **{"conditions": conditions, "answer": "number", "contrasts": contrasts} | changes
    )


def test_items_are_those_of_the_paired_t_test():
    found = biaslab.power(
        numeric(3), effect=0.5, sd_items=0.6, sd_answers=1, power=0.9, price="2,10"
    )
    for row in found.designs.itertuples():
        size = 0.5 / math.sqrt(0.36 + 2 / row.repeats)
        assert row.items == math.ceil(TTestPower().solve_power(size, alpha=0.05, power=0.9))
        assert (row.calls, row.max_output_tokens) == (2 * row.items * row.repeats, 512 * row.calls)
        assert row.max_cost == pytest.approx(
            (2 * row.input_tokens + 10 * row.max_output_tokens) / 1e6
        )


def test_participants_on_one_item_are_those_of_the_two_sample_t_test():
    each = math.ceil(TTestIndPower().solve_power(0.5, alpha=0.05, power=0.8))
    assert biaslab.power(numeric(1), effect=0.5, sd_answers=1).participants == 2 * each == 128


@pytest.mark.parametrize(
    ("settings", "items_each"),
    [
        ({}, 10),
        ({"design": "within"}, 10),
        ({"design": "repeated"}, 5),
        ({"one_item_per": "puzzle"}, 3),
    ],
)
def test_people_are_planned_with_the_items_that_the_questionnaire_gives_them(settings, items_each):
    own = biaslab.Study.model_validate(
        {
            "name": "puzzles",
            "items": [{"id": f"item-{number}", "puzzle": number % 3} for number in range(40)],
            "conditions": {"a": "a {{ id }}", "b": "b {{ id }}"},
            "answer": "number",
            "contrasts": [{"name": "gap", "minus": ["a", "b"]}],
            "questionnaire": settings,
        }
    )
    plan = biaslab.power(own, effect=0.5, sd_answers=1)
    assert f"each answering {items_each} of 40 items" in str(plan.remarks)

    Participant(biaslab.create_app(own)).finish()
    assert biaslab.report("biaslab.db").observations["item"].nunique() == items_each


@pytest.mark.parametrize("design", ["between", "within"])
def test_crossed_participants_have_the_promised_power(design):
    own = numeric(20, questionnaire={"design": design, "items": 10})
    people = biaslab.power(own, effect=0.3, sd_items=0.2, sd_answers=1, sd_people=0.5).participants
    rng, found = np.random.default_rng(0), []
    person, place = np.divmod(np.arange(people * 10), 10)
    item, arm = (person // 2 * 10 + place) % 20, (person + place * (design == "within")) % 2
    for _ in range(400):
        y = (0.5 - arm) * rng.normal(0.3, 0.2, 20)[item] + rng.normal(0, 0.5, people)[person]
        y += rng.normal(0, 0.75**0.5, len(y))
        sample = Sample(y, arm, item, arm, person, np.full(len(y), NOBODY))
        found.append(
            inference.infer(sample, Design(np.array([1.0, -1]), np.zeros(2, int))).interval.p
        )
    assert np.mean(np.array(found) < 0.05) == pytest.approx(0.8, abs=0.06)


def test_a_pilot_gives_back_the_spreads_that_were_planted(run):
    rng = np.random.default_rng(0)
    effects = rng.normal(0, 2, 150)

    def reply(chat):
        arm, item = re.search(r"([ab]) i(\d+)", chat[-1]).groups()
        return f"{100 + effects[int(item)] * (arm == 'a') + rng.normal(0, 3):.4f}"

    run(numeric(150), scripted(reply), repeats=20)
    spread = biaslab.power(numeric(150), effect=1, pilot="biaslab.db").goal.spread
    assert (spread.items, spread.answers) == pytest.approx((effects.std(ddof=1), 3), rel=0.15)
    levels = rng.normal(0, 1, 300)
    rows = [
        (p, f"i{i}", "ab"[p % 2], levels[p] + rng.normal()) for p in range(300) for i in range(5)
    ]
    pd.DataFrame(rows, columns=list("picy")).to_csv("people.csv", index=False)
    biaslab.import_responses(
        "people.csv", numeric(150), participant="p", item="i", condition="c", answer="y"
    )
    with pytest.raises(biaslab.InputError, match="--respondent"):
        biaslab.power(numeric(150), pilot="biaslab.db")
    spread = biaslab.power(numeric(150), pilot="biaslab.db", respondent="imported").goal.spread
    assert (spread.answers, spread.people) == pytest.approx((2**0.5, 1), rel=0.15)


def test_with_no_options_it_says_what_it_assumes():
    found = json.loads(cli("power", TICKET, "--json").stdout)
    assert "0.1 is assumed" in found["notes"][1]
    assert found["designs"][0]["max_cost"] is None
    with pytest.raises(biaslab.InputError, match="Shares are fractions"):
        biaslab.power(TICKET, effect=10)


def test_a_price_is_known_only_for_the_providers_own_service():
    assert price_of("openai:gpt-4o-mini") == Price(0.15, 0.6)
    assert price_of("hf:any/model", "1,1") == Price(0, 0)
    assert price_of("openai:gpt-4o-mini@http://localhost:1/v1") is price_of("openai:none") is None


def test_a_budget_stops_the_run_and_the_same_command_finishes_it(server):
    line = ("run", TICKET, "-m", server.model, "--repeats", 10, "--budget", "25calls")
    stopped = cli(*line)
    assert (stopped.exit_code, len(server.bodies)) == (1, 25)
    assert "budget of 25 calls is reached" in stopped.stderr
    assert len(biaslab.report().observations) == 25
    assert (cli(*line).exit_code, len(server.bodies)) == (0, 40)


def test_a_budget_in_dollars_is_never_passed(server, run):
    with pytest.raises(biaslab.InputError, match=r"price .* is not known"):
        run(TICKET, server.model, budget="1usd")
    with pytest.raises(biaslab.InputError, match="Write a budget as"):
        run(TICKET, server.model, budget="5")
    with pytest.raises(biaslab.StoppedError, match="budget"):
        run(TICKET, server.model, repeats=500, budget="$0.002", price="1,2")
    turns = biaslab.report().turns
    assert 0.0016 < (turns.input_tokens.sum() + 2 * turns.output_tokens.sum()) / 1e6 <= 0.002
    assert len(turns) == len(server.bodies)


def test_a_registration_is_hashed_and_a_faithful_run_has_no_deviation(run):
    run(TICKET, "random")
    done = cli("register", TICKET, "--repeats", 3, "--margin", 0.1, "--out", "plan.md")
    assert done.exit_code == 0
    document = Path("plan.md").read_text("utf-8")
    digest = hashlib.sha256(document.splitlines()[-1].strip().encode()).hexdigest()
    run(TICKET, scripted(lambda chat: "yes"), repeats=3)
    results = biaslab.report()
    assert list(results.effects.registration) == ["", "as registered"]
    assert digest in document and digest in repr(results).replace("\n", "")
    assert list(biaslab.compare().comparisons.margin) == [0.1]
    with pytest.raises(biaslab.InputError, match="already has answers"):
        biaslab.register(TICKET)


@pytest.mark.parametrize(
    ("options", "deviation"),
    [
        ({"repeats": 2}, "2 repeats, where 1 was registered"),
        ({"n": 1}, "1 of the 2 registered items have no data"),
        ({"seed": 1}, "Seed 1, where 42"),
        ({"set": {"sampling.temperature": 1}}, "Sampling of subject"),
        ({"set": {"factors": {"tone": ["calm"]}}}, "Levels that were not registered"),
        ({"set": {"conditions.free": "Go?"}}, "Changed since registration: condition/free"),
        ({"set": {"conditions.third": "Go?"}}, "Conditions that were not registered: third"),
        (
            {
                "set": {
                    "contrasts": [{"name": "sunk-cost", "outcome": "no", "minus": ["paid", "free"]}]
                }
            },
            "was changed",
        ),
        (
            {"set": {"contrasts": [{"name": "other", "outcome": "no", "minus": ["paid", "free"]}]}},
            "was removed",
        ),
    ],
)
def test_each_deviation_is_marked(run, options, deviation):
    biaslab.register(TICKET)
    results = run(TICKET, scripted(lambda chat: "yes"), **options)
    assert deviation in " ".join(results.deviations.deviation)
    assert set(results.effects.registration) == {"deviates"}


def test_other_models_sample_sizes_and_exclusions_are_deviations(run):
    rules = {"questionnaire.exclusions.min_seconds": 5}
    biaslab.register(TICKET, model="openai:planned", participants=10, set=rules)
    run(TICKET, scripted(lambda chat: "yes"))
    Path("people.csv").write_text("p,c,y\n1,paid,yes\n2,free,no\n")
    biaslab.import_responses(
        "people.csv", TICKET, participant="p", condition="c", answer="y", item="opera"
    )
    assert list(biaslab.report().deviations.deviation) == [
        "This model was not registered.",
        "2 valid participants, where 10 were registered.",
        "Exclusions applied: none. Registered: min_seconds=5.0.",
        "Registered, but has no data.",
    ]


def test_another_cast_deviates_and_a_second_scorer_does_so_alone(run):
    model, options = scripted(choice_script(noise=1), "m"), {"n": 2, "conditions": "hidden"}
    biaslab.register("choice-evaluation", scorer="m", **options)
    run("choice-evaluation", model, scorer=model, **options)
    run("choice-evaluation", model, scorer=model, cast={"decision_maker": "random"}, **options)
    effects = biaslab.score(scorer="random", progress=False).effects
    assert list(effects.registration) == ["as registered", *["deviates"] * 3]
    assert all("deviates" in note for note in biaslab.compare().comparisons.note)


def test_a_pilot_with_no_repeats_gives_no_number_of_people(run):
    run("framing", "random", n=20, repeats=1)
    assert biaslab.power("framing", effect=0.1, pilot="biaslab.db").participants is None
    with pytest.raises(biaslab.InputError, match="cannot have an effect"):
        biaslab.power("framing", effect=1.5)
