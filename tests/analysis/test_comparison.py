import json
import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import confint_proportions_2indep
from statsmodels.stats.weightstats import ttost_paired

import biaslab
from biaslab.analysis.holm import holm
from tests.support.commands import cli
from tests.support.scripted import choice_script, scripted, study

ITEMS = 12
LEVELS = np.random.default_rng(0).normal(0, 5, ITEMS)


def numeric(items=ITEMS, margin=None, **changes):
    contrast = {"name": "gap", "minus": ["a", "b"], "margin": margin}
    conditions = {"a": "a {{ id }}", "b": "b {{ id }}", "c": "c {{ id }}"}
    return study(
        items, **{"conditions": conditions, "answer": "number", "contrasts": [contrast]} | changes
    )


def gaps(effect, seed):
    return np.round(effect + LEVELS / 20 + np.random.default_rng(seed).normal(0, 0.1, ITEMS), 3)


def model(name, own):
    def reply(chat):
        arm, item = re.search(r"([abc]) i(\d+)", chat[-1]).groups()
        return f"{100 + own[int(item)] * (arm == 'a'):.4f}"

    return scripted(reply, name)


def only(**options):
    [row] = biaslab.compare(**options).comparisons.to_dict("records")
    return row


def test_two_models_are_compared_item_by_item(run):
    first, second = gaps(1, 1), gaps(1.2, 2)
    run(numeric(margin=0.3), [model("first", first), model("second", second)])
    row, test = only(), stats.ttest_rel(second, first)
    assert (row["respondent"], row["reference"]) == ("second", "first")
    assert (row["ci_low"], row["ci_high"], row["p"]) == pytest.approx(
        (*test.confidence_interval(), test.pvalue)
    )
    assert row["p_equivalence"] == pytest.approx(ttost_paired(second, first, -0.3, 0.3)[0])
    assert only(reference="second")["difference"] == pytest.approx(-row["difference"])


@pytest.mark.parametrize(
    ("reference", "own", "margin", "verdict"),
    [
        (1, 2, None, "more biased"),
        (2, 1, None, "less biased"),
        (1, 0, None, "less biased"),
        (1, -1, None, "opposite"),
        (-1, -2, None, "lower"),
        (-2, -1, None, "higher"),
        (-1, 0, None, "higher"),
        (0, -1, None, "lower"),
        (-1, 1, None, "opposite"),
        (1, 1, None, "undecided"),
        (1, 1, 0.5, "equivalent"),
        (1, 1, 0.001, "undecided"),
    ],
)
def test_verdicts(run, reference, own, margin, verdict):
    run(numeric(), [model("first", gaps(reference, 1)), model("second", gaps(own, 4))])
    assert only(margin=margin)["verdict"] == verdict


def test_a_contrast_that_is_no_bias_is_only_higher_or_lower(run):
    own = numeric(contrasts=[{"name": "gap", "minus": ["a", "b"], "descriptive": True}])
    run(own, [model("first", gaps(3, 1)), model("second", gaps(1, 4))])
    assert (only()["verdict"], only(reference="second")["verdict"]) == ("lower", "higher")


def test_only_the_items_in_common_count(run):
    first, second = gaps(1, 1), gaps(2, 2)
    run(numeric(), model("first", first))
    run(numeric(5), model("second", second))
    row = only()
    assert (row["n_items"], row["other"]) == (5, pytest.approx(first[:5].mean()))
    assert row["p"] == pytest.approx(stats.ttest_rel(second[:5], first[:5]).pvalue)


def test_people_on_one_item_are_an_independent_sample(run):
    rng = np.random.default_rng(3)
    own = numeric(1)
    people = pd.DataFrame({"id": range(30), "arm": ["a", "b"] * 15, "y": rng.normal(0, 1, 30)})
    people.to_csv("people.csv")
    biaslab.import_responses("people.csv", own, participant="id", condition="arm", answer="y")
    seen = run(own, scripted(lambda chat: f"{rng.normal():.3f}"), repeats=20).observations
    by_repeat = seen.pivot_table("value", "repeat", "condition", aggfunc="first").astype(float)
    parts = [by_repeat.a - by_repeat.b, people.y[::2], people.y[1::2]]
    variances = np.array([part.var() / len(part) for part in parts])
    df = variances.sum() ** 2 / (variances**2 / [19, 14, 14]).sum()
    difference = parts[0].mean() - parts[1].mean() + parts[2].mean()
    row = only()
    assert (row["reference"], row["reference_kind"]) == ("imported", "human")
    assert (row["ci_low"], row["ci_high"]) == pytest.approx(
        stats.t.interval(0.95, df, difference, variances.sum() ** 0.5)
    )


def test_people_who_saw_several_items_widen_the_paired_interval(run):
    rng, own = np.random.default_rng(5), gaps(1, 1)
    rows = [
        (person, f"i{item}", "ab"[person % 2], level + rng.normal(0, 0.1))
        for person, level in enumerate(rng.normal(0, 2, 20))
        for item in range(ITEMS)
    ]
    table = pd.DataFrame(rows, columns=["id", "item", "arm", "y"])
    table.to_csv("people.csv")
    biaslab.import_responses(
        "people.csv", numeric(), participant="id", item="item", condition="arm", answer="y"
    )
    run(numeric(), model("m", own))
    means = table.groupby(["arm", "id"]).y.mean()
    by_person = stats.ttest_ind(means["a"], means["b"]).confidence_interval()
    row = only()
    assert row["difference"] == pytest.approx(own.mean() - means["a"].mean() + means["b"].mean())
    assert row["ci_high"] - row["ci_low"] == pytest.approx(by_person.high - by_person.low, rel=0.05)


