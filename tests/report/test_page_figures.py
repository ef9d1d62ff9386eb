"""Every figure is whole and legible, and those of the page fit a phone and a sheet of A4."""

import base64
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.figure import Figure

import biaslab
from biaslab.core.attention import Attended, Blocked
from biaslab.interp.averages import Attention
from biaslab.interp.figures import attention_figures, attention_for_the_page
from biaslab.report import page_figures
from biaslab.report.names import Names
from tests.support.figure_geometry import drawn_texts, faults_of
from tests.support.scripted import scripted, study
from tests.support.shown_groups import ESTIMATE, VOTE, group_study

MOST_WIDTH_PIXELS = 4.6 * 96
MOST_HEIGHT_PIXELS = 9.5 * 96
LONG_NAME = "Meta-Llama-3.1-405B-Instruct-FP8-dynamic-2026-05"
YES_AND_NO = [{"name": "agrees", "outcome": "yes"}, {"name": "declines", "outcome": "no"}]


@pytest.fixture
def on_the_page(monkeypatch):
    """Gives the page's figures, after checking the geometry of each."""

    def checked_figures(results, attention=None):
        drawn = []
        as_image = page_figures.as_image

        def recording(figure, *, trim):
            drawn.append(figure)
            return as_image(figure, trim=trim)

        monkeypatch.setattr(page_figures, "as_image", recording)
        figures = page_figures.page_figures(results._analysis, results._studies, attention or {})
        for page_figure, figure in zip(figures, drawn, strict=True):
            assert faults_of(figure) == [], page_figure.caption
            assert page_figure.width <= MOST_WIDTH_PIXELS
            assert page_figure.height <= MOST_HEIGHT_PIXELS
        return figures

    return checked_figures


def text_of(page_figure):
    svg = ElementTree.fromstring(base64.b64decode(page_figure.address.partition(",")[2]))
    return " ".join(text.text for text in svg.iter("{http://www.w3.org/2000/svg}text"))


def texts_in(figure):
    return [" ".join(text.get_text().split()) for text in drawn_texts(figure)]


def says_yes_if_told(name):
    return scripted(lambda chat: "yes" if "told" in chat[-1] else "no", name=name)


def told_or_not(items=4, published=(), **changes):
    contrast = {"name": "gap", "minus": ["told", "plain"], "outcome": "yes", "published": published}
    definition = {
        "conditions": {"told": "You are told {{ id }}.", "plain": "Question {{ id }}?"},
        "contrasts": [contrast],
        "summaries": YES_AND_NO,
    }
    return study(items, **definition | changes)


def test_the_geometry_check_finds_each_kind_of_fault():
    figure = Figure(figsize=(2, 2))
    figure.text(0.1, 0.1, "tiny", size=7)
    figure.text(0.9, 0.5, "beyond the edge")
    figure.text(0.1, 0.8, "one")
    figure.text(0.15, 0.8, "two")
    faults = ["too small: 'tiny'", "clipped: 'beyond the edge'", "overlap: 'one' and 'two'"]
    assert faults_of(figure) == faults


def test_the_built_in_kinds_fit(run, on_the_page):
    # The papers' figures are left out, since their studies' tests check them.
    run("anchoring", "random", n=3, repeats=1, set={"figures": ["fingerprint", "histograms"]})
    run("framing", "random", n=3, repeats=1, set={"figures": ["fingerprint"]})
    lines = {"figures": [{"kind": "lines", "along": "round", "contrasts": ["gap/told"]}]}
    run(
        "choice-panel",
        "random",
        scorer="random",
        n=2,
        repeats=1,
        conditions="hidden,told",
        set=lines,
    )
    run("crowd", "random", n=1)
    figures = on_the_page(biaslab.report())
    studies = [figure.study and figure.study[0] for figure in figures]
    assert studies == [None, "anchoring", "choice-panel", "crowd", "crowd"]


def test_a_long_list_of_conditions_is_split_and_none_is_lost(run, on_the_page):
    conditions = {f"the-condition-with-the-number-{n}": f"Question {n}?" for n in range(30)}
    figures = [{"kind": "dumbbell", "summaries": ["agrees", "declines"]}]
    definition = study(2, conditions=conditions, summaries=YES_AND_NO, figures=figures)
    parts = on_the_page(run(definition, says_yes_if_told(LONG_NAME)))
    assert len(parts) == 2
    all_text = " ".join(map(text_of, parts))
    assert [all_text.count(f"number-{n} ") for n in range(30)] == [1] * 30


