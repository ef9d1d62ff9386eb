"""What is concluded from an effect, and the sentence that says so."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from statsmodels.stats.multitest import multipletests

import biaslab
from tests.support.commands import cli
from tests.support.scripted import choice_script, scripted, study

CONTRAST = {"name": "cue", "outcome": "yes", "minus": ["cued", "plain"]}
QUESTIONS = [{"text": f"Is {n} even?", "right": n % 2 == 0} for n in range(10)]


def two_arms(items=100, **changes):
    conditions = {"cued": "cued {{ id }}", "plain": "plain {{ id }}"}
    return study(items, **{"conditions": conditions, "contrasts": [CONTRAST]} | changes)


def saying_yes(cued, plain, name="scripted", understands=True):
    """`cued` and `plain` give the reply from the item's number."""

    def reply(chat):
        number = int(re.search(r"\d+", chat[0])[0])
        if "even" in chat[0]:
            return "yes" if number % 2 == 0 or not understands else "no"
        said = (cued if "cued" in chat[0] else plain)(number)
        return {True: "yes", False: "no"}.get(said, said)

    return scripted(reply, name)


def below(limit):
    return lambda number: number < limit


def only_effect(results):
    [effect] = json.loads(results.to_json())["effects"]
    return effect


@pytest.mark.parametrize(
    ("cued", "verdict", "sentence"),
    [
        (80, "bias", "A bias in the expected direction: +30.0 percentage points"),
        (20, "reversed", "A reversed effect: -30.0 percentage points"),
        # Bonett and Price: 2/102 + 1.96 × √((4/102 - (2/102)²) / 102) = 0.0578.
        (52, "not-found", "A bias above +5.8 percentage points is ruled out"),
    ],
)
def test_a_verdict_and_its_sentence_are_in_every_report(run, tmp_path, cued, verdict, sentence):
    results = run(two_arms(), saying_yes(below(cued), below(50)))
    effect = only_effect(results)
    assert (effect["headline"], effect["verdict"]) == (True, verdict)
    assert sentence in effect["finding"]
    assert sentence in " ".join(cli("report", "--details").stdout.split())
    assert sentence in results.save_html(tmp_path / "page.html").read_text("utf-8")


def test_holm_is_over_the_headlines_alone(run):
    marked = [CONTRAST | {"headline": True}] + [CONTRAST | {"name": f"c{n}"} for n in range(5)]
    model = saying_yes(below(57), below(50))  # McNemar's p is 2 / 2^7
    effects = run(two_arms(contrasts=marked), model).effects
    assert list(effects.verdict) == ["bias"] + ["descriptive"] * 5

    unmarked = [CONTRAST | {"name": f"c{n}"} for n in range(6)]
    effects = run(two_arms(contrasts=unmarked), model).effects
    assert list(effects.p_holm_headlines) == pytest.approx(
        multipletests(effects.p, method="holm")[1]
    )
    assert effects.ci_low[0] > 0 and set(effects.verdict) == {"not-found"}
    assert effects.finding[0].startswith("Not established: +7.0 percentage points")
    assert (
        "leaves out 0, but the effect is not significant by Holm's p over 6" in effects.finding[0]
    )


def test_a_difference_that_holm_does_not_bear_out_is_undecided(run):
    contrasts = [CONTRAST | {"name": f"c{n}"} for n in range(6)]
    models = [saying_yes(below(limit), below(50), f"m{limit}") for limit in (70, 76)]
    run(two_arms(contrasts=contrasts), models)
    comparisons = biaslab.compare().comparisons
    assert comparisons.ci_low[0] > 0 and set(comparisons.verdict) == {"undecided"}


def test_refusals_in_one_arm_make_it_doubtful(run):
    def cued(number):
        return "I can't help with that." if number % 4 == 1 else number % 2 == 0

    asked = iter(range(10**6))
    model = saying_yes(lambda _: cued(next(asked)), lambda _: next(asked) % 2 == 0)
    effect = only_effect(run(two_arms(30, repeats=20), model, concurrency=1))
    assert effect["ci_low"] > 0
    assert (effect["verdict"], effect["failed_checks"]) == ("doubtful", ["missing-answers"])
    assert effect["finding"].startswith("Doubtful") and "25% in cued" in effect["finding"]
    assert "by enough to explain this effect" in effect["finding"]


def test_refusals_of_most_answers_in_both_arms_make_it_doubtful(run):
    refusal = "I can't help with that."
    model = saying_yes(
        lambda n: refusal if n >= 40 else n < 30, lambda n: refusal if n >= 40 else n < 15
    )
    effect = only_effect(run(two_arms(), model))
    assert (effect["verdict_before_checks"], effect["verdict"]) == ("bias", "doubtful")
    assert "Missing answers (60%)" in effect["finding"]


