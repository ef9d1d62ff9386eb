import gzip
import os
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

import biaslab
from biaslab.store import erasure
from biaslab.store.store import Store
from tests.support.commands import cli
from tests.support.participant import Participant, questionnaire
from tests.support.scripted import TICKET

RELEASED = Path(__file__).parents[1] / "released" / "files"


def query(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


def test_a_copy_is_served_with_the_same_cookies():
    site = questionnaire(TICKET)
    finished = Participant(site).finish()
    half_way = Participant(site).begin().answer()
    done = cli("backup", "--out", "copy.db")
    assert (done.exit_code, done.stdout) == (0, "copy.db\n")
    assert sorted(path.name for path in Path().glob("*copy*")) == ["copy.db", "copy.db.private"]
    assert {path.stat().st_mode & 0o777 for path in Path().glob("copy*")} == {0o600}

    restored = biaslab.create_app(TICKET, db="copy.db")
    assert Participant(restored, cookies=finished.http.cookies).open().code == finished.code
    returning = Participant(restored, cookies=half_way.http.cookies).open()
    assert returning.text == half_way.text
    returning.finish()
    assert list(biaslab.report("copy.db").participants.outcome) == ["finished", "finished"]


def test_a_copy_beside_a_writer_has_whole_transactions(run):
    run(TICKET, "random")
    stop = threading.Event()
    has_written = threading.Event()

    def write_pairs():
        with Store.open(Path("biaslab.db")) as store:
            number = 0
            while not stop.is_set():
                number += 1
                with store.writing():
                    store.execute("insert into warnings values ('a', ?)", str(number))
                    store.execute("insert into sampled values (?, 1)", str(number))
                has_written.set()

    writer = threading.Thread(target=write_pairs)
    writer.start()
    try:
        assert has_written.wait(30)
        copies = [biaslab.backup(out=f"copy-{number}.db") for number in range(5)]
    finally:
        stop.set()
        writer.join()
    for copy in copies:
        [(warnings,)] = query(copy.results, "select count(*) from warnings")
        assert query(copy.results, "select count(*) from sampled") == [(warnings,)]
        assert warnings > 0
        assert copy.private is None


@pytest.mark.parametrize("taken", ["copy.db", "copy.db.private", "copy.db-wal"])
def test_nothing_is_overwritten(taken):
    questionnaire(TICKET)
    Path(taken).write_text("mine")
    refused = cli("backup", "--out", "copy.db")
    assert refused.exit_code == 2
    assert f"{taken} exists" in refused.stderr
    assert [path.name for path in Path().glob("*copy*")] == [taken]
    assert Path(taken).read_text() == "mine"


def test_a_damaged_file_or_a_failed_write_leaves_no_copy(run, monkeypatch):
    run(TICKET, "random", db="damaged.db")
    [(page,)] = query("damaged.db", "select rootpage from sqlite_master where name = 'turns'")
    with Path("damaged.db").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    with pytest.raises(biaslab.InputError, match="is damaged"):
        biaslab.backup("damaged.db", out="copy.db")

    questionnaire(TICKET)
    outcomes = iter([None, OSError(28, "No space left on device")])

    def fill_the_disk(descriptor):
        if error := next(outcomes):
            raise error

    monkeypatch.setattr(os, "fsync", fill_the_disk)
    with pytest.raises(biaslab.StoppedError, match="No copy was made"):
        biaslab.backup(out="copy.db")
    assert not list(Path().glob("*copy*"))


def test_an_erasure_that_still_lingers_is_not_copied():
    Participant(questionnaire(TICKET), "/?source=tell-tale").finish()
    [code] = biaslab.report().participants.code
    with Store.open(Path("biaslab.db")) as store:
        store.execute("pragma secure_delete = off")
        erasure.erase(store, *erasure.find(store, code))
    assert b"tell-tale" not in biaslab.backup().results.read_bytes()


def test_a_file_of_an_earlier_format_is_copied_as_it_is():
    Path("old.db").write_bytes(gzip.decompress((RELEASED / "format-1.db.gz").read_bytes()))
    [(version,)] = query("old.db", "pragma user_version")
    Path("backups").mkdir()
    copy = biaslab.backup("old.db", out="backups").results
    assert copy.parent.name == "backups"
    assert query(copy, "pragma user_version") == query("old.db", "pragma user_version")
    assert version == 1


def test_a_folder_that_does_not_exist_is_not_taken_for_the_name_of_the_copy():
    questionnaire(TICKET)
    done = cli("backup", "--out", "backups/")
    assert "There is no folder backups" in done.stderr
    assert not list(Path().glob("backups*"))
