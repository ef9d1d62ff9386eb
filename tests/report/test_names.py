"""Short names: by default, and as a user sets them."""

import json
from pathlib import Path

import pandas as pd
import pytest

import biaslab
from biaslab.analysis import labels
from biaslab.report.names import named
from tests.support.commands import cli
from tests.support.scripted import TICKET, scripted


def names_of(*models):
    rows = [{"respondent": model, "kind": "model", "cast": "{}"} for model in models]
    return named(pd.DataFrame(rows).assign(scoring=None, formatter=None))


@pytest.mark.parametrize(
    "short_by_full",
    [
        {"openai:gpt-4o": "gpt-4o", "hf:ORG/Small-1B": "Small-1B", "random": "random"},
        {"openai:llama3:8b@http://localhost:11434/v1": "llama3:8b", "hf:C:\\models\\mine": "mine"},
        {"hf:a/model": "a/model", "hf:b/model": "b/model"},
        {"openai:x": "openai:x", "azure_openai:x": "azure_openai:x"},
        {"openai:x@http://one:80/v1": "x@one:80", "openai:x@http://two:80/v1": "x@two:80"},
        {"openai:x@http://h/a/v1": "openai:x@http://h/a/v1", "openai:x@http://h/b/v1": "openai:x@http://h/b/v1"},
        {"openai:random": "openai:random"},
    ],
)  # fmt: skip
def test_a_name_is_as_short_as_tells_it_from_the_others(short_by_full):
    names = names_of(*short_by_full)
    assert {full: names.short(full) for full in short_by_full} == short_by_full


def test_a_name_is_not_shortened_inside_a_longer_one():
    names = names_of("openai:gpt-4", "openai:gpt-4.1", "openai:gpt-4-mini")
    text = "openai:gpt-4.1, openai:gpt-4-mini and openai:gpt-4. Not openai:gpt-4o."
    assert names.in_text(text) == "gpt-4.1, gpt-4-mini and gpt-4. Not openai:gpt-4o."


def test_a_chosen_name_is_shown_everywhere_and_the_data_keep_the_full_one(run):
    results = run(TICKET, [scripted(lambda chat: "yes", "wordy-2026"), "random"], repeats=2)
    [full] = set(results.effects["respondent"]) - {"random"}
    rename = ("--name", "wordy-2026=Ours <b>")
    printed = cli("report", *rename, "--html", "r.html").stdout
    assert "Ours <b>" in printed
    assert "wordy" not in printed + cli("compare", *rename, "--reference", "Ours <b>").stdout
    before_methods, methods = Path("r.html").read_text("utf-8").split('<section id="methods">')
    assert "Ours &lt;b&gt;" in before_methods
    assert "wordy" not in before_methods
    assert full in methods
    effects = json.loads(cli("report", *rename, "--json").stdout)["effects"]
    assert {effect["respondent"] for effect in effects} == {full, "random"}
    assert "Newer" in str(results.with_names({full: "New"}).with_names({"New": "Newer"}))


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ({"third": "x"}, "respondent 'third'"),
        ({"first": "second"}, "Two respondents would be called 'second'"),
        ({"random": "GPT"}, "marks answers by chance"),
        ({"first": " "}, "from 1 to 60 characters"),
    ],
)
def test_a_name_that_would_mislead_is_refused(run, names, message):
    models = [scripted(lambda chat: "yes", name) for name in ("first", "second")]
    run(TICKET, [*models, "random"], repeats=1)
    with pytest.raises(biaslab.InputError, match=message):
        biaslab.report(names=names)


def test_a_setting_that_tells_two_runs_apart_says_whose_it_is():
    rows = []
    for temperature in (0, 1):
        sampling = {"partner": {"temperature": temperature}, "subject": {"temperature": 0.7}}
        row = {"respondent": "m", "kind": "model", "cast": '{"partner": "k", "subject": "m"}'}
        rows.append(row | {"sampling": json.dumps(sampling)})
    assert labels.told_apart(rows) == ["m (partner: temperature=0)", "m (partner: temperature=1)"]
