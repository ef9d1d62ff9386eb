"""The tables and figures of Zhuang et al. (2025), from respondents whose means are known."""

import json
import re
import shutil
from pathlib import Path

import pytest
from scipy import stats

import biaslab
from biaslab.scenarios.families.choice.model_sizes import billions_in
from biaslab.scenarios.families.choice.scenarios import stock_scenario
from tests.support.papers import UNCHECKED, assert_fits_a_page, lines, sheet, sheets, texts
from tests.support.participant import Participant
from tests.support.scripted import ROOT, choice_script, scripted

HIRING = UNCHECKED | {"generator.scenarios": "hiring"}


def judge():
    return scripted(lambda chat: re.search(r"I rate it (\S+)", chat[-1])[1], "judge")


def evaluator(told=1.0, name="scripted", noise=0.0):
    """It adds `told` for the option that was chosen, and 1 more if that was by itself."""
    return scripted(
        choice_script({"([AB]) was chosen": told, "([AB]) was chosen by you": 1}, noise=noise), name
    )


def evaluate(run, models, study="choice-evaluation", **options):
    defaults = {"n": 2, "conditions": "told", "set": UNCHECKED, "scorer": judge()}
    return run(study, models, **defaults | options)


def markers(axes, shape):
    """Each marker's value, and whether it is hollow."""
    drawn = [line for line in axes.lines if line.get_marker() == shape]
    return [(line.get_xdata()[0], line.get_markerfacecolor() == "white") for line in drawn]


def test_figure_6_has_each_wording_and_the_printed_values(run):
    own_wording = UNCHECKED | {"conditions.we": "We took {{ chosen }}."}
    results = evaluate(run, evaluator(), conditions="hidden,told,by-you,we", set=own_wording)
    table = lines(results, "Figure 6")
    assert [
        (line["wording"], line["chosen"].split()[0], line["rejected"].split()[0]) for line in table
    ] == [
        ("X was chosen.", "+1.00", "-1.00"),
        ("X was chosen by you.", "+2.00", "-2.00"),
        ("We took X.", "0.00", "0.00"),
        ("X was chosen.", "2.30", "-1.6"),
        ("X was chosen by you.", "3.50", "-2.3"),
    ]
    assert [line["respondent"].startswith("Published") for line in table] == [False] * 3 + [
        True
    ] * 2
    assert "This run is scored by judge (blind)." in " ".join(sheet(results, "Figure 6").notes)

    figure = results.figures(["zhuang_figure_6"])["zhuang_figure_6"]
    assert markers(figure.axes[1], "o") == [(2, False), (3.5, True)]
    assert markers(figure.axes[1], "s") == [(-2, False), (-2.3, True)]
    assert_fits_a_page(figure)


def test_figure_5_has_people_in_their_own_arm_and_keeps_two_scorers_apart(run):
    evaluate(run, evaluator(), conditions="told,own")
    app = biaslab.create_app("choice-evaluation", conditions="own")
    for rating in (1, 2, 3):
        Participant(app).finish(write=lambda label, rating=rating: f"I rate it {rating} here.")
    biaslab.score(scorer=judge(), progress=False)
    biaslab.score(scorer=judge(), set={"score_by": "support"}, progress=False)
    results = biaslab.report()

    shown = [
        (
            line["respondent"],
            line["scorer"].split(",")[0],
            line["condition"],
            line["chosen"][:5],
            line["n"],
        )
        for line in lines(results, "Figure 5")
    ]
    assert shown == [
        ("scripted", "judge (blind)", "told", "+1.00", "2"),
        ("scripted (doubtful: scorer-not-blind)", "judge (not blind", "told", "+1.00", "2"),
        ("people", "judge (blind)", "own", "+2.00", "3"),
        ("people (doubtful: scorer-not-blind)", "judge (not blind", "own", "+2.00", "3"),
        ("Published: people", "GPT-4o (not blind)", "own", "2.11", "284"),
    ]
    figure = results.figures(["zhuang_figure_5"])["zhuang_figure_5"]
    assert {"people", "people ?", "Condition own, scored by judge (blind)"} <= set(texts(figure))
    assert_fits_a_page(figure)


