"""The exports' typed columns and codebook, and what the bundle keeps back."""

import io
from pathlib import Path

import pandas as pd
import pytest

import biaslab
from biaslab.report import bundle
from biaslab.report.methods import Passage
from biaslab.store.export import write_csv
from tests.support.bundles import all_text, table, unpacked
from tests.support.groups import ESTIMATE, group_study
from tests.support.participant import Participant
from tests.support.scripted import scripted, study

ECHO = """
def echo(observations, study):
    for each in observations:
        yield each.derived("echo", each.text, size=len(each.text))
        yield each.derived("length", len(each.text))
"""


def exported(name):
    biaslab.export(out="table.csv", table=name)
    return pd.read_csv("table.csv")


def test_every_column_of_the_bundle_has_a_meaning_and_the_type_that_pandas_finds(run):
    run(["framing", "bandwagon", "anchoring"], "random", n=3, repeats=2)
    unpacked()
    codebook = table("codebook").query("study.isna()").set_index(["table", "column"])
    assert list(codebook.index[codebook.meaning.isna()]) == []
    kinds = {"integer": "if", "number": "if", "logical": "b", "json": "O", "text": "O"}
    for name in ("observations", "derived", "comprehension", "effects", "contrasts", "cells"):
        frame = table(name)
        assert list(codebook.loc[name].index) == list(frame.columns)
        # The labels of the tag `wording` are all digits, which pandas takes for numbers.
        frame = frame.drop(columns="wording", errors="ignore")
        for column in frame.dropna(axis="columns", how="all"):
            assert frame[column].dtype.kind in kinds[codebook.type[name, column]], (name, column)


def test_turns_and_participants_say_who_is_excluded():
    site = biaslab.create_app(study(3))
    Participant(site).finish()
    Participant(site).begin().answer()
    for name in ("observations", "turns", "participants"):
        rows = exported(name).fillna({"excluded": ""})
        assert set(zip(rows.excluded, rows.included, strict=True)) == {
            ("", True),
            ("in-progress", False),
        }
        described = exported("codebook").query("table == @name and study.isna()")
        assert set(rows.columns) <= set(described.dropna(subset="meaning").column)


def test_a_tag_keeps_its_column_when_an_added_one_has_its_name(run):
    run(study(tags={"included": "tax"}), "random", repeats=1)
    rows = exported("observations")
    assert (list(rows.included), list(rows.included_)) == (["tax"], [True])
    assert exported("codebook").set_index("column").type["included_"] == "logical"


def test_the_guard_spares_signed_numbers_and_can_be_undone():
    out = io.StringIO()
    texts = ["+1", "-.5", "-1e-3", "-1+A1", "+x", "=x", "'=x", "'tis"]
    write_csv([{"text": text} for text in texts], ["text"], out)
    assert out.getvalue().split()[1:] == [
        "+1",
        "-.5",
        "-1e-3",
        "'-1+A1",
        "'+x",
        "'=x",
        "''=x",
        "'tis",
    ]


def test_the_codebook_has_a_groups_steps_and_their_options(run):
    answer = {"type": "choice", "options": {"tea": "A pot of tea", "milk": "A glass of milk"}}
    vote = {"name": "vote", "text": "Which?", "answer": answer, "combine": "majority"}
    actions = {"bid": {"means": "Name a price", "amount": True}, "pass": None}
    trade = {"name": "trade", "text": "Your move.", "actions": actions, "pay": "1"}
    results = run(group_study(vote, trade), "random", repeats=3)
    entries = exported("codebook").dropna(subset="study")
    meanings = entries.set_index(["column", "value"]).meaning
    assert set(meanings["measure"].index) == set(results.observations.measure)
    assert meanings["measure", "vote"].endswith("asks: Which?")
    assert meanings["value", "tea"] == "In the step vote, the option: A pot of tea"
    assert meanings["value", "bid"] == "In the step trade, the action: Name a price"


def test_the_bundle_has_each_persons_order_of_studies():
    site = biaslab.create_app([study(name="first"), study(name="second")])
    for _ in range(2):
        Participant(site).finish()
    unpacked()
    rows = table("observations").query("study == 'first'")
    places = dict(zip(rows.study_order, rows.study_place, strict=True))
    assert places == {"first > second": 1, "second > first": 2}


def test_derived_rows_have_the_same_ids_and_none_of_peoples_words():
    Path("own.py").write_text(ECHO)
    own = study(answer="text", derive=f"{Path('own.py').resolve()}:echo")
    rows = [f"R_secret{n},I am Ada{'!' * n}" for n in range(9)]
    Path("people.csv").write_text("\n".join(["id,said", *rows]))
    biaslab.import_responses("people.csv", own, participant="id", answer="said")
    unpacked()
    assert "R_secret" not in all_text() and "Ada" not in all_text()
    unpacked(keep_text=True)
    texts = table("observations").set_index("participant").text
    derived = table("derived").set_index(["measure", "participant"])
    assert derived["value.number"]["length"].to_dict() == texts.str.len().to_dict()
    assert derived["value.text"]["echo"].to_dict() == texts.to_dict()


def test_imported_groups_are_kept_under_numbers():
    rows = [f"p{person},Lab of Quillon {person // 3},{person}" for person in range(6)]
    Path("people.csv").write_text("\n".join(["id,team,said", *rows]))
    own = group_study(ESTIMATE | {"combine": "mean"})
    biaslab.import_responses("people.csv", own, participant="id", group="team", answer="said")
    unpacked()
    assert "Quillon" not in all_text()
    means = table("observations").groupby("imported_group")["value.number"].mean().to_dict()
    assert set(means) == {"g1", "g2"}
    assert table("derived").set_index("imported_group")["value.number"].to_dict() == means


@pytest.mark.parametrize(
    "names",
    [
        ["openai:m@http://hidden-1:8000/v1", "openai:m@http://hidden-2:8000/v1"],
        ["hf:/data/hidden-1/m", "hf:/data/hidden-2/m"],
    ],
)
def test_no_server_or_folder_gets_in_through_a_short_name(run, monkeypatch, names):
    def methods_with_short_names(store, analysis):
        first, second = map(analysis.names.short, names)
        assert "hidden" in first
        return [*real_methods(store, analysis), Passage(first, [f"We ran {first} and {second}."])]

    real_methods = bundle.methods
    monkeypatch.setattr(bundle, "methods", methods_with_short_names)
    run("framing", [scripted(lambda chat: "A", name) for name in names], n=2, repeats=1)
    readme = (unpacked() / "README.md").read_text("utf-8")
    assert "hidden-" not in all_text()
    first, second = table("effects").respondent
    assert f"### {first}\n\nWe ran {first} and {second}." in readme.replace("\\#", "#")
