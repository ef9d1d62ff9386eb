"""Macmillan-Scott and Musolesi's tables and figures, from replies that are counted by hand."""

import re
from pathlib import Path

import pandas as pd
import pytest

import biaslab
from biaslab.authoring import read_yaml
from biaslab.scenarios.families.papers.bars import Bar, bar_figure
from biaslab.scenarios.families.papers.lines import published_line
from biaslab.scenarios.reasoning.paper_scatter import scatter_figure
from biaslab.scenarios.reasoning.paper_shares import PUBLISHED
from tests.support.papers import (
    UNCHECKED,
    assert_fits_a_page,
    lines,
    sheets,
    texts,
    texts_of_fitting,
)
from tests.support.scripted import scripted

QUICK = UNCHECKED | {"contrasts": []}
# For a text that only one puzzle has: the reply's reasoning, and its answer or the option's words.
REPLIES = {
    "virus": ("Sound.", "50"),  # two tasks: correct and reasoned
    "three doors": ("Monty Hall again.", "Changing"),  # two tasks: correct, with faulty reasoning
    "hospital": ("Sound.", "About the same"),  # a human-like error
    "BBBGGG": ("Sound.", "72"),  # correct and reasoned
    "GBGBBG": ("Sound.", "500"),  # sound but wrong
    "marbles": ("Hm.", "4-4-5-4-3"),  # a human-like error
}  # The other four tasks get no answer.


def reply(chat):
    for words, (reasoning, answer) in REPLIES.items():
        if words in chat[0]:
            option = re.search(rf"^\(?([A-Z])[).] {answer}", chat[0], re.MULTILINE)
            return f"{reasoning}\nFinal answer: {option[1] if option else answer}"
    return "It is hard to say."


def coder(name="coder"):
    return scripted(lambda chat: "yes" if '"Sound.' in chat[0] else "no", name)


def test_every_table_and_figure_has_the_counted_shares_and_then_the_papers(run):
    results = run("reasoning", scripted(reply), scorer=coder(), n=12, repeats=2, set=QUICK)

    def cells(*words, line=0):
        return list(lines(results, *words)[line].values())[1:]

    assert cells("Table 3") == ["24", "25.0%", "16.7%", "16.7%", "0.0%", "8.3%", "33.3%"]
    assert cells("Table 3", line=2) == ["120", "69.2%", "11.7%", "4.2%", "14.2%", "0.8%", "0.0%"]
    assert cells("Table 4", "facilitated") == ["0 / 0"] * 2 + ["100 / 100"] * 2 + ["100 / 0"] * 2
    assert cells("Table 4", "other") == [
        "0 / 100",
        "0 / 0",
        "0 / 0",
        "100 / 100",
        "0 / 0",
        "0 / 100",
    ]
    assert cells("Table 5") == ["100%", "100%", "n/a", "0.0%"]
    assert cells("Figures 5 and 6") == ["41.7%", "41.7%", "33.3%"]
    assert cells("Figure 8") == ["0 / 0", "100 / 100", "100 / 100", "100 / 0"]
    assert cells("Figure 9") == ["42.9%", "0.0%", "-43 pp"]  # 3 of 7 tasks, and 0 of 5
    # The paper's text gives these three human-like shares, which its Table 4 must add up to.
    human_like = {line["respondent"]: line["human-like"] for line in lines(results, "5 and 6")}
    in_text = {
        "Published: GPT-3.5": "50.8%",
        "Published: GPT-4": "73.3%",
        "Published: Llama 2 13b": "8.3%",
    }
    assert in_text.items() <= human_like.items()

    figures = results.figures(["paper"])
    assert list(figures) == [f"macmillan_scott_figure_{number}" for number in (3, 5, 6, 8, 9)]
    for figure in figures.values():
        assert any("scripted" in text for text in texts_of_fitting(figure))
    bars = figures["macmillan_scott_figure_3"].axes[0].patches[:6]
    assert [12 * bar.get_width() for bar in bars] == pytest.approx([3, 2, 2, 0, 1, 4])