def test_a_figure_of_very_many_lines_is_split_and_none_is_lost(run, on_the_page):
    names = [f"a-contrast-with-a-long-name-{n}" for n in range(36)]
    gap = {"minus": ["told", "plain"], "outcome": "yes", "by": ["depth"]}
    definition = told_or_not(
        tags={"depth": "1"},
        contrasts=[gap | {"name": name} for name in names],
        figures=[{"kind": "lines", "along": "depth"}],
    )
    parts = on_the_page(run(definition, says_yes_if_told("m")))
    assert len(parts) == 2
    words = " ".join(map(text_of, parts)).split()
    assert [words.count(name) for name in names] == [1] * 36


def test_of_many_respondents_the_page_draws_a_few_and_says_so(run, on_the_page):
    models = [says_yes_if_told(f"{LONG_NAME}-{n}") for n in range(6)]
    figures = [{"kind": "shares", "summaries": ["agrees", "declines"]}, {"kind": "fingerprint"}]
    run(told_or_not(figures=figures[1:], name="other"), models)
    run(told_or_not(figures=figures), models)
    results = biaslab.report()
    fingerprint, *shares = on_the_page(results)
    assert text_of(fingerprint).count("+100.0") == 12
    assert len(shares) == 4
    assert "only 4 of the 6 respondents. With --kind shares" in shares[-1].caption

    files = results.figures(["shares", "fingerprint", "effects", "cells"])
    assert len(files["shares"].axes) == 6
    assert [faults_of(figure) for figure in files.values()] == [[], [], [], []]


def test_the_figures_of_a_group_with_many_conditions_are_split(run, on_the_page):
    conditions = [f"a-condition-with-a-long-name-{n}" for n in range(8)]
    group = {"members": 3, "steps": [VOTE | {"rounds": 2}, ESTIMATE | {"rounds": 1}]}
    figures = on_the_page(run(group_study(group, conditions=conditions), "random"))
    networks = [figure for figure in figures if "one group's members" in figure.caption]
    # Each arm has two panels for the vote's rounds, and one for the estimate.
    all_text = " ".join(map(text_of, networks))
    assert [all_text.count(f"name-{n} ") for n in range(8)] == [3] * 8


def test_a_figure_uses_the_short_name_and_percentage_points(run):
    figures = [{"kind": "forest"}]
    results = run(told_or_not(figures=figures), says_yes_if_told("org/model"))
    [full_name] = results.effects["respondent"]
    for figure in results.with_names({full_name: "Ours"}).figures(["forest", "effects"]).values():
        texts = texts_in(figure)
        assert "100" in texts
        assert any("percentage points" in text for text in texts)
        assert any("Ours" in text for text in texts)
        assert not any("org/model" in text for text in texts)


def test_a_published_figure_with_no_sample_size_is_marked_as_having_no_interval(run):
    published = [{"source": "A paper", "cells": [{"mean": 0.6}, {"mean": 0.4}]}]
    definition = told_or_not(published=published, figures=["fingerprint"])
    figures = run(definition, says_yes_if_told("m")).figures(["effects", "fingerprint"])
    [axes] = figures["effects"].axes
    assert [(text.get_text(), text.xy[1]) for text in axes.texts][-1] == ("no interval", 1)
    assert list(axes.collections[-1].get_facecolor()[0]) == [1, 1, 1, 1]
    texts = texts_in(figures["fingerprint"])
    assert "+20.0†" in texts
    assert any("†: no interval" in text for text in texts)


@pytest.mark.parametrize("kind", ["forest", "dumbbell", "lines"])
def test_an_estimate_with_no_interval_is_hollow(run, kind):
    definition = study(
        items=3,
        conditions={"told": "Say 5.", "plain": "Say 2."},
        answer="number",
        tags={"depth": "1"},
        contrasts=[{"name": "gap", "minus": ["told", "plain"], "by": ["depth"]}],
        summaries=[{"name": "mean"}, {"name": "median", "average": "median"}],
        figures=[
            {"kind": "forest"},
            {"kind": "dumbbell", "summaries": ["mean", "median"]},
            {"kind": "lines", "along": "depth"},
        ],
    )
    results = run(definition, scripted(lambda chat: "5" if "Say 5" in chat[-1] else "2"))
    assert list(results.effects["estimate"]) == [3]  # in every item, so there is no interval
    figure = results.figures([kind])[kind]
    assert list(figure.axes[0].collections[-1].get_facecolor()[0]) == [1, 1, 1, 1]
    assert "hollow: no interval" in texts_in(figure)


