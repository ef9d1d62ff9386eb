"""Each release's own results file, with groups, people and batches, opens whole and goes on."""

import gzip
import json
import sqlite3
import tomllib
from collections import Counter
from pathlib import Path

import pytest

import biaslab
from biaslab.store import connection
from biaslab.store.migrations import SCHEMA_VERSION
from biaslab.store.store import Store
from tests.released.make_format import FOLDER, exported
from tests.released.make_release import (
    TABLES,
    concert_questionnaire,
    live_groups,
    providers,
    run_groups_of_agents,
    run_in_a_batch,
)
from tests.support.live import play_to_end, seated, stored
from tests.support.participant import Participant
from tests.support.providers.batches import Item
from tests.support.scripted import ROOT

RELEASES = sorted(path.name.removesuffix(".db.gz") for path in FOLDER.glob("release-*.db.gz"))
EVERY_FILE = sorted(path.name.removesuffix(".db.gz") for path in FOLDER.glob("*.db.gz"))
ABOUT_AN_EFFECT = ("study", "version", "respondent", "contrast", "n_answers", "verdict")
FIGURES_OF_AN_EFFECT = ("estimate", "ci_low", "ci_high", "p")


def unpack(name):
    Path("biaslab.db").write_bytes(gzip.decompress((FOLDER / f"{name}.db.gz").read_bytes()))


@pytest.fixture(params=RELEASES)
def expected(request):
    unpack(request.param)
    return json.loads(gzip.decompress((FOLDER / f"{request.param}.json.gz").read_bytes()))


def columns_by_table():
    query = """
        select tables.name, columns.name
        from sqlite_master as tables, pragma_table_info(tables.name) as columns
        where tables.type = 'table' and tables.name != '_sqlite_migrations'
    """
    columns = {}
    for table, column in stored(query):
        columns.setdefault(table, []).append(column)
    return columns


def rows_by_table(columns):
    rows = {}
    for table, names in columns.items():
        listed = ", ".join(f"[{name}]" for name in names)
        rows[table] = Counter(stored(f"select {listed} from {table}"))
    return rows


def assert_an_upgrade_loses_nothing():
    """It may add tables and columns. Plain SQL reads the file, since that upgrades nothing."""
    columns = columns_by_table()
    before = rows_by_table(columns)
    with Store.open(Path("biaslab.db")):
        pass
    assert stored("pragma user_version") == [(connection.SCHEMA_VERSION,)]
    assert rows_by_table(columns) == before
    assert stored("pragma foreign_key_check") == []


def schema_of(db):
    return sorted(stored("select type, name, sql from sqlite_master", db=db))


def test_this_release_has_a_file():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert f"release-{project['version']}" in RELEASES


@pytest.mark.parametrize("name", EVERY_FILE)
def test_every_row_of_every_table_is_kept_in_the_schema_of_a_new_file(name):
    unpack(name)
    assert_an_upgrade_loses_nothing()
    # This fails if a released step is edited, which old files would never get.
    with Store.open(Path("new.db"), create=True):
        pass
    assert schema_of("biaslab.db") == schema_of("new.db")


def add_a_later_step(monkeypatch, statement):
    migrate = connection._migrate

    def migrate_further(db):
        migrate(db)
        db.conn.executescript(f"{statement}; pragma user_version = {SCHEMA_VERSION + 1}")

    monkeypatch.setattr(connection, "_migrate", migrate_further)
    monkeypatch.setattr(connection, "SCHEMA_VERSION", SCHEMA_VERSION + 1)


def test_a_later_schema_may_add_a_column(expected, monkeypatch):
    add_a_later_step(monkeypatch, "alter table batches add column ended text")
    assert_an_upgrade_loses_nothing()
    assert "ended" in columns_by_table()["batches"]


@pytest.mark.parametrize(
    "loss",
    [
        "delete from batched_turns",
        "update members set participant = null",
        "update observations set tags = '{}'",
        "alter table batches drop column provider_id",
    ],
)
def test_a_later_schema_that_loses_something_is_caught(expected, monkeypatch, loss):
    add_a_later_step(monkeypatch, loss)
    with pytest.raises((AssertionError, sqlite3.OperationalError), match=r"Counter|no such column"):
        assert_an_upgrade_loses_nothing()


def test_the_exports_are_the_same(expected):
    for table in TABLES:
        assert expected[table]
        for old, new in zip(expected[table], exported(table), strict=True):
            assert {column: new[column] for column in old} == old


def test_the_effects_are_the_same_and_the_page_has_them(expected):
    results = biaslab.report()
    effects = json.loads(results.to_json())["effects"]
    for old, new in zip(expected["effects"], effects, strict=True):
        assert [new[key] for key in ABOUT_AN_EFFECT] == [old[key] for key in ABOUT_AN_EFFECT]
        for key in FIGURES_OF_AN_EFFECT:
            assert new[key] == pytest.approx(old[key])

    page = results.save_html("report.html").read_text("utf-8")
    for study in ("crowd", "conformity", "concert", "meeting"):
        assert f"{study} (version 1)" in page
    assert "+50.0 percentage points" in page  # the finished batch's effect
    assert "7 came through a provider" in page
    assert "A fair point." in page  # a message in the live group


def test_the_groups_of_agents_go_on_with_no_call(expected):
    assert [results.calls for results in run_groups_of_agents()] == [0, 0]
    assert len(exported("observations")) == len(expected["observations"])


def test_further_people_join_the_same_questionnaires(expected):
    versions = stored("select name, version from studies")
    Participant(concert_questionnaire()).finish()
    play_to_end(*seated(live_groups(), 2))
    assert len(exported("participants")) == len(expected["participants"]) + 3
    assert stored("select count(*) from questionnaires") == [(2,)]
    assert stored("select name, version from studies") == versions


def hand_over(server, batch):
    """Give a new stand-in the batch, as one that was paid for earlier."""
    items = [Item(custom_id, path, body.encode()) for custom_id, path, body in batch["items"]]
    server.start_batch(batch["id"], items, batch["request"])
    server.received.clear()


def test_the_open_batch_is_collected_and_nothing_is_paid_for_again(expected, monkeypatch):
    with providers(monkeypatch) as (finished, still_open):
        hand_over(still_open, expected["open_batch"])
        resumed = run_in_a_batch(finished)
        collected = run_in_a_batch(still_open)

    assert finished.received == still_open.received == []
    assert (len(finished.batches), len(still_open.batches)) == (0, 1)
    assert (resumed.calls, collected.calls) == (0, 7)
    for results in (resumed, collected):
        assert results.complete
        assert list(results.effects.estimate) == [0.5]
    assert stored("select count(*) from batched_turns") == [(0,)]
