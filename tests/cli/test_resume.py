"""Killing, interrupting and starving a real process."""

import json
import os
import random
import resource
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing

import pytest

from tests.support.commands import cli
from tests.support.scripted import TICKET, choice_script

CONCURRENCY = 4
CALLS = 3 * (3 + 2 * 54)


@pytest.fixture
def line(server):
    script = choice_script({r"\w+ ([AB]) was chosen by you": 1}, taste=1, noise=1)
    server.script = lambda body: script([message["content"] for message in body["messages"]])
    models = ["-m", server.model, "--scorer", server.model]
    size = ["--n", "3", "--set", "comprehension=null"]
    return ["run", "choice-evaluation", *models, *size, "--concurrency", str(CONCURRENCY)]


def start(line):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-m", "biaslab", *line], **pipes)


def here(*line):
    result = cli(*line)
    assert result.exit_code == 0, result.output
    return result.stdout


def with_room(size):
    """Under this limit Python would cache half of a module, and break every later import of it."""
    return {
        "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        "env": os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    }


def wait_for(server, process, requests):
    while len(server.bodies) < requests:
        assert process.poll() is None, process.communicate()
        time.sleep(0.001)


def stored(query):
    with closing(sqlite3.connect("biaslab.db")) as db:
        return db.execute(query).fetchone()[0]


def test_after_kill_9_the_same_command_finishes_and_repeats_only_calls_in_flight(server, line):
    rng, moments = random.Random(0), [1, 150, 300]
    for kills, requests in enumerate(moments, 1):
        process = start(line)
        wait_for(server, process, requests)
        time.sleep(rng.uniform(0, 0.02))
        process.kill()
        process.communicate()
        assert stored("pragma integrity_check") == "ok"
        assert len(server.bodies) - stored("select count(*) from turns") <= kills * CONCURRENCY
    here(*line)
    assert stored("select count(*) from turns") == CALLS
    made = len(server.bodies)
    assert made <= CALLS + len(moments) * CONCURRENCY
    here(*line)
    assert len(server.bodies) == made

    here(*line, "--db", "unbroken.db")
    assert here("export") == here("export", "unbroken.db")


def test_ctrl_c_stores_the_replies_on_their_way_and_repeats_nothing(server, line):
    script = server.script
    server.script = lambda body: time.sleep(0.2) or script(body)
    process = start(line)
    wait_for(server, process, 10)
    process.send_signal(signal.SIGINT)
    _, said = process.communicate(timeout=60)
    assert process.returncode == 1
    assert "Stopped." in said
    assert "Traceback" not in said
    assert stored("select count(*) from turns") == len(server.bodies) < CALLS
    server.script = script
    here(*line)
    assert len(server.bodies) == CALLS


def test_a_second_runner_is_turned_away_and_a_reader_is_not(server, line):
    release = threading.Event()
    server.script = lambda body: release.wait(120) and "yes"
    process = start(["run", str(TICKET), "-m", server.model])
    wait_for(server, process, 1)
    second, reader = cli("run", TICKET, "-m", "random"), cli("report", "--json")
    release.set()
    process.communicate()
    assert (second.exit_code, process.returncode) == (1, 0)
    assert "Another run is writing" in second.stderr
    assert json.loads(reader.stdout)["effects"] == []


@pytest.mark.parametrize("room", [10_000, 600_000])
def test_a_full_disk_gets_one_message_and_nothing_is_lost(server, line, command, room):
    full = command(*line, **with_room(room))
    assert full.returncode == 1
    assert "disk is full" in full.stderr.splitlines()[-1]
    assert "Traceback" not in full.stderr
    here(*line)
    assert stored("select count(*) from turns") == CALLS
    assert len(server.bodies) <= CALLS + CONCURRENCY


@pytest.mark.parametrize("room", [3_000, 7_000])
def test_a_workbook_that_does_not_fit_gets_one_message(command, room):
    here("run", str(TICKET), "-m", "random", "--n", "1", "--repeats", "1")
    with closing(sqlite3.connect("biaslab.db")) as db:
        db.execute("select * from trials")  # keeps SQLite's side files, which would not fit either
        full = command("export", "--format", "xlsx", "--out", "all.xlsx", **with_room(room))
    assert full.stderr == "Error: Cannot write all.xlsx: the disk is full. Free some space.\n"