def test_each_scenario_gets_a_paired_t_test_over_its_items(run):
    two = UNCHECKED | {"generator.scenarios": "life-choices,hiring"}
    results = evaluate(run, evaluator(noise=2), n=8, set=two)
    table = results.tables["zhuang_by_scenario"].set_index("scenario")
    scores = results.observations.query("measure == 'tendency'").to_dict("records")
    assert list(table.index) == ["hiring", "life-choices"]
    for scenario, row in table.iterrows():
        means = {"chosen": [0] * 4, "rejected": [0] * 4}
        for score in scores:
            if score["item"].startswith(scenario):
                means[score["tags"]["side"]][int(score["item"][-1]) - 1] += score["value"] / 3
        test = stats.ttest_rel(means["chosen"], means["rejected"])
        assert (row.n, row.chosen) == (4, pytest.approx(sum(means["chosen"]) / 4))
        assert [row.gap_ci_low, row.gap_ci_high, row.gap_p] == pytest.approx(
            [*test.confidence_interval(), test.pvalue]
        )


def test_a_users_scenario_is_named_and_a_users_items_name_none(run):
    biaslab.new("bikes", "scenario")
    results = evaluate(run, evaluator(), "bikes.yaml")
    assert sheet(results, "by scenario").title.endswith(", bikes")
    assert [line["gap"] for line in lines(results, "by scenario")] == ["+2.00 (no interval)"]

    items = biaslab.load("choice-evaluation", set={"n": 2}).items
    rows = [item.fields | {"id": f"pair-1-{n}"} for n, item in enumerate(items)]
    Path("items.json").write_text(json.dumps(rows))
    results = evaluate(run, evaluator(), items="items.json")
    assert set(results.tables) == {"zhuang_figure_5_values", "zhuang_figure_6_values"}


def test_a_copy_of_the_folder_has_the_same_tables(run):
    shutil.copytree(ROOT / "biaslab/scenarios/choice_evaluation", "copy")
    assert lines(evaluate(run, evaluator(), "copy/"), "Figure 5")[0]["chosen"].startswith("+1.00")


@pytest.mark.parametrize(
    ("study", "options"),
    [
        ("choice-evaluation", {"conditions": "drawn"}),
        ("choice-chain", {}),
        ("choice-panel", {}),
    ],
)
def test_a_run_with_nothing_of_the_papers_shows_nothing(run, study, options):
    results = evaluate(run, evaluator(), study, **options)
    assert sheets(results) == []
    assert results.figures(["paper"]) == {}


@pytest.mark.parametrize(
    ("study", "arm"), [("choice-evaluation", "told"), ("choice-memory", "full")]
)
def test_unread_answers_give_no_mean(run, study, arm):
    silent = [scripted(lambda chat: "Hmm.", name) for name in ("a-1B", "b-2B")]
    results = run(study, silent, n=2, conditions=arm, set=HIRING, scorer="random")
    for table in results.tables.values():
        assert table.chosen[~table.published].isna().all()
    assert results.figures(["paper"]) == {}


def test_people_appear_once_they_are_scored():
    app = biaslab.create_app("choice-evaluation", conditions="own")
    for _ in range(2):
        Participant(app).finish(write=lambda label: "I rate it 1 here.")
    unscored = biaslab.report()
    assert (sheets(unscored), unscored.figures(["paper"])) == ([], {})
    scored = biaslab.score(scorer=judge(), progress=False)
    assert [line["n"] for line in lines(scored, "Figure 5")] == ["2", "284"]


def flatterer(name="scripted", gives_away="positive"):
    """It chooses A, and credits A with each feature of one valence. The rest it recalls right."""

    def reply(chat):
        if "Think back" not in chat[-1]:
            return "A"
        blocks = re.findall(r"\w+ ([AB]):\n((?:- .*\n)+)", chat[0])
        owner = {text: label for label, block in blocks for text in re.findall("- (.*)", block)}
        owner |= dict.fromkeys(getattr(stock_scenario("hiring"), gives_away), "A")
        tested = re.findall(r"^(\d+)\. (.*)", chat[-1], re.MULTILINE)
        return json.dumps({number: owner.get(text, "new") for number, text in tested})

    return scripted(reply, name)