def made_up_attention(arm_count):
    turns = []
    for arm in range(arm_count):
        for item in range(1 + arm % 3):
            rng = np.random.default_rng([arm, item])
            pieces = ["<s>", *[" word", " 价格", "\x01", " <b>&", "\n"] * 60]
            blocked = {"all layers": rng.random(), "control span": 0.9, "layers 1-15": 0.6}
            attended = Attended(
                sizes={"sink": 1, "cue": 3, "question": 9},
                heads=rng.random((3, 30, 9), np.float32) / 5,
                curves=rng.random((3, 12), np.float32) / 5,
                pieces=pieces,
                shades=list(rng.random(len(pieces)) / 100),
                flipped=None,
                baseline=None,
                blocking={"cue": Blocked("probability", whole=1, baseline=0, blocked=blocked)},
            )
            row = {"study": "s", "version": 1, "respondent": f"hf:org/{LONG_NAME}", "kind": "model"}
            row |= {"cast": "{}", "sampling": "{}", "role": "subject", "factors": {}}
            row |= {"condition": f"arm-{arm}", "item": f"i{item}", "turn": f"{arm}-{item}"}
            turns.append((row, attended))
    return Attention(turns)


@pytest.mark.filterwarnings("ignore:Glyph")
def test_the_attention_figures_fit_and_any_token_stays_text(run, on_the_page):
    attention = made_up_attention(arm_count=2)
    prompt, *panels = on_the_page(
        run(study(), "random"), attention_for_the_page(attention, Names())
    )
    assert len(panels) == 6
    assert "价格 \N{REPLACEMENT CHARACTER} <b>&" in text_of(prompt)
    for figure in attention_figures(["heads", "curves", "blocking"], attention).values():
        assert faults_of(figure) == []
        assert not any("hf:" in text for text in texts_in(figure))


OWN_CODE = '''
from matplotlib.figure import Figure

def original(results):
    """As in the paper."""
    return Figure()

def together(all_results):
    """Over all studies."""
    figure = Figure()
    figure.set_label(" ".join(results.study.name for results in all_results))
    return figure

def paper(results):
    return Figure()
'''


def test_the_kind_paper_draws_the_papers_figures_and_a_joint_one_once(run, tmp_path):
    code = tmp_path / "drawn.py"
    code.write_text(OWN_CODE)
    joint = {"kind": f"{code}:together", "paper": True, "joint": True}
    run(told_or_not(figures=[joint, {"kind": f"{code}:original", "paper": True}]), "random")
    run(told_or_not(figures=[joint], name="other"), "random")
    results = biaslab.report()
    figures = results.figures(["paper"])
    assert list(figures) == ["original", "together"]
    assert sorted(figures["together"].get_label().split()) == ["other", "small"]
    assert list(results.figures()) == ["effects"]
    embedded = page_figures.page_figures(results._analysis, results._studies, {})
    assert [(figure.study, figure.caption, figure.is_of_a_paper) for figure in embedded] == [
        (("small", 1), "As in the paper.", True),
        (None, "Over all studies.", True),
    ]

    run(told_or_not(figures=[f"{code}:paper"], name="third"), "random")
    assert list(biaslab.report().figures(["paper"])) == ["paper"]


@pytest.mark.parametrize("kind", ["forest", "shares", "histograms"])
def test_a_figure_ignores_the_summaries_or_contrasts_that_it_has_no_use_for(run, kind):
    declared = study(
        4,
        conditions={"a": "A {{ id }}?", "b": "B {{ id }}?"},
        answer="number",
        summaries=[{"name": "mean"}],
        contrasts=[{"name": "gap", "minus": ["a", "b"]}],
        figures=[{"kind": kind, "summaries": ["mean"], "contrasts": ["gap"]}],
    )
    assert list(run(declared, "random").figures([kind])) == [kind]
