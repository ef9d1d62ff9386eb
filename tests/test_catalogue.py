"""The manual's catalogue is what the studies' folders give, and their words stay text in it."""

import html
import re

import pytest
from markdown import Markdown
from markdown_it import MarkdownIt
from mkdocs.config import load_config

import biaslab
from scripts.catalogue import markdown
from scripts.catalogue.examples import examples
from scripts.catalogue.excerpts import shortened, with_differences_in_bold
from scripts.catalogue.pages import pages, pages_on_disk
from scripts.catalogue.people import people
from tests.support.scripted import ROOT

as_html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render


@pytest.fixture(scope="module", params=["GitHub", "mkdocs"])
def render(request):
    if request.param == "GitHub":
        return as_html
    config = load_config(str(ROOT / "mkdocs.yml"))
    return Markdown(
        extensions=config.markdown_extensions, extension_configs=config.mdx_configs
    ).convert


def test_the_catalogue_is_up_to_date():
    generated, on_disk = pages(), pages_on_disk()
    stale = [name for name in generated | on_disk if generated.get(name) != on_disk.get(name)]
    assert stale == [], "Run `make catalogue`, and commit the pages."


def quoted(*texts, short=False):
    paragraphs = with_differences_in_bold(texts)
    return [markdown.quotation(own) for own in (shortened(paragraphs) if short else paragraphs)]


@pytest.mark.parametrize(
    "line",
    [
        "<b>a</b> &amp; [b](c) ![d](e) `f` *g* _h_ ~~i~~ | $5 or $6 \\",
        "# a",
        "- a",
        "+ a",
        "1. a",
        "2) a",
        "===",
        "---",
        "> a",
        "```",
    ],
)
def test_a_stimulus_stays_text(line, render):
    text = f"{line}\n{line}\n\n{line}"
    page = render(quoted(text)[0])
    assert set(re.findall(r"</?(\w+)", page)) == {"blockquote", "p", "br"}
    assert html.unescape(re.sub("<[^>]*>", "", page)).split() == text.split()


def test_the_words_that_differ_are_bold():
    pages = map(as_html, quoted("You pay $5, or go.\n\nWell?", "You get $5; or go.\n\nWell?"))
    assert [re.findall("<strong>(.*?)</strong>", page) for page in pages] == [
        ["pay $5,"],
        ["get $5;"],
    ]


def test_each_line_that_changes_its_place_is_bold():
    assert quoted("a\nb\nc", "c\nb\na")[0] == "> **a**\\\n> b\\\n> **c**"


def test_an_excerpt_cuts_only_what_the_arms_share():
    facts = [f"- fact {number}" for number in range(7)]
    more, fewer = "\n".join(facts), "\n".join(facts[:6])
    first, second = quoted(f"Hello.\n\n{more}\n\nWell?", f"Hello.\n\n{fewer}\n\nWell?", short=True)
    assert first.count("fact") == 7 and first.endswith("**- fact 6**\n>\n> Well?")
    assert second.count("fact") == 6 and second.count("…") == 2
    first, _ = quoted(f"{more}\n\nYes?", f"{more}\n\nNo?", short=True)
    assert first.count("fact") == 3 and "…" in first


def test_an_example_is_a_fresh_item_with_its_options():
    study = biaslab.Study(
        name="small",
        items=[{"id": "old", "famous": "yes"}, {"id": "new", "famous": "no"}],
        tags={"classic": "{{ famous }}"},
        conditions={"a": "Keep the {{ id }} one?", "b": "Sell the {{ id }} one?", "c": "Other?"},
        answer={"type": "choice", "options": {"do": "Do it", "wait": "Wait"}},
        contrasts=[{"name": "gap", "outcome": "do", "minus": ["a", "b"]}],
    )
    text = "\n".join(examples(study))
    assert "**Keep** the new one?" in text and "**Sell** the new one?" in text
    assert text.count("Do it") == 2 and "old" not in text and "Other" not in text


def test_the_cascades_example_sets_a_draw_against_a_majority():
    text = "\n".join(examples(biaslab.load("cascade", set={"n": 2})))
    heard = re.findall(r"guessed: mostly (\w+)", text)
    drawn = re.search(r"You drew (\w+)", text)[1]
    assert heard.count(drawn) < len(heard) / 2


def test_a_conversations_example_has_the_question_that_is_measured():
    text = "\n".join(examples(biaslab.load("choice-memory", set={"n": 1})))
    assert "A random draw gave you" in text and "Say where each of these features stood" in text


def test_a_figure_for_people_comes_with_its_standing():
    endowment = "\n".join(people(biaslab.load("endowment", set={"n": 1})))
    assert "Median: 7.12 in `sell`; 2.87 in `buy`" in endowment  # the paper's dollars
    assert "sample size unknown, quoted at second hand" in endowment
    conformity = "\n".join(people(biaslab.load("conformity", set={"n": 1})))
    assert "enters no test" in conformity and "(2023), 210 people" in conformity
