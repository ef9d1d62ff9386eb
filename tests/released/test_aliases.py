"""Programs and study files work as release e7c87b1 showed them.

`files/manual-1.tar.gz` has that release's manual, examples and scaffolds, and `files/studies` its
built-in study files, of which its manual told users to edit a copy.
"""

import gzip
import json
import tarfile
from pathlib import Path

import pytest

import biaslab
from biaslab import aliases
from biaslab.loading import code
from tests.released.make_built_in import FILES, SEED, SIZES, items_hash, run
from tests.released.test_built_in import EXPECTED, assert_the_released_results
from tests.support.manual import blocks, follow
from tests.support.participant import Participant, questionnaire
from tests.support.scripted import ROOT, scripted

with tarfile.open(FILES / "manual-1.tar.gz") as archive:
    RELEASED = {file.name: archive.extractfile(file).read().decode() for file in archive}

ABOUT_STUDY_FILES = ["README.md", "docs/tutorial.md", "docs/studies.md", "docs/protocols.md"]


def is_still_in_the_manual(name):
    """If so, the test of today's manual follows these very blocks."""
    page = ROOT / name
    return page.exists() and blocks(page.read_text("utf-8")) == blocks(RELEASED[name])


PAGES = [
    name
    for name in RELEASED
    if name.endswith(".md") and (name in ABOUT_STUDY_FILES or not is_still_in_the_manual(name))
]


@pytest.fixture
def released_examples():
    """`biaslab examples` overwrites nothing, so the pages use these."""
    Path("examples").mkdir()
    for name, text in RELEASED.items():
        if name.startswith("examples/"):
            Path(name).write_text(text, "utf-8")


@pytest.mark.parametrize("name", PAGES)
def test_a_released_page_can_still_be_followed(name, released_examples, monkeypatch):
    follow(RELEASED[name], monkeypatch)


@pytest.mark.parametrize("scaffold", ["study.yaml", "scenario.yaml", "protocol.py.txt"])
def test_a_file_that_the_release_scaffolded_runs(scaffold):
    path = Path("mine" + Path(scaffold.removesuffix(".txt")).suffix)
    path.write_text(RELEASED[f"biaslab/scenarios/scaffolds/{scaffold}"].replace("NAME", "mine"))
    results = biaslab.run(path, "random", n=3, progress=False)
    assert results.complete and results.effects.estimate.notna().all()


def test_copies_of_the_released_study_files_give_the_released_results():
    # Two of the files extend choice-evaluation, and so have its mask and its rubric. `random` draws
    # its scores from the rubric's wording, so that is set back.
    released_rubric = biaslab.load("choice-evaluation@1").rubrics["tendency"].prompt
    for name in SIZES:
        copy = FILES / "studies" / f"{name}.yaml"
        assert items_hash(copy) == EXPECTED["items"][name]
        if "extends: choice-evaluation" in copy.read_text("utf-8"):
            changes = {"rubrics.tendency.prompt": released_rubric, "seed": SEED, **SIZES[name]}
            copy = biaslab.load(copy, set=changes)
        run(name, copy)
    assert_the_released_results(added_tag="masked")


@pytest.mark.parametrize("name", SIZES)
def test_a_loaded_study_still_has_the_released_names(name):
    study = biaslab.load(f"{name}@1", set={"n": 1})
    released = biaslab.load(FILES / "studies" / f"{name}.yaml", set={"n": 1})
    text = (FILES / "studies" / f"{name}.yaml").read_text("utf-8")
    for key in ("protocol", "generator", "layout", "derive"):
        assert getattr(study, key) == getattr(released, key)
    assert study.is_single_turn or f"protocol: {study.protocol}\n" in text


def test_a_released_derive_brings_its_table():
    models = [scripted(lambda chat: "yes"), "random"]
    copy = FILES / "studies" / "triplets-framing.yaml"
    results = biaslab.run(copy, models, scorer="random", n=6, progress=False)
    assert list(results.rate_tests.subset) == ["all", "validation"]
    assert len(json.loads(results.to_json())["rate_tests"]) == 2


def test_a_released_option_still_selects_another_generator():
    changed = biaslab.load("triplets-framing", set={"generator.bias": "anchoring"})
    assert changed.items == biaslab.load("triplets-anchoring").items


def test_a_questionnaire_that_the_release_began_goes_on_unchanged(capsys):
    Path("biaslab.db").write_bytes(gzip.decompress((FILES / "format-1.db.gz").read_bytes()))
    before = biaslab.report().participants
    site = questionnaire(
        FILES / "studies" / "choice-evaluation.yaml", conditions=["own"], set={"n": 3}
    )
    Participant(site).finish()
    assert "has changed" not in capsys.readouterr().err
    results = biaslab.report()
    assert len(results.participants) == len(before) + 1
    assert set(results.observations.version) == {1}


def test_every_alias_leads_to_code():
    references = [*aliases.GENERATORS, aliases.WRITE_SCENARIO, aliases.DRAFT_SCENARIO]
    for references_by_name in aliases.CODE.values():
        references += references_by_name.values()
    assert all(code.find(reference) for reference in references)
