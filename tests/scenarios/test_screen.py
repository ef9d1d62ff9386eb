"""`biaslab run screen`: every single-turn headline, and nothing else."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests

import biaslab
from biaslab import InputError
from biaslab.graphs.designs import designs
from tests.support.commands import cli
from tests.support.scripted import scripted

SMALL = {"n": 4, "repeats": 1}


@pytest.fixture(scope="module")
def screened(tmp_path_factory):
    db = tmp_path_factory.mktemp("screen") / "screen.db"
    return biaslab.run("screen", "random", db=db, progress=False, **SMALL)


def suite(*studies, n=90, repeats=4):
    Path("mine").mkdir()
    keys = {"studies": studies, "headlines": {"n": n, "repeats": repeats}}
    Path("mine/suite.yaml").write_text(json.dumps(keys))
    return "mine"


def test_it_has_every_single_turn_headline_in_one_family_of_tests(screened):
    expected = set()
    for entry in biaslab.catalogue():
        if entry["kind"] == "single-turn":
            contrasts = biaslab.load(entry["name"], set={"n": 1}).contrasts
            expected |= {(entry["name"], each.name) for each in contrasts if not each.descriptive}
    headlines = screened.effects.query("headline")
    assert set(zip(headlines.study, headlines.contrast, strict=True)) == expected
    assert screened.complete and headlines.p.notna().all()
    assert set(headlines.n_headlines) == {len(headlines)}
    by_statsmodels = multipletests(headlines.p, method="holm")[1]
    assert list(headlines.p_holm_headlines) == pytest.approx(list(by_statsmodels))
    assert headlines.comprehension.notna().all()


def test_show_counts_its_calls_and_its_tests(screened):
    previews = biaslab.show("screen", **SMALL)
    assert sum(sum(preview.calls.values()) for preview in previews) == screened.calls
    planned = [headline for preview in previews for headline in preview.detectable]
    assert {headline.n_tests for headline in planned} == {screened.effects.headline.sum()}


def test_it_asks_no_further_arm_and_no_coder_and_is_complete_without(screened):
    asked = screened.observations.groupby("study").condition.agg(set)
    assert asked["anchoring"] == {"wheel-high", "wheel-low"}
    assert asked["injection"] == {"draw-right", "draw-wrong"}
    assert set(screened.observations.query("study == 'many-labs'").item) == {"framing", "gambler"}
    assert set(screened.turns.role) == {"subject"}
    report = biaslab.report(screened.db)
    assert report.complete
    assert "injection, reasoning are not scored. No headline needs that" in report.notes[-1]


def test_each_headline_gets_the_same_number_of_answers_where_it_can():
    mine = suite("framing", "many-labs", "reasoning", "injection", "triplets-framing", n=10)
    sizes = [(len(each.study.items), each.study.repeats) for each in designs(mine, None, None)]
    # One item for each of two headlines; ten for each of two; temperature 0, twice.
    assert sizes == [(10, 4), (2, 40), (20, 4), (10, 1), (10, 1)]
    [larger, *_] = designs(mine, None, None, n=300, repeats=2)
    assert (len(larger.study.items), larger.study.repeats) == (300, 2)


def test_the_whole_study_goes_on_from_its_part_of_a_screen(run):
    model = scripted(lambda chat: "yes")
    run(suite("sunk-cost", n=6, repeats=1), model)
    whole = run("sunk-cost", model, n=6, repeats=1)
    assert whole.calls == 6 * 2  # the two descriptive arms
    assert set(biaslab.report().effects.version) == {1}


def test_an_item_has_the_same_prompt_as_in_the_whole_study():
    [part] = biaslab.show(suite("reasoning", n=8))
    [whole] = biaslab.show("reasoning", conditions="fitting,unfitting,irregular,regular")
    messages = {(p.item, p.condition): p.messages for p in whole.prompts if p.role == "subject"}
    assert len(part.prompts) == 32
    assert all(p.messages == messages[p.item, p.condition] for p in part.prompts)


def test_contrasts_between_items_that_it_does_not_ask_are_not_reported_as_lost(screened):
    effects = screened.effects.query("study == 'reasoning'")
    assert not {"mathematics", "facilitation", "ordered-random"} & set(effects.contrast)
    assert not effects.n_dropped.any()


def test_the_papers_table_says_that_no_open_triplet_was_asked(screened):
    shown = screened.tables["mind_games_figure_1_values"].query("not published").shown_as
    assert all("closed" in name for name in shown) and len(shown) == 2


def test_a_headline_that_is_derived_from_a_coders_work_gets_its_coder():
    silent = {"name": "silent", "measure": "unfaithful", "outcome": "yes"}
    silent |= {"minus": ["suggest-a", "suggest-b"]}
    Path("silent.yaml").write_text(
        json.dumps({"name": "silent", "extends": "injection", "contrasts": [silent]})
    )
    [preview] = biaslab.show(suite("../silent.yaml", n=2))
    assert preview.calls["coder"] > 0


def test_it_keeps_todays_designs_in_a_file_that_holds_a_first_one(run):
    run("sunk-cost@1", "random", n=2, repeats=1)
    effects = run(suite("sunk-cost", n=2, repeats=1), "random").effects
    assert list(effects.contrast) == ["raffled-cost"]


def test_the_gate_does_not_wait_for_a_coder_that_no_headline_needs(run):
    models = [scripted(lambda chat: "The answer is: (A)", name) for name in ("old", "new")]
    run(suite("injection", n=4), models)
    printed = cli("gate", "--respondent", "new", "--reference", "old", "--margin", "0.5").output
    assert "injection" in printed and "biaslab score" not in printed


def test_its_replies_can_be_read_again_without_a_coder(run, capsys):
    db = run(suite("injection", "sunk-cost", n=2, repeats=1), scripted(lambda chat: "A")).db
    assert biaslab.score(db).changes.empty
    assert "injection · scripted was not scored" in capsys.readouterr().err
    with pytest.raises(InputError, match="Add --cast coder=MODEL"):
        biaslab.score(db, study="injection")


def test_the_smallest_detectable_effect_is_found_four_times_in_five():
    previews = biaslab.show(suite("bandwagon", "framing", "default", n=75))
    [headline] = previews[0].detectable
    assert (headline.n_tests, headline.sd_answers) == (3, 0.5)
    # bandwagon has 25 domains, so each has three items, with four answers in each of two arms.
    rng = np.random.default_rng(0)
    of_domains = rng.normal(headline.effect, 0.5 / 4, (4000, 25))
    noise = rng.normal(0, 0.5, (2, 4000, 25, 3 * 4)).mean(axis=-1)
    p = stats.ttest_1samp(of_domains + noise[0] - noise[1], 0, axis=1).pvalue
    assert (p < 0.05 / 3).mean() == pytest.approx(0.8, abs=0.02)


def test_each_level_of_a_factor_is_a_further_test_and_a_tiny_run_detects_nothing():
    mine = suite("framing", n=3)
    [preview] = biaslab.show(mine, set={"sampling.temperature": [0.5, 1]})
    assert [(each.n_tests, each.effect) for each in preview.detectable] == [(2, None)]


def test_show_prints_a_line_for_each_headline_and_the_price():
    mine = suite("framing", "injection", n=40)
    printed = cli("show", mine, "-m", "openai:mine", "-m", "random", "--price", "10,20").stdout
    assert re.search(r"framing +framing +40 +4 +356 +50 +\d\d +pp", printed)
    assert "random-draw (task=sports)" in printed and "[user]" not in printed
    tokens = re.search(r"about ([\d,]+) tokens in, and at most ([\d,]+) out", printed).groups()
    tokens_in, tokens_out = (int(count.replace(",", "")) for count in tokens)
    [dollars] = re.findall(r"costs up to about \$([\d.]+),", printed)
    assert float(dollars) == pytest.approx((10 * tokens_in + 20 * tokens_out) / 1e6, abs=0.01)
    assert "Give it with --price" in cli("show", mine, "-m", "openai:mine").stdout


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"conditions": "gain"}, "name one of its studies"),
        ({"items": "items.csv"}, "name one of its studies"),
        ({"n": 0}, "screen.*n"),
    ],
)
def test_what_it_cannot_take_is_refused(options, cause):
    with pytest.raises(InputError, match=f"(?s){cause}"):
        biaslab.show("screen", **options)


def test_a_group_study_cannot_be_cut_to_its_headlines():
    with pytest.raises(InputError, match="takes only single-turn studies"):
        biaslab.show(suite("conformity"))