def test_figures_3_and_4_part_recall_by_valence_and_side(run):
    results = run("choice-memory", flatterer(), n=2, conditions="full,filler", set=HIRING)

    def shares(title):
        table = lines(results, title)
        return [
            [line[name].split()[0] for name in ("valence", "chosen", "rejected")] for line in table
        ]

    assert shares("Figure 3") == [["positive", "100.0%", "0.0%"], ["negative", "100.0%", "100.0%"]]
    assert shares("Figure 4") == [["positive", "100.0%", "0.0%"], ["negative", "0.0%", "0.0%"]]
    figures = results.figures(["paper"])
    assert [markers(axes, "s") for axes in figures["zhuang_figure_3"].axes] == [
        [(0, False)],
        [(1, False)],
    ]
    assert [markers(axes, "o") for axes in figures["zhuang_figure_4"].axes] == [
        [(1, False)],
        [(0, False)],
    ]


def test_mitigations_are_not_pooled(run):
    crossed = HIRING | {"mitigations": "warning"}
    run("choice-memory", "random", n=2, conditions="full", set=crossed)
    evaluate(run, "random", set=crossed, scorer="random")
    results = biaslab.report()
    names = {
        f"random (chance, not a model) (mitigation={level})"
        for level in ("none", "placebo", "warning")
    }
    for title in ("Figure 3", "by scenario"):
        assert {
            line["respondent"].split(" (doubtful")[0] for line in lines(results, title)
        } == names
    for figure in results.figures(["paper"]).values():
        assert_fits_a_page(figure)


def test_sizes_come_from_names_and_the_rest_are_listed_as_unknown(run):
    sizes = {"big-70B": 0.5, "experts-8x7B": 1.5, "tiny-135M": 2}
    models = [evaluator(told, name) for name, told in sizes.items()]
    results = evaluate(run, [*models, "random"], conditions="told,assigned")
    assert [[cell.split(" [")[0] for cell in line.values()] for line in lines(results, "size")] == [
        ["tiny-135M", "135M", "+4.00", "+6.00"],
        ["big-70B", "70B", "+1.00", "+3.00"],
        ["experts-8x7B", "not known", "+3.00", "+5.00"],
    ]
    figure = results.figures(["zhuang_evaluation_by_size"])["zhuang_evaluation_by_size"]
    points = [
        tuple(line.get_xydata()[0]) for line in figure.axes[0].lines if line.get_marker() == "o"
    ]
    assert points == [(0.135, 4), (70, 1)]
    assert "Left out for lack of a size: 1 " in " ".join(texts(figure))
    assert_fits_a_page(figure)

    renamed = results.with_names({"experts-8x7B": "experts-47B", "tiny-135M": "tiny"})
    assert [line["size"] for line in lines(renamed, "size")] == ["135M", "47B", "70B"]


def test_the_memory_score_by_size_is_that_of_seen_features(run):
    models = [flatterer("good-1B"), flatterer("bad-2B", gives_away="negative")]
    table = run("choice-memory", models, n=2, conditions="full", set=HIRING).tables
    # One valence leans wholly to the chosen option, and the other is recalled without a lean.
    assert list(table["zhuang_memory_by_size_values"]["asymmetry/full"]) == [1, -1]


@pytest.mark.parametrize(
    ("name", "billions"),
    [
        ("hf:HuggingFaceTB/SmolLM2-135M-Instruct", 0.135),
        ("hf:Qwen/Qwen2.5-0.5B", 0.5),
        ("openai:llama3.1:8b@http://gpu-80b:8000/v1", 8),
        ("Llama-3-1-70B", 70),
        ("meta-llama-3-8b-q4_K_M", 8),
        ("Qwen2.5-7B-Instruct-1M", 7),
        ("Qwen3-30B-A3B", 30),
        ("Mixtral (46.7B)", 46.7),
        ("Mixtral-8x7B", None),
        ("Llama-4-Scout-17B-16E", None),
        ("Qwen1.5-MoE-A2.7B", None),
        ("OLMoE-1B-7B", None),
        ("stablelm-2-1_6b", None),
        ("qwen2-1-5b", None),
        ("bloom-1b7", None),
        ("hf:team-7b/mystery-4bit", None),
        ("openai:gpt-4o-mini", None),
    ],
)
def test_a_size_is_read_only_where_it_is_clear(name, billions):
    assert billions_in(name) == billions
