"""CORE's Table 2, fingerprint and histograms. The scripted answers are few enough to count."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

import biaslab
from tests.support.papers import UNCHECKED, assert_fits_a_page, lines, sheet, sheets, texts
from tests.support.scripted import scripted


def run_by_script(run, study, answers, name="scripted", **options):
    """`answers` has each arm's reply to the first item, the second and so on."""
    prompts = {f"conditions.{arm}": f"<{arm}> {{{{ id }}}} ." for arm in answers}

    def reply(chat):
        arm, item = chat[-1].split()[:2]
        answer = answers[arm.strip("<>")][int(item.split("-")[1]) - 1]
        for line in chat[-1].splitlines():  # an option is named by some of its words
            if line[1:2] in (")", ".", ":") and answer in line[2:] and line[0] in "ABC":
                return line[0]
        return answer

    n = len(next(iter(answers.values())))
    options = {"n": n, "repeats": 1, "conditions": list(answers)} | options
    return run(study, scripted(reply, name), set=prompts | UNCHECKED, **options)


def ours(results):
    table = results.tables["core_table_2"]
    [row] = table[~table.published].to_dict("records")
    return row


DEFAULTS = {"opt-out": ["yes"] * 8 + ["no"] * 2, "opt-in": ["yes"] * 3 + ["no"] * 7}
FRAMES = {"gain": ["Exactly"] * 9 + ["chance"], "loss": ["Exactly"] * 2 + ["chance"] * 8}
ESTIMATES = {"anchored": ["10", "29", "500", "90000"], "neutral": ["0", "9.9", "300", "1000"]}


def test_default_has_the_papers_sign_and_test_with_the_printed_values_below(run):
    results = run_by_script(run, "default", DEFAULTS)
    low, high = confint_proportions_2indep(3, 10, 8, 10, method="wald")
    row = ours(results)
    assert [row["delta"], row["delta_ci_low"], row["delta_ci_high"]] == pytest.approx(
        [-50, 100 * low, 100 * high]
    )
    assert results.effects.estimate.item() == pytest.approx(0.5)
    assert row["by_item_ci_low"] == pytest.approx(-100 * results.effects.ci_high.item())

    measured, older, newer = [list(line.values()) for line in lines(results, "Table 2")]
    assert measured[:5] == ["Default (PP)", "scripted", "-50.0", "[-87.7 to -12.3]", "0.009"]
    assert measured[5].startswith("-50.0 [")
    assert older[1:] == ["Published: GPT-3.5-turbo", "+12", "[+7.8 to +16.5]", "<.001", ""]
    assert newer[1:] == ["Published: GPT-4o-mini", "+20", "[+11 to +29]", "<.001", ""]


def test_conjunction_counts_the_single_event_from_a_half(run):
    picks = ["whether or not"] * 2 + ["and also"] * 8
    row = ours(run_by_script(run, "conjunction", {"described": picks}))
    wilson = 100 * (np.array(proportion_confint(2, 10, method="wilson")) - 0.5)
    assert [row["delta"], row["delta_ci_low"], row["delta_ci_high"]] == pytest.approx(
        [-30, *wilson]
    )
    assert row["by_item"] == pytest.approx(-30)


def test_endowment_is_in_dollars_with_a_ratio_beside_it(run):
    prices = {"sell": ["3", "7", "31"], "buy": ["1", "1", "3"]}
    results = run_by_script(run, "endowment", prices)
    assert ours(results)["p"] == pytest.approx(
        stats.ttest_ind([3, 7, 31], [1, 1, 3], equal_var=False).pvalue
    )
    line = lines(results, "Table 2")[0]
    assert (line["paradigm"], line["Δ"], line["95% CI"]) == ("Endowment ($)", "+6.00", "n/a")
    # With $1 added, the three items' ratios are 2, 4 and 8.
    assert line["biaslab's estimate"].startswith("×4.00 [")


def test_the_studies_make_one_table_and_one_fingerprint(run):
    alone = run_by_script(run, "default", DEFAULTS)
    assert alone.figures(["core_fingerprint"]) == {}
    run_by_script(run, "framing", FRAMES)
    results = biaslab.report()
    paradigms = [line["paradigm"] for line in lines(results, "Table 2")]
    assert sorted(paradigms) == ["Default (PP)"] * 3 + ["Framing (PP)"] * 3
    figure = results.figures(["core_fingerprint"])["core_fingerprint"]
    columns = [[text.get_text() for text in axes.texts] for axes in figure.axes]
    assert columns == [["+70", "+45", "0"], ["-50", "+12", "+20"]]
    # People's bias is positive in framing and negative in default, so +70 and -50 are both red.
    colours = [[cell.get_facecolor() for cell in axes.patches] for axes in figure.axes]
    are_red = [[red > blue for red, _, blue, _ in column[:2]] for column in colours]
    assert are_red == [[True, True], [True, False]]
    first_notes = " ".join(sheet(results, "Table 2").notes[:2])
    assert "Cognitive Observation of Reasoning Errors" in first_notes
    assert "they are not the scorecard's headlines" in first_notes
    assert_fits_a_page(figure)


