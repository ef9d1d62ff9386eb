"""`biaslab list` puts each study under its family."""

import json

import biaslab
from biaslab.cli.study_list import list_text
from biaslab.loading import catalogue, listing
from tests.support.commands import cli
from tests.support.scripted import TICKET


def entry(name, description, kind="single-turn", family=None):
    return {"name": name, "description": description, "kind": kind, "family": family}


ENTRIES = [
    entry("a", "Is it one thing, or is it quite another thing?", family="Risk"),
    entry("broken", "(cannot be loaded: no\nfile)", kind=None),
    entry("c", "", family="Groups"),
    entry("d", "Runs a, c.", kind="suite"),
    entry("e", "Why?", family="Risk"),
]


def test_suites_come_first_and_studies_with_no_family_last():
    assert list_text(ENTRIES, width=None).split("\n") == [
        "Suites",
        "  d       Runs a, c.",
        "",
        "Groups",
        "  c",
        "",
        "Risk",
        "  a       Is it one thing, or is it quite another thing?",
        "  e       Why?",
        "",
        "Other studies",
        "  broken  (cannot be loaded: no file)",
    ]


def test_a_terminal_gets_descriptions_wrapped_beside_the_names():
    wrapped = "  a       Is it one thing, or is it\n          quite another thing?\n"
    assert wrapped in list_text(ENTRIES, width=40)
    assert wrapped in list_text(ENTRIES, width=5)


def test_another_packages_studies_are_listed_with_the_built_in_ones(tmp_path, monkeypatch):
    (tmp_path / "bad.yaml").write_text("extends: framing\ngenerator: {kind: 'gone.py:items'}\n")
    paths = f"T, B = Path({str(TICKET)!r}), Path({str(tmp_path / 'bad.yaml')!r})"
    (tmp_path / "listed_studies.py").write_text(f"from pathlib import Path\n{paths}")
    (package := tmp_path / "lab-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: lab\nVersion: 1\n")
    offers = "[biaslab.studies]\nlab-ticket = listed_studies:T\nlab-bad = listed_studies:B\n"
    (package / "entry_points.txt").write_text(offers)
    monkeypatch.syspath_prepend(tmp_path)

    entries = json.loads(cli("list", "--json").stdout)["studies"]
    families = {entry["name"]: entry["family"] for entry in entries}
    assert list(families) == sorted(families)
    assert list(entries[0]) == ["name", "description", "kind", "family"]
    assert families["framing"] == biaslab.load("framing", set={"n": 1}).family == "Risk and chance"
    assert (families["battery"], families["lab-ticket"]) == (None, None)
    heading, bad, ticket = list_text(entries, width=None).split("\n")[-3:]
    assert heading == "Other studies"
    assert "cannot be loaded" in bad and "The sunk-cost effect" in ticket


def test_a_built_in_study_is_listed_as_it_would_be_if_it_were_loaded():
    # One of each kind, and of each way to get it: its own key, a shared file or another study.
    names = ["framing", "halo", "crowd", "choice-chain", "judge-position", "judges", "screen"]
    for name in names:
        assert listing.listing_of(name) == listing._as_loaded(name)
    assert all(listing.listing_of(name).kind for name in catalogue.installed())