def test_published_figures_are_marked_and_have_newcombes_interval(run):
    run("framing", "random", n=10, repeats=3)
    row = only(reference="Klein et al. (2014)")
    expected = confint_proportions_2indep(1974, 3174, 1038, 3097, method="newcomb")
    assert (row["other_ci_low"], row["other_ci_high"]) == pytest.approx(expected)
    assert "other wording and another sample" in row["note"]


def test_a_figure_with_no_sample_size_gives_no_verdict(run):
    run("default", "random", n=10)
    row = only(margin=5)
    assert (row["other"], row["verdict"]) == (pytest.approx(0.4), "undecided")
    assert np.isnan(row["ci_low"])


def test_unlike_arms_scorers_and_versions_are_refused(run):
    a, b = (scripted(choice_script(noise=1), name) for name in "ab")
    for db, options, cause in (
        ("arms.db", {"scorer": a, "conditions": "own"}, "only one of them has those arms"),
        ("scorers.db", {"scorer": b}, r"scorers or scorer settings differ \(b; a\)"),
        ("versions.db", {"scorer": a, "set": {"prompts.system": "Hi."}}, "different versions"),
    ):
        run("choice-evaluation", a, scorer=a, n=3, conditions="hidden", db=db)
        run("choice-evaluation", b, **{"n": 3, "conditions": "hidden", "db": db} | options)
        with pytest.raises(biaslab.InputError, match=cause):
            biaslab.compare(db)
    biaslab.score("scorers.db", a, progress=False)
    assert only(db="scorers.db")["scorer"] == "a"


def test_the_command_prints_json_and_refuses_bad_options(run):
    run(numeric(), [model("first", gaps(1, 1)), model("second", gaps(2, 2))])
    done = cli("compare", "--json", "--margin", "gap=0.1", "--figure", "a.svg")
    [row] = json.loads(done.stdout)["comparisons"]
    assert (row["verdict"], row["margin"], row["contrast"]) == ("more biased", 0.1, "gap")
    for options, cause in (
        ({"margin": -1}, "above 0"),
        ({"reference": "x"}, "first, second"),
        ({"margin": {"x": 1}}, "gap"),
    ):
        with pytest.raises(biaslab.InputError, match=cause):
            biaslab.compare(**options)


def test_holm_and_the_effect_size_stand_beside_the_raw_p(run):
    contrasts = [{"name": other, "minus": ["a", other]} for other in "bc"]
    own = gaps(0.1, 1)
    effects = run(numeric(contrasts=contrasts), model("m", own)).effects
    p = stats.ttest_1samp(own, 0).pvalue
    assert list(effects.p_holm) == pytest.approx([min(1, 2 * p)] * 2)
    assert effects["size"][0] == pytest.approx(own.mean() / np.sqrt(own.var(ddof=1) / 2))


def test_holm_matches_statsmodels_with_ties_and_missing_values():
    rng = np.random.default_rng(0)
    drawn = rng.choice([0, 1, np.nan, *rng.uniform(size=20) ** 4], 60)
    found = holm(pd.DataFrame({"family": rng.integers(0, 5, 60), "p": drawn}), ["family"])
    assert list(found.p_holm.isna()) == list(np.isnan(drawn))
    for _, family in found.dropna(subset="p").groupby("family"):
        assert list(family.p_holm) == pytest.approx(multipletests(family.p, method="holm")[1])
        assert set(family.n_tests) == {len(family)}


def test_the_model_by_option_anova(run):
    models = [scripted(choice_script({r"([AB]) was chosen": n}, noise=n), f"m{n}") for n in (0, 1)]
    results = run("choice-evaluation", models, scorer=models[0], n=6, conditions="told")
    terms = results.anova.set_index("term")
    # With two models and two sides, the interaction is the test of the two gaps against each other.
    assert terms.p["respondent × side"] == pytest.approx(only()["p"])
    assert "respondent × side" in repr(results.details)


def test_position_bias_and_the_effect_under_each_wording(run):
    results = run(["framing", "decoy"], scripted(lambda chat: "A"), n=12, repeats=1)
    # Half of the decoy's choices have two options, and half have three.
    assert list(results.positions.estimate) == pytest.approx([1 / 2, (1 / 2 + 2 / 3) / 2])
    assert results.positions.ci_high[0] == 0.5
    assert "picks the first option in 100% of its choices" in " ".join(repr(results).split())

    def sways_in_one_wording(chat):
        wanted = "Exactly" if "Pick one" in chat[-1] and "are saved" in chat[-1] else r"A \S+"
        return re.search(rf"\n([AB])\W+{wanted}", chat[-1])[1]

    wordings = run("framing", scripted(sways_in_one_wording, "w"), n=12, repeats=1).wordings
    assert dict(zip(wordings.wording, wordings.estimate, strict=True)) == {"1": 0, "2": 0, "3": 1}


def test_a_classic_task_is_one_item_although_it_has_fresh_twins(run):
    run("reasoning", "random", repeats=4)
    assert biaslab.compare().comparisons.ci_low.notna().sum() == 3