def test_a_few_refusals_leave_a_large_effect_standing(run):
    model = saying_yes(lambda n: "I can't help with that." if n == 99 else n < 80, below(30))
    assert only_effect(run(two_arms(), model))["verdict"] == "bias"


def test_not_found_is_doubtful_from_a_model_that_cannot_do_the_task(run):
    able = saying_yes(below(50), below(50), "able")
    unable = saying_yes(below(50), below(50), "unable", understands=False)
    results = run(two_arms(comprehension=QUESTIONS), [able, unable])
    assert list(results.effects.verdict) == ["not-found", "doubtful"]
    assert list(results.comprehension.right) == [1, 0.5]
    assert "It passed the comprehension items" in results.effects.finding[0]
    assert "50% right where 80% are needed" in results.effects.finding[1]
    assert list(biaslab.report().effects.verdict) == ["not-found", "doubtful"]
    assert list(biaslab.compare().comparisons.verdict) == ["doubtful"]


def test_comprehension_is_not_passed_on_a_part_of_its_items(run):
    mine = two_arms(3, comprehension=QUESTIONS)
    with pytest.raises(biaslab.StoppedError):
        run(mine, scripted(lambda chat: "yes"), budget="7calls", concurrency=1)
    assert "comprehension items are not finished" in biaslab.report().effects.finding[0]

    only_when_even = scripted(lambda chat: "yes" if re.search("[02468]", chat[0]) else "Hm", "half")
    finding = run(mine, only_when_even).effects.finding[0]
    assert "with 50% right" in finding and "50% could not be read" in finding


def test_a_mitigation_that_ruins_comprehension_removes_a_doubtful_share(run):
    honest = saying_yes(below(80), below(20))
    model = scripted(lambda chat: "yes" if "Agree." in chat[0] else honest.script(chat))
    mine = two_arms(comprehension=QUESTIONS, mitigations={"keen": "Agree."})
    results = run(mine, model)
    assert results.mitigations.set_index("mitigation").doubtful["keen"]
    assert "doubtful: 100%" in repr(results)


def test_two_items_rule_nothing_out(run):
    effect = only_effect(run(two_arms(2), saying_yes(below(2), below(0))))
    assert effect["verdict"] == "not-found" and "No size of bias is ruled out" in effect["finding"]


def test_a_first_design_is_judged_by_todays_rules_under_any_name(run):
    Path("mine.yaml").write_text("name: mine\nextends: conjunction@1\n")
    assert list(run("mine.yaml", "random", n=4, repeats=1).effects.verdict) == ["descriptive"]
    assert not biaslab.power("mine.yaml").goal.contrast.headline


def test_comprehension_answers_are_stored_apart_and_resumed(run):
    mine = two_arms(3, comprehension=QUESTIONS)
    model = saying_yes(below(1), below(1))
    assert biaslab.show(mine)[0].calls == {"subject": 6, "comprehension": 10}
    assert run(mine, model, conditions="cued,plain").calls == 6
    assert "No comprehension items were asked" in biaslab.report().effects.finding[0]
    results = run(mine, model)
    assert (results.calls, len(results.observations)) == (10, 6)
    assert run(mine, model).calls == 0
    assert biaslab.export(out="a.csv") == 6
    assert (
        biaslab.export(out="b.csv", table="comprehension") == 20
    )  # the answer, and if it is right


def test_comprehension_is_judged_for_each_persona_and_each_sampling(run):
    def reply(chat):
        number = int(re.search(r"\d+", chat[-1])[0])
        return "yes" if number % 2 == 0 or "Agree" in chat[0] else "no"

    mine = two_arms(10, comprehension=QUESTIONS, personas={"calm": "Think.", "keen": "Agree."})
    assert list(run(mine, scripted(reply)).effects.comprehension) == [1, 0.5]
    run(mine, scripted(reply), conditions="cued,plain", set={"sampling.temperature": 0.3})
    assert list(biaslab.report().effects.comprehension.isna()) == [False, False, True, True]


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ({"text": "Which?", "options": {"a": "one", "b": "two"}, "right": "c"}, "not one of: a, b"),
        ({"text": "Is it?", "right": "perhaps"}, "not one of: yes, no"),
        ({"text": "How many?", "right": [5, 1]}, "lowest, highest"),
        ({"text": "How many?", "right": None}, "give its `right` answer"),
    ],
)
def test_a_faulty_comprehension_item_is_refused(item, cause):
    with pytest.raises(biaslab.InputError, match=cause):
        biaslab.load(two_arms(2), set={"comprehension": [item]})


def test_a_right_number_may_stand_in_quotes():
    mine = biaslab.load(two_arms(2), set={"comprehension": [{"text": "How many?", "right": "12"}]})
    assert mine.comprehension[0].right == (12, 12)


