"""The server: its guards, restarts, proxies and changed study files."""

import os
import shutil
import signal
import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

import biaslab
from biaslab.scenarios.choice_evaluation import study as choice_evaluation
from tests.support.participant import Participant, questionnaire, served
from tests.support.scripted import ROOT, TICKET, study


def test_a_post_needs_its_token_and_its_cookie():
    app = questionnaire(study())
    person = Participant(app).open()
    assert Participant(app).send(person.filled()).status == 400
    assert "allow cookies" in person.answer(csrf_token="x").text
    assert biaslab.report().participants.empty


def test_pages_have_safe_headers_load_nothing_foreign_and_no_address_is_stored():
    app = biaslab.create_app(TICKET, public_url="https://lab.example.edu/s/one")
    proxied = {"root": "https://lab.example.edu", "headers": {"X-Forwarded-For": "203.0.113.77"}}
    person = Participant(app, "/s/one", **proxied).open()
    cookie = person.response.headers["set-cookie"]
    assert all(part in cookie for part in ("Secure", "HttpOnly", "SameSite=Lax", "Path=/s/one"))
    assert "default-src 'none'" in person.response.headers["content-security-policy"]
    assert person.response.headers["cache-control"] == "no-store"
    assert person.http.get(person.page.select_one("[rel=stylesheet]")["href"]).status_code == 200
    assert "//" not in person.response.text
    assert person.finish().code
    assert not any(b"203.0.113" in path.read_bytes() for path in Path().iterdir())


def test_a_proxy_may_strip_the_sub_path():
    app = biaslab.create_app(TICKET, public_url="http://lab.example.edu/s")
    assert Participant(app).open().page.form["action"] == "/s/"


def test_a_classroom_gets_through_and_a_flood_does_not():
    app = biaslab.create_app(study(), arrivals_per_hour=40, public_url="http://localhost")

    def arrive(address):
        return Participant(app, headers={"X-Forwarded-For": address}).begin()

    seated = [arrive("192.0.2.1") for _ in range(40)]
    assert (arrive("192.0.2.1").status, arrive("192.0.2.2").status) == (429, 200)
    assert all(person.finish().code for person in seated)
    assert 429 in {seated[0].http.get("/nowhere").status_code for _ in range(1300)}


def test_an_oversized_post_is_refused():
    person = Participant(questionnaire(study(answer="text"))).begin()
    assert person.answer(q1="x" * 1_100_000).status == 413
    assert person.open().finish().code


def test_a_changed_study_file_is_named_and_nothing_is_mixed(capsys):
    path = Path(shutil.copy(TICKET, "ticket.yaml"))
    original = path.read_text()
    path.write_text(original.replace("storm", "draft"))
    biaslab.create_app(path)
    path.write_text(original + "questionnaire: {target: 1}")
    person = Participant(biaslab.create_app(path)).begin().answer()
    assert "has changed" not in capsys.readouterr().err

    path.write_text(original.replace("storm", "flood") + "questionnaire: {target: 2, consent: New}")
    app = biaslab.create_app(path)
    assert "changed since people began to answer (conditions, questionnaire.texts)" in (
        capsys.readouterr().err
    )
    back = Participant(app, cookies=dict(person.http.cookies)).open()
    assert (back.title, "storm" in back.text) == ("Part 2 of 2", True)
    assert "storm" in Participant(app).begin().text
    path.unlink()
    assert Participant(biaslab.create_app("ticket")).open().title == "This study is full"


def test_an_upgrade_moves_no_live_study(monkeypatch, capsys):
    person = Participant(questionnaire("choice-evaluation", conditions=["own"])).begin().answer()
    monkeypatch.setitem(vars(choice_evaluation.protocol), "revision", 2)
    app = questionnaire("choice-evaluation", set={"prompts.reasons": "Reworded."})
    back = Participant(app, cookies=dict(person.http.cookies)).open()
    assert (back.text, "has changed" in capsys.readouterr().err) == (person.text, True)
    assert back.finish().code
    assert set(biaslab.report().observations["version"]) == {1}


def test_changed_protocol_code_is_refused_but_a_comment_is_no_change():
    path = Path(shutil.copy(ROOT / "examples" / "second_opinion.py", "."))
    Participant(biaslab.create_app(path)).begin()
    path.write_text(path.read_text() + "# a comment\n")
    biaslab.create_app(path)
    path.write_text(path.read_text().replace('step="second"', 'step="other"'))
    with pytest.raises(biaslab.InputError, match="Restore it"):
        biaslab.create_app(path)


