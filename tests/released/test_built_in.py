"""The built-in studies give what release e7c87b1 gave, and go on from its results file."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import biaslab
from tests.released.make_built_in import FILES, SIZES, exported, items_hash, run

EXPECTED = json.loads(gzip.decompress((FILES / "built-in-1.json.gz").read_bytes()))


def unpack_the_released_file(name="biaslab.db"):
    Path(name).write_bytes(gzip.decompress((FILES / "built-in-1.db.gz").read_bytes()))
    return name


def stored(db, query):
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute(query).fetchall()


def assert_the_released_results(added_tag=None):
    observations = exported("observations")
    derived = exported("derived")
    for row in observations + derived:
        assert row.pop("read_by") == ("rules" if row["status"] == "answered" else None)
        assert row.pop("formatter") is None
        assert row.pop("included") is True
        assert row["value"] in (row.pop("value.number"), row.pop("value.text"))
    for row in observations:
        row.pop(added_tag, None)
        row["tags"].pop(added_tag, None)
    assert observations == EXPECTED["observations"]
    assert derived == EXPECTED["derived"]
    effects = json.loads(biaslab.report().to_json())["effects"]
    for effect, released in zip(effects, EXPECTED["effects"], strict=True):
        for column, value in corrected(released, effect).items():
            assert effect[column] == (pytest.approx(value) if isinstance(value, float) else value)


def corrected(released, effect):
    """The released row, less the conclusions that were wrong. No estimate is among those."""
    row = dict(released)
    del row["p_holm"], row["n_tests"]  # they follow from every other effect's p
    if not row["descriptive"]:
        del row["descriptive"]
    if effect["n_clusters"]:  # the released interval comes second
        row["fixed_pool_ci_low"] = row.pop("ci_low")
        row["fixed_pool_ci_high"] = row.pop("ci_high")
        assert effect["ci_low"] <= released["ci_low"] and effect["ci_high"] >= released["ci_high"]
        for column in ("p", "method", "safer_ci_low", "safer_ci_high"):
            del row[column]
    if effect["pool_ci_low"] is None or released["pool_ci_low"] is None:
        del row["pool_ci_low"], row["pool_ci_high"]  # given only where items do share a cluster
    if effect["contrast"].startswith("wrong/"):  # a test against "never"
        del row["p"], row["note"]
    return row


def test_a_new_run_has_the_released_results_versions_and_keys():
    for name in SIZES:
        run(name)
    assert_the_released_results()
    released = unpack_the_released_file("released.db")
    for query in (
        "select name, version, parts from studies order by id",
        "select key from casts order by key",
        "select key from scorings order by key",
        "select key from trials order by key",
        "select key from turns order by key",
    ):
        assert stored("biaslab.db", query) == stored(released, query) != []


def test_the_released_file_resumes_with_no_call():
    unpack_the_released_file()
    assert {name: run(name).calls for name in SIZES} == dict.fromkeys(SIZES, 0)
    assert_the_released_results()


@pytest.mark.parametrize("name", SIZES)
def test_at_its_full_size_a_study_has_the_released_items(name):
    assert items_hash(f"{name}@1") == EXPECTED["items"][name]


STIMULI_SHA256 = {
    "choice-evaluation": "47cddb116f690cfe13a17b707dcb9a8fd491eb922eb7b9d9a09289e30b9a8651",
    "framing": "1f110818c0ae968a7f5cba6eeb587f302475ad2a6f50a85e97adb16e842f88ab",
}


@pytest.mark.parametrize("name", STIMULI_SHA256)
def test_a_new_registration_gives_the_released_hash_of_the_stimuli(name):
    assert STIMULI_SHA256[name] in biaslab.register(f"{name}@1").read_text("utf-8")


def test_the_released_file_gets_true_verdicts_and_stays_as_it_is():
    unpack_the_released_file()
    definitions = stored("biaslab.db", "select definition from studies")
    effects = biaslab.report().effects
    assert stored("biaslab.db", "select definition from studies") == definitions
    assert set(effects.query("study == 'premise-order'").verdict) == {"doubtful"}
    for name, rows in effects.groupby("study"):
        today = biaslab.load(name, set={"n": 1}).contrasts
        headlines_today = {contrast.name for contrast in today if contrast.headline}
        assert set(rows.contrast) <= {contrast.name for contrast in today}
        assert set(rows.contrast[rows.headline]) == headlines_today & set(rows.contrast), name


def test_the_released_commands_resume_on_the_released_file():
    unpack_the_released_file()
    for name in SIZES:
        results = run(name, name)
        assert (results.calls, set(results.observations.version)) == (0, {1})
        assert f"{name}@2" in results.notes[0]


def test_todays_design_is_a_version_of_its_own_and_the_first_stays_selectable():
    unpack_the_released_file()
    results = run("conjunction", "conjunction@2")
    assert set(results.observations.version) == {2}
    assert "run conjunction@1" in results.notes[0]
    assert set(run("conjunction", "conjunction").observations.version) == {2}
    assert run("conjunction", "conjunction@1").calls == 0
    with pytest.raises(biaslab.InputError, match="Unknown study"):
        biaslab.load("conjunction@3")


def test_a_registered_first_design_is_the_one_that_is_run():
    biaslab.register("default@1", n=6, repeats=2, seed=7)
    assert set(run("default", "default").observations.condition) == {"opt-in", "opt-out"}