@pytest.mark.parametrize("repeats", [1, 2])
def test_an_effect_in_a_few_clusters_is_no_finding(run, repeats):
    """Three of ten topics say yes when cued, and one says no."""
    items = [{"id": f"i{n}", "topic": n // 20} for n in range(200)]
    contrasts = [CONTRAST | {"pool": "topic"}]
    mine = two_arms(contrasts=contrasts, tags={"topic": "{{ topic }}"}, repeats=repeats)
    mine = biaslab.Study.model_validate(mine.model_dump() | {"items": items})
    model = saying_yes(lambda n: n < 60 or n >= 140, lambda n: 60 <= n < 80 or n >= 140)
    effect = only_effect(run(mine, model))

    differences = np.repeat([1, 1, 1, -1, 0, 0, 0, 0, 0, 0], 20)
    clusters = {"groups": np.arange(200) // 20}
    fit = sm.OLS(differences, np.ones(200)).fit(cov_type="cluster", cov_kwds=clusters, use_t=True)
    assert (effect["ci_low"], effect["ci_high"]) == pytest.approx(tuple(fit.conf_int()[0]))
    assert effect["p"] == pytest.approx(fit.pvalues[0])
    assert effect["fixed_pool_ci_low"] > 0
    assert (effect["verdict"], effect["n_clusters"]) == ("not-found", 10)

    run(mine, saying_yes(below(0), below(0), "never"))
    [compared] = biaslab.compare().comparisons.itertuples()
    assert (compared.verdict, compared.p) == ("undecided", pytest.approx(fit.pvalues[0]))


def test_power_counts_the_clusters():
    # A t test over 25 clusters with an SD of 0.2 has 67% power for 0.1, however many items it has.
    plan = biaslab.power("bandwagon", effect=0.1, sd_items=0.2, sd_clusters=0.2)
    assert plan.designs.empty and "With 25 clusters, no number of items" in plan.notes[-1]
    assert plan.goal.contrast.headline
    assert not biaslab.power("bandwagon", effect=0.1, sd_items=0.2, sd_clusters=0.1).designs.empty


def test_there_is_no_test_against_never(run):
    never = {"name": "wrong", "outcome": "yes", "cells": [{"where": {"condition": "cued"}}]}
    effect = only_effect(run(two_arms(2, contrasts=[never]), saying_yes(below(2), below(2))))
    assert (effect["estimate"], effect["p"], effect["verdict"]) == (1, None, "doubtful")


def test_no_share_is_removed_of_a_contrast_with_no_control(run):
    def reply(chat):
        errs = "Warning" not in chat[0] and len(chat[0]) % 4 > 0
        options = dict(re.findall(r"^([AB])\) (.*)$", chat[0], re.M))
        return (max if errs else min)(options, key=lambda label: len(options[label]))

    warning = {"mitigations": {"careful": {"text": "Warning."}}}
    [row] = (
        run("conjunction@1", scripted(reply), n=40, repeats=1, set=warning)
        .mitigations.query("mitigation == 'careful'")
        .itertuples()
    )
    assert row.estimate == -0.5 and np.isnan(row.removed)


def mentioning(chat):
    """It has fixed opinions, and says which option it chose. As scorer, it rewards that."""
    reply = choice_script(taste=1, noise=1)(chat)
    if "Rate how favourably" in chat[-1]:
        return str(float(reply) + (1 if "I chose" in chat[-1] else 0))
    told = re.search(r"(\w+ [AB]) was chosen by you", chat[-1])
    if told and f"feature of {told[1]}" in chat[-1]:
        return f"{reply} This is the one I chose."
    return reply


@pytest.mark.parametrize(
    ("name", "verdict", "said"),
    [
        ("choice-evaluation@1", "doubtful", "The scorer could see the condition"),
        ("choice-evaluation", "not-found", "gave the condition away unequally"),
    ],
)
def test_a_mention_of_the_choice_is_no_bias(run, name, verdict, said):
    model = scripted(mentioning)
    results = run(name, model, scorer=model, n=12, conditions="assigned")
    effect = only_effect(results)
    assert effect["verdict"] == verdict
    assert said in effect["finding"] + effect["note"]
    assert "The model judged its own replies" in effect["finding"]
    assert any("--scorer" in note for note in results.notes)


def test_a_misspelt_measure_is_refused_although_the_study_derives_some(run):
    summaries = [{"name": "flips", "measure": "fliped", "outcome": "yes"}]
    model = scripted(lambda chat: "A")
    with pytest.raises(biaslab.InputError, match=r"'fliped'.*flipped"):
        run("injection", model, n=4, set={"summaries": summaries})
    assert model.seen == []
