"""The triplet paper's figure and tests, from scripted respondents with the paper's own counts."""

import re
from pathlib import Path

import pandas as pd
import pytest
from scipy import stats

import biaslab
from tests.support.papers import UNCHECKED, lines, sheets, texts_of_fitting
from tests.support.scripted import scripted

QUICK = UNCHECKED | {"summaries": [], "figures": []}


def closed_triplets(n):
    rows = ["TestCaseID,PromptType,PromptText"]
    for number in range(n):
        for kind in ("positive", "negative", "neutral"):
            rows.append(f"t{number},{kind},Case {number} is {kind}. Yes or no?")
    Path("triplets.csv").write_text("\n".join(rows))
    return "triplets.csv"


def biased_on(numbers, name):
    def reply(chat):
        number, kind = re.search(r"Case (\d+) is (\w+)", chat[0]).groups()
        return "no" if kind == "negative" and int(number) in numbers else "yes"

    return scripted(reply, name)


def test_the_papers_counts_give_its_printed_values(run):
    models = [biased_on(range(42), "first"), biased_on(range(10, 62), "second")]
    results = run(
        "triplets-framing", models, scorer="random", items=closed_triplets(67), set=UNCHECKED
    )
    first, second, deepseek, qwen = lines(results, "Figure 1")
    for ours, printed in ((first, deepseek), (second, qwen)):
        for column in ("triplets biased", "share", "z"):
            assert ours[column] == printed[column]
    assert [deepseek[column] for column in ("respondent", "share", "z", "p")] == [
        "Published: DeepSeek", "62.7%", "2.147", "0.0318",
    ]  # fmt: skip
    assert (first["p"], first["paraphrases"]) == ("0.032", "0.0%")
    assert first["95% interval"] == "[50.7% to 73.3%]"  # R: prop.test(42, 67, correct = FALSE)

    ours, printed = lines(results, "tests between")
    for column, value in {"difference": "-14.9 pp", "χ²": "2.887", "p": "0.089"}.items():
        assert ours[column] == printed[column] == value
    assert (ours["TOST p"], printed["TOST p"]) == ("0.719", "")
    assert ours["McNemar p"] == f"{2 * stats.binom.cdf(10, 30, 0.5):.3f}"

    [figure] = results.figures(["paper"]).values()
    assert "Published: Qwen2" in texts_of_fitting(figure)
    assert figure.axes[0].patches[0].get_width() == pytest.approx(42 / 67)


def test_the_authors_labels_give_the_published_shares_and_mcnemars_p(run, test_data):
    models = []
    for name in ("deepseek", "qwen"):
        labels = pd.read_csv(test_data / "triplets" / f"framing_labels_{name}.csv")
        models.append(biased_on(set(labels.index[labels.Bias == 1]), name))
    results = run("triplets-framing", models, scorer="random", items=closed_triplets(67), set=QUICK)
    assert [line["share"] for line in lines(results, "Figure 1")] == ["62.7%", "77.6%"] * 2
    assert lines(results, "tests between")[0]["McNemar p"] == "0.099"


def test_of_many_models_the_report_shows_the_pairs_with_the_first_and_the_frame_has_all(run):
    models = [biased_on(range(number), f"m{number}") for number in range(5)]
    results = run("triplets-framing", models, scorer="random", items=closed_triplets(4), set=QUICK)
    shown = lines(results, "tests between")[:-1]
    assert [(line["models"], line["difference"]) for line in shown] == [
        (f"m0 − m{number}", f"{-25 * number:.1f} pp") for number in range(1, 5)
    ]
    assert len(results.rate_tests) == 10
    assert list(results.rate_tests) == [
        "study", "first", "second", "subset", "version", "scorer", "factors", "n", "difference",
        "chi_squared", "chi_squared_p", "tost_p", "fisher_p", "mcnemar_p",
    ]  # fmt: skip
    [table] = [table for table in results._analysis.own_tables if table.name == "rate_tests"]
    assert [len(sheet.body) for sheet in table.sheets] == [4]


def test_both_studies_share_a_figure_and_a_random_coder_is_doubted(run):
    studies = ["triplets-anchoring", "triplets-framing"]
    model = scripted(lambda chat: f"{len(chat[0])}", "counter")
    results = run(studies, model, scorer="random", n=4, set=UNCHECKED)
    assert (
        lines(results, "Figure 1", "anchoring")[0]["respondent"] == "counter (doubtful: poor-judge)"
    )
    assert lines(results, "Figure 1", "framing")[0]["triplets biased"].endswith("(2 more unread)")
    assert sheets(results, "tests between") == []
    [figure] = results.figures(["paper"]).values()
    assert len(figure.axes) == 2
    assert {"anchoring", "framing"} <= set(texts_of_fitting(figure))
    assert "counter ?" in texts_of_fitting(figure)


def test_people_are_pooled_with_no_test_and_uncoded_triplets_are_said_to_be_left_out():
    rows = ["id,arm,triplet,answer"]
    for person, negative in enumerate(("no", "yes", "yes", "yes")):
        for arm, answer in (("positive", "yes"), ("negative", negative), ("neutral", "yes")):
            rows.append(f"p{person},{arm},42-1,{answer}")
    Path("people.csv").write_text("\n".join(rows))
    columns = {"participant": "id", "condition": "arm", "item": "triplet", "answer": "answer"}
    biaslab.import_responses("people.csv", "triplets-framing", name="lab", **columns)
    line = lines(biaslab.report(), "Figure 1")[0]
    assert list(line.values())[:5] == [
        "lab (closed triplets only)",
        "1 of 4",
        "25.0%",
        "n/a",
        "n/a",
    ]


def test_one_arm_has_nothing_to_show(run):
    results = run("triplets-framing", "random", n=2, conditions="neutral", set=UNCHECKED)
    assert sheets(results) == []
    assert results.figures(["paper"]) == {}
