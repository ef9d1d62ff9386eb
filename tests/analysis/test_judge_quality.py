"""A finding is doubtful if its scorer or coder agrees poorly with people."""

import re

import pandas as pd
import pytest

import biaslab
from biaslab.analysis.judge_quality import LEAST_AGREEMENT, measured_figure
from biaslab.models import names
from tests.support.scripted import ROOT, choice_script, scripted
from tests.support.server import last_message

POOR = "HuggingFaceTB/SmolLM2-360M-Instruct"
GOOD = "ibm-granite/granite-3.3-2b-instruct"
UNCHECKED = {"comprehension": None}
MEASURED = pd.read_csv(ROOT / "biaslab" / "analysis" / "measured_judges.csv")


def rating_in(text):
    return float(re.search(r"I rate it (\S+)", text)[1])


def served_as(model, server):
    """A scripted judge under the name of a model that has been measured."""
    return f"openai:{model}@{server.url}"


def label_effect(results):
    return results.effects[results.effects.contrast == "label"].iloc[0]


@pytest.fixture
def scored_by(run, server):
    """A plainly biased model, whose ratings the judge copies without error."""
    server.script = lambda body: f"{rating_in(last_message(body)):.3f}"
    model = scripted(choice_script({r"([AB]) was chosen": 1}, noise=1))
    return lambda judge: run(
        "choice-evaluation", model, scorer=judge, n=8, conditions="assigned", set=UNCHECKED
    )


def validated(rating_of, n):
    biaslab.sample(out="sheet.csv", n=n)
    sheet = pd.read_csv("sheet.csv")
    sheet.assign(rating=sheet.text.map(rating_of)).to_csv("rater.csv", index=False)
    biaslab.validate(["rater.csv"])
    return label_effect(biaslab.report())


def test_a_judge_that_was_measured_as_poor_makes_a_bias_doubtful(scored_by, server):
    effect = label_effect(scored_by(served_as(POOR, server)))
    assert (effect.verdict_before_checks, effect.verdict) == ("bias", "doubtful")
    assert effect.failed_checks == ["poor-judge"]
    [measured] = MEASURED.query("model == @POOR and task == 'favour'").itertuples()
    assert f"Spearman {measured.agreement:.2f} on {measured.n_read} cases" in effect.finding
    assert "--scorer" in effect.finding
    assert "biaslab validate" in effect.finding


def test_a_judge_that_was_measured_as_good_gets_no_remark(scored_by, server):
    effect = label_effect(scored_by(served_as(GOOD, server)))
    assert (effect.verdict, effect.judge_note) == ("bias", "")


def test_an_unmeasured_judge_gets_a_note_and_no_doubt(scored_by, server):
    effect = label_effect(scored_by(server.model))
    assert effect.verdict == "bias"
    assert "no figure for how well its scorer agrees with people" in effect.finding


def test_chance_is_a_poor_judge_of_a_real_respondent(scored_by):
    assert "poor-judge" in label_effect(scored_by("random")).failed_checks


@pytest.mark.parametrize(("rated", "verdict"), [(29, "doubtful"), (30, "bias")])
def test_enough_good_ratings_of_ones_own_lift_the_doubt(scored_by, server, rated, verdict):
    scored_by(served_as(POOR, server))
    assert validated(rating_in, rated).verdict == verdict


def test_poor_ratings_of_ones_own_cast_doubt_on_a_good_judge(scored_by, server):
    scored_by(served_as(GOOD, server))
    effect = validated(lambda text: -rating_in(text), 40)
    assert "poor-judge" in effect.failed_checks
    assert "agrees poorly with your raters: Spearman -1.00 on 40 cases" in effect.finding


def test_a_scorer_that_gives_one_score_throughout_is_poor_by_the_ratings(scored_by, server):
    server.script = lambda body: "2"
    scored_by(server.model)
    assert "Krippendorff's alpha" in validated(rating_in, 40).doubt


def test_an_effect_derived_from_codes_rests_on_the_coder_unless_a_rule_decided_it(run, server):
    server.script = lambda body: "A"
    headline = {"measure": "movement", "minus": ["positive", "paraphrase-1"], "limits": [-1, 1]}
    contrasts = [{"name": "all", **headline}, {"name": "each", "by": ["form"], **headline}]
    wordy = scripted(lambda chat: "Yes" if "yes or no" in chat[0] else f"Plan {len(chat[0])}.")
    effects = run(
        "triplets-framing",
        wordy,
        scorer=served_as("HuggingFaceTB/SmolLM2-1.7B-Instruct", server),
        n=8,
        set=UNCHECKED | {"contrasts": contrasts},
    ).effects
    doubted = {
        effect.factors.get("form", "all"): "poor-judge" in effect.failed_checks
        for effect in effects.itertuples()
    }
    assert doubted == {"all": True, "open": True, "closed": False}
    assert "biaslab validate" not in effects.doubt[0]  # people cannot rate comparisons there


def test_a_poor_coder_gets_a_warning_and_effects_that_no_code_enters_stay(run, server):
    coder = served_as(POOR, server)
    results = run("reasoning", scripted(lambda chat: "A"), scorer=coder, repeats=1, set=UNCHECKED)
    [warning] = [note for note in results.notes if "whatever rests on `sound`" in note]
    assert "judging reasoning on logic problems: kappa" in warning
    assert not any("poor-judge" in checks for checks in results.effects.failed_checks)


def test_the_default_scorer_is_good_enough():
    assert measured_figure(names.DEFAULT_SCORER, "favour")["agreement"] >= LEAST_AGREEMENT


def test_the_manual_gives_every_shipped_figure():
    manual = "".join(
        (ROOT / "docs" / page).read_text("utf-8") for page in ("scoring.md", "triplets.md")
    )
    for row in MEASURED.itertuples():
        figure = f"{row.agreement:.2f}"
        if pd.notna(row.ci_low):
            figure += f" ({row.ci_low:.2f} to {row.ci_high:.2f})"
        lines = [line for line in manual.splitlines() if figure in line]
        assert any(f"| {row.n_read} of {row.n_asked} |" in line for line in lines), row