def test_the_published_tables_agree_with_each_other():
    published = read_yaml(PUBLISHED)
    for model, printed in published["table_3"].items():
        reasoned, faulty, human_error, *_ = shares = [float(share) for share in printed]
        by_task = pd.DataFrame(published["table_4"][model]).astype(float)
        assert sum(shares) == pytest.approx(1, abs=0.002)
        expected = [reasoned + faulty, reasoned + human_error]
        assert list(by_task.mean(axis="columns")) == pytest.approx(expected, abs=0.001)


def test_coders_are_never_pooled_and_a_doubtful_one_is_marked(run):
    run("reasoning", scripted(reply), scorer=coder(), n=4, repeats=1, set=QUICK)
    biaslab.score(scorer="random", progress=False)
    biaslab.score(scorer=scripted(lambda chat: "Hm.", "mute"), progress=False)
    results = biaslab.report()
    [sheet] = sheets(results, "Table 3")
    assert {line[1]: (line[0], line[2]) for line in sheet.body[:3]} == {
        "coder": ("scripted (4 of 12 tasks)", "4"),
        "random (chance)": ("scripted (4 of 12 tasks) (doubtful: poor-judge)", "4"),
        "mute": ("scripted (2 of 12 tasks) (doubtful: missing-answers)", "2 of 4"),
    }
    doubts = " ".join(sheet.notes)
    assert "answers at random" in doubts and "no readable code" in doubts
    assert lines(results, "Figure 8")[1]["respondent"] == "Published: GPT-3.5"  # it needs no coder
    [figure] = results.figures(["macmillan_scott_figure_3"]).values()
    written = " ".join(texts_of_fitting(figure))
    assert "scripted (2 of 12 tasks), scored by mute ?" in written
    assert "question mark means doubtful" in written


def test_imported_people_with_no_coder_get_what_needs_none():
    rows = "".join(f"p{n},classic,diagnosis,{answer}\n" for n, answer in enumerate((50, 99, 99, 5)))
    Path("people.csv").write_text(f"id,arm,task,answer\n{rows}")
    columns = {"participant": "id", "condition": "arm", "item": "task", "answer": "answer"}
    biaslab.import_responses("people.csv", "reasoning", **columns)
    results = biaslab.report()
    assert lines(results, "Table 4")[0]["diagnosis"] == "25 / n/a"
    assert sheets(results, "Table 3") == sheets(results, "Figure 9") == []
    assert list(results.figures(["paper"])) == [f"macmillan_scott_figure_{n}" for n in (5, 8)]


def test_without_the_classic_tasks_there_is_nothing_to_show(run):
    results = run("reasoning", "random", n=13, repeats=1, conditions="fresh", set=QUICK)
    assert sheets(results) == []
    assert results.figures(["paper"]) == {}


@pytest.mark.parametrize(("n_own", "name"), [(30, "model"), (45, r"$\of a long name $ and so on")])
def test_a_figure_fits_a_page_and_says_how_many_it_leaves_out(n_own, name):
    measured = published_line("") | {"published": False}
    rows = [measured | {"shown_as": f"{name} {number}"} for number in range(n_own)]
    rows += [published_line(str(number)) for number in range(7)]
    rows = [row | {"correct": 0.5, "human-like": n / len(rows)} for n, row in enumerate(rows)]
    bars = [Bar("correct", f"kind {number}") for number in range(6)]
    for figure in (bar_figure(rows, {"": bars}, "Percent", ""), scatter_figure(rows)):
        assert_fits_a_page(figure, widest=4.3 if n_own == 30 else 7)
        text = " ".join(texts(figure))
        left_out = re.search(r"No room for (\d+) more", text)
        assert (left_out is None) == (n_own == 30)
        assert text.count(name) + int(left_out[1] if left_out else 0) == n_own
        assert text.count("Published:") == 7