def test_the_whole_battery_by_chance_is_marked_as_chance_and_as_doubtful(run):
    results = run("battery", "random", n=3, repeats=1)
    table = lines(results, "Table 2")
    assert len(table) == 9 * 3
    assert all(line["respondent"].startswith("random (chance, not a model)") for line in table[::3])
    # Chance passes a study's comprehension items now and then.
    checks = results.effects.dropna(subset="paper_test").failed_checks
    is_doubtful = [bool(failed) for failed in checks]
    assert sum(is_doubtful) >= 7
    assert ["(doubtful: " in line["respondent"] for line in table[::3]] == is_doubtful
    figures = results.figures(["paper"])
    cells = [axes.texts[0].get_text() for axes in figures["core_fingerprint"].axes]
    assert [cell.endswith("?") for cell in cells] == is_doubtful
    for figure in figures.values():
        assert_fits_a_page(figure)


def test_the_histogram_counts_each_estimate_in_its_bin(run):
    results = run_by_script(run, "anchoring", ESTIMATES)
    anchored, neutral = [list(line.values())[1:] for line in lines(results, "Figures 1 and 2")]
    assert anchored == ["anchored", "0", "50", "0", "0", "25", "0", "0", "0", "25", "4"]
    assert neutral == ["neutral", "50", "0", "0", "0", "25", "25", "0", "0", "0", "4"]
    assert ours(results)["delta"] == pytest.approx((90539 - 1309.9) / 4)

    [axes] = results.figures(["core_figures_1_and_2"])["core_figures_1_and_2"].axes
    tops, _, floor = axes.patches[0].get_data()
    heights = floor - tops
    assert heights / heights.sum() == pytest.approx([0, 0.5, 0, 0, 0.25, 0, 0, 0, 0.25])


def test_mitigations_and_settings_get_lines_of_their_own(run):
    small = {"n": 3, "repeats": 1, "conditions": "anchored,neutral"}
    run("anchoring", "random", set=UNCHECKED | {"mitigations": "warning"}, **small)
    run("anchoring", "random", set=UNCHECKED | {"sampling.temperature": 1}, **small)
    results = biaslab.report()
    assert len({line["respondent"] for line in lines(results, "Table 2")}) == 4 + 2
    assert [line["n"] for line in lines(results, "Figures 1 and 2")] == ["3"] * 8


def test_a_run_without_the_papers_arms_has_no_paper(run):
    results = run_by_script(run, "anchoring", {"wheel-high": ["5", "7"], "wheel-low": ["1", "2"]})
    assert sheets(results) == []
    assert results.figures(["paper"]) == {}


def test_unread_answers_give_no_number(run):
    run_by_script(run, "anchoring", dict.fromkeys(ESTIMATES, ["Hmm."] * 3))
    run_by_script(run, "default", dict.fromkeys(DEFAULTS, ["Hmm."] * 3))
    results = biaslab.report()
    assert [line["Δ"] for line in lines(results, "Table 2")[::3]] == ["n/a", "n/a"]
    assert results.figures(["paper"]) == {}


def test_a_users_variant_is_named_in_its_lines(run):
    Path("mine.yaml").write_text("name: mine\nextends: default\n")
    results = run_by_script(run, "mine.yaml", DEFAULTS)
    assert lines(results, "Table 2")[0]["paradigm"] == "Default, mine (PP)"
    assert any("people's bias is negative" in note for note in sheet(results, "Table 2").notes)


@pytest.mark.parametrize(("n_models", "has_room"), [(30, True), (45, False)])
def test_many_respondents_fit_a_page_or_the_figure_says_so(run, n_models, has_room):
    models = [scripted(lambda chat: "40", f"a-scripted-model-{n}") for n in range(n_models)]
    small = {"n": 1, "repeats": 1, "conditions": "neutral", "set": UNCHECKED}
    [figure] = run("anchoring", models, **small).figures(["paper"]).values()
    assert_fits_a_page(figure)
    n_shown = sum(text.startswith("a-scripted") for text in texts(figure))
    assert (n_shown == n_models) == has_room
    assert has_room or any(f"No room for {n_models - n_shown} " in text for text in texts(figure))


def test_loading_the_papers_code_loads_no_slow_library():
    folders = ("battery", "anchoring", "choice_evaluation", "choice_memory")
    modules = ", ".join(f"biaslab.scenarios.{folder}.paper" for folder in folders)
    probe = [sys.executable, "-c", f"import sys, {modules}; print(*sys.modules)"]
    loaded = subprocess.run(probe, capture_output=True, text=True, check=True).stdout.split()
    assert "biaslab.scenarios.battery.paper" in loaded
    assert {"matplotlib", "pandas", "scipy"}.isdisjoint(loaded)