def test_after_kill_9_everyone_continues_where_they_were(command):
    with served(TICKET) as first:
        people = [Participant(first.root).begin().answer() for _ in range(3)]
        taken = command("serve", TICKET, "--port", first.port)
        assert (taken.returncode, "another --host or --port" in taken.stderr) == (2, True)
    with served(TICKET, port=first.port) as second:
        assert second.links == first.links
        assert [person.open().title for person in people] == ["Part 2 of 2"] * 3
        assert all(person.finish().code for person in people)
        second.send_signal(signal.SIGINT)
        assert second.wait(20) == 0
    assert len(biaslab.report().observations) == 6


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_once_it_is_stopped_the_file_alone_has_every_answer(stop):
    line = ("choice-evaluation", "-m", "random", "--conditions", "told", "--n", "1")
    with served(*line) as server:
        person = Participant(server.root).begin()
        while not person.code:
            person.answer() if person.asking else person.open()
        server.send_signal(stop)
        assert server.wait(20) == 0
    copied = biaslab.report(shutil.copy("biaslab.db", "copy.db")).observations
    assert len(copied) == len(biaslab.report().observations) > 0


def test_more_than_a_hundred_open_connections_keep_nobody_waiting():
    with served(TICKET) as server, ExitStack() as stack:
        for _ in range(400):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert httpx.get(server.root, timeout=10, trust_env=False).status_code == 200


def test_it_needs_none_of_the_local_extra():
    absent = "['torch', 'transformers', 'langchain_huggingface']"
    script = f"import sys; sys.modules.update(dict.fromkeys({absent}))\n"
    script += "from biaslab.cli.main import main; main()"
    with served("choice-evaluation", python=(sys.executable, "-c", script)) as running:
        assert Participant(running.root).finish().code
        page = Participant(running.root, "/researcher").open()
        assert "Valid 1" in page.answer(secret=running.links["Researcher's secret"]).text


def test_a_live_studys_name_means_that_study_and_not_the_built_in_one():
    Path("mine.yaml").write_text("extends: sunk-cost\nn: 2\nquestionnaire: {target: 1}")
    Participant(biaslab.create_app("mine.yaml")).finish()
    assert Participant(biaslab.create_app("sunk-cost")).open().title == "This study is full"


def test_a_file_that_extends_itself_is_refused():
    Path("loop.yaml").write_text("extends: loop.yaml")
    with pytest.raises(biaslab.InputError, match="extends itself"):
        biaslab.load("loop.yaml")


def test_after_a_restore_later_people_start_afresh_and_readers_block_nobody():
    app = questionnaire(TICKET, lottery=True)
    early = Participant(app).begin().answer()
    for side in ("", ".private"):
        sqlite3.connect(f"biaslab.db{side}").execute(f"vacuum into 'copy.db{side}'")
    late = Participant(app).finish().answer(contact="late@example.org")
    shutil.copy("biaslab.db.private", "copy.db.private")
    restored = biaslab.create_app("ticket", db="copy.db")
    back = [Participant(restored, cookies=dict(each.http.cookies)).open() for each in (early, late)]
    assert [each.title for each in back] == ["Part 2 of 2", "Before you take part"]
    assert sqlite3.connect("copy.db").execute("pragma journal_mode").fetchone() == ("wal",)
    with pytest.raises(biaslab.InputError, match="no lottery entries"):
        biaslab.lottery("copy.db", seed=1)


def test_nobody_consents_to_a_study_that_has_been_replaced():
    old = Participant(questionnaire(study(), consent="Old.")).open()
    app = questionnaire(study(), consent="New.")
    assert "New." in Participant(app, cookies=dict(old.http.cookies)).send(old.filled()).text
    assert old.answer().status == 503
    assert biaslab.report().participants.empty


def test_several_processes_share_the_people_and_none_outlives_a_kill():
    with served(TICKET, "--processes", "2") as server:
        people = [Participant(server.root, headers={"Connection": "close"}) for _ in range(6)]
        with ThreadPoolExecutor(6) as pool:
            assert all(pool.map(lambda person: person.finish().code, people))
        server.kill()
        assert server.stderr.read() == ""  # it ends only once no process has it open
    socket.create_server(("127.0.0.1", server.port)).close()
    assert len(biaslab.report().observations) == 12


def test_live_groups_are_refused_several_processes():
    with pytest.raises(biaslab.InputError, match="live groups are played in one process"):
        biaslab.serve("hidden-profile", port=0, processes=2)


@pytest.mark.parametrize("has_file", [False, True])
def test_a_read_only_folder_is_named(tmp_path, monkeypatch, has_file):
    folder = tmp_path / "locked"
    folder.mkdir()
    if has_file:
        biaslab.create_app(TICKET, db=folder / "a.db")
    # Permissions do not bind root, as whom the tests may run.
    monkeypatch.setattr(os, "access", lambda path, mode: (Path(path), mode) != (folder, os.W_OK))
    with pytest.raises(biaslab.InputError, match="locked is read-only"):
        biaslab.create_app(TICKET, db=folder / "a.db")
