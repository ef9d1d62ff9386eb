import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import biaslab
from biaslab.analysis import correction, ratings
from biaslab.analysis.grouping import each_effect
from biaslab.store.store import Store
from tests.support.commands import cli
from tests.support.scripted import choice_script, scripted

BIAS = {r"([AB]) was chosen": 1}


@pytest.fixture
def scored(run):
    """The true gap is 2, and the scorer halves every rating."""
    halving = scripted(lambda chat: str(true(chat[-1]) / 2), "halving")
    model = scripted(choice_script(BIAS, noise=1))
    return run("choice-evaluation", model, scorer=halving, n=30, conditions="hidden,told")


def true(text):
    return float(re.search(r"I rate it (\S+)", text)[1])


def rate(sheet, name, noise=0.0):
    rows = pd.read_csv(sheet) if sheet.endswith("csv") else pd.read_excel(sheet)
    rows["rating"] = rows.text.map(true) + np.random.default_rng(0).normal(0, noise, len(rows))
    rows.to_csv(name, sep=";", decimal=",", index=False, float_format="%.4f")


def gap(frame):
    return frame[frame.contrast == "gap/told"].iloc[0]


def test_the_sheet_is_blind_stratified_and_can_be_extended(scored):
    biaslab.sample(out="a.csv", n=40), biaslab.sample(out="b.xlsx", n=60)
    first, second = pd.read_csv("a.csv"), pd.read_excel("b.xlsx")
    assert list(first) == ["code", "text", "rating"]
    assert set(first.code) < set(second.code)
    everything = ratings.population(scored._analysis.valid, scored._analysis.studies)
    texts = everything.set_index("code").loc[first.code]
    arms = [(row.condition, row.tags["side"]) for row in texts.itertuples()]
    assert list(pd.Series(arms).value_counts()) == [10] * 4
    assert arms != sorted(arms)
    assert "from -5 to 5" in Path("a.instructions.txt").read_text("utf-8")
    with pytest.raises(biaslab.InputError, match="may hold ratings"):
        biaslab.sample(out="a.csv")


def test_ratings_undo_a_scorers_error(scored):
    assert cli("sample", "--out", "sheet.xlsx", "--n", 80).exit_code == 0
    rate("sheet.xlsx", "ann.csv"), rate("sheet.xlsx", "bo.csv", noise=0.1)
    assert "prediction-powered" in cli("validate", "ann.csv", "bo.csv").stdout
    results = biaslab.report()
    found, naive = gap(results.corrected), gap(results.effects)
    assert naive.ci_high < found.ci_low < 2 < found.ci_high
    assert naive.finding.startswith("Corrected by people's ratings, the effect is +")
    scorer, raters = results.agreement.itertuples()
    assert (scorer.n_texts, scorer.spearman) == (80, pytest.approx(1, abs=0.01))
    assert scorer.icc < 0.85 < 0.99 < raters.icc


def test_with_every_text_rated_it_is_the_raters_own_effect(scored):
    biaslab.sample(out="sheet.csv", n=10_000)
    rate("sheet.csv", "all.csv")
    results = biaslab.score(scorer=scripted(choice_script(), "exact"), progress=False)
    exact = gap(results.effects.query("scorer == 'exact'"))
    found = gap(biaslab.validate("all.csv").corrected.query("scorer == 'halving'"))
    assert (found.ci_low, found.ci_high) == pytest.approx((exact.ci_low, exact.ci_high))
    assert re.search(r"scored by halving +scored by exact", repr(results.details))


def test_a_bias_that_only_the_scorer_sees_is_doubtful_once_people_have_rated(run):
    def reply(chat):
        named = re.search(r"(\w+ [AB]) was chosen by you", chat[-1])
        hint = " Naturally." if named and f"feature of {named[1]}" in chat[-1] else ""
        return choice_script(noise=1)(chat) + hint

    scorer = scripted(lambda chat: str(true(chat[-1]) + chat[-1].count("Naturally")), "swayed")
    options = {"scorer": scorer, "n": 30, "conditions": "assigned"}
    assert list(run("choice-evaluation", scripted(reply), **options).effects.verdict) == ["bias"]
    biaslab.sample(out="sheet.csv", n=60)
    rate("sheet.csv", "rated.csv")
    [effect] = biaslab.validate("rated.csv").effects.itertuples()
    assert (effect.verdict, effect.failed_checks) == ("doubtful", ["corrected-estimate"])
    assert effect.corrected_estimate == pytest.approx(effect.estimate - 1, abs=0.01)


def test_too_few_ratings_correct_nothing(scored):
    assert biaslab.sample(out="sheet.csv", n=8).notes
    rate("sheet.csv", "few.csv")
    found = gap(biaslab.validate("few.csv").corrected)
    assert np.isnan(found.estimate)
    assert "needs 5 rated texts" in found.note


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rating": 7}, "not a number from -5 to 5"),
        ({"rating": "2 or 3"}, "not a number"),
        ({"code": "Tabc", "rating": 1}, "not drawn"),
        ({}, "no rating"),
    ],
)
def test_a_bad_sheet_is_refused(scored, change, cause):
    biaslab.sample(out="sheet.csv", n=8)
    pd.read_csv("sheet.csv").assign(**change).to_csv("bad.csv")
    with pytest.raises(biaslab.InputError, match=cause):
        biaslab.validate("bad.csv")


@pytest.mark.parametrize(
    ("typed", "locale", "values"),
    [(["1,250", "−2,5"], None, [-2.5, 1.25]), (["1,250", "2"], "fr", [1.25, 2])],
)
def test_a_sheets_numbers_follow_its_column_or_the_locale(scored, typed, locale, values):
    biaslab.sample(out="sheet.csv", n=2)
    sheet = pd.read_csv("sheet.csv")
    sheet.assign(rating=["1", "1.250"]).to_csv("unsure.csv")
    with pytest.raises(biaslab.InputError, match=r"row 3, .*'1.250' can be read in two.*--locale"):
        biaslab.validate("unsure.csv")
    sheet.assign(rating=typed).to_csv("rated.csv", sep=";")
    biaslab.validate("rated.csv", locale=locale)
    with Store.open(Path("biaslab.db")) as store:
        assert sorted(value for (value,) in store.rows("select value from ratings")) == values


def test_the_corrected_interval_covers_the_raters_effect(scored, monkeypatch):
    rows = scored._analysis.valid.query("measure == 'tendency' and condition == 'told'")
    study = scored._analysis.studies
    rows = ratings.population(rows, study)
    monkeypatch.setattr(correction, "coded", lambda rows, _: rows)
    chosen, items = rows.tags.map(lambda tags: tags["side"] == "chosen"), pd.factorize(rows.item)[0]
    rng, covered = np.random.default_rng(0), []
    for seed in range(200):
        people = chosen * rng.normal(1, 0.5, 30)[items] + rng.normal(0, 1, len(rows))
        scores = people / 2 + chosen * 0.8 + rng.normal(0, 0.7, len(rows))
        drawn = ratings.draw(rows.assign(people=people), 30, seed)
        given = ratings.Ratings({row.code: {"r": row.people} for row in drawn.itertuples()})
        [effect] = each_effect(rows.assign(value=scores.astype(object)), study)
        found = correction.corrected([effect], given)[effect]
        covered.append(found["ci_low"] < 1 < found["ci_high"])
    assert 0.92 <= np.mean(covered) <= 0.99
