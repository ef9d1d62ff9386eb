"""Replies share commits, and each is still in the file before anything depends on it."""

import asyncio
import os
import re
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest

from biaslab.errors import StoppedError
from biaslab.runtime.group_commit import GroupCommit
from biaslab.store.store import Store
from biaslab.store.turns import add_warning
from tests.support.scripted import study
from tests.support.server import error, last_message

CONCURRENCY = 8


def committed(query):
    """What another connection sees."""
    with closing(sqlite3.connect("biaslab.db")) as db:
        return [value for (value,) in db.execute(query)]


@pytest.fixture
def store():
    with Store.open(Path("biaslab.db"), create=True) as opened:
        yield opened


def test_writes_of_one_moment_share_a_commit_which_comes_before_they_return(store):
    statements = []
    store.db.conn.set_trace_callback(statements.append)
    commits = GroupCommit(store, stop=pytest.fail)

    async def write(text):
        await commits.write(lambda: add_warning(store, "model", text))
        return committed("select text from warnings order by text")

    async def write_all():
        return await asyncio.gather(*map(write, "abc"))

    assert asyncio.run(write_all()) == [["a", "b", "c"]] * 3
    assert statements.count("COMMIT") == 1


def test_a_write_that_fails_or_is_cancelled_takes_no_other_with_it(store):
    commits = GroupCommit(store, stop=pytest.fail)

    def add(text):
        add_warning(store, "model", text)
        if text == "faulty":
            raise ValueError(text)

    async def write_all():
        texts = ["cancelled", "faulty", "sound"]
        tasks = [asyncio.create_task(commits.write(lambda text=text: add(text))) for text in texts]
        await asyncio.sleep(0)
        tasks[0].cancel()
        return await asyncio.gather(*tasks, return_exceptions=True)

    outcomes = [type(outcome) for outcome in asyncio.run(write_all())]
    assert outcomes == [asyncio.CancelledError, ValueError, type(None)]
    assert committed("select text from warnings order by text") == ["cancelled", "sound"]


def test_a_file_that_cannot_be_written_stops_the_run_before_anything_else_happens(store):
    stops = []
    commits = GroupCommit(store, stop=stops.append)
    store.execute("pragma max_page_count = 1")  # SQLite takes this as: no further page

    async def write():
        task = asyncio.create_task(commits.write(lambda: add_warning(store, "model", "a" * 99_999)))
        await asyncio.sleep(0)
        commits.commit_now()
        assert "the disk is full" in str(stops[0])
        await task

    with pytest.raises(StoppedError, match="the disk is full"):
        asyncio.run(write())


@pytest.mark.parametrize("places", [CONCURRENCY, 3])
def test_no_more_replies_are_unstored_than_the_concurrency(server, run, places):
    """With 3 places the server refuses the rest, and a request may leave before a reply is read."""
    free = threading.Semaphore(places)
    lock = threading.Lock()
    unstored = []

    def script(body):
        if not free.acquire(blocking=False):
            return error(429)
        with lock:
            [stored] = committed("select count(*) from turns")
            unstored.append(len(unstored) + 1 - stored)
        time.sleep(0.002)
        free.release()
        return "yes"

    server.script = script
    options = {"concurrency": CONCURRENCY, "per_request": 1, "retries": 20}
    assert run(study(items=10, repeats=10), server.model, **options).calls == 100
    assert max(unstored) <= CONCURRENCY


def test_a_kill_amid_distinct_prompts_loses_only_the_calls_in_flight(server, run):
    def reply(body):
        return re.search(r"\d+", last_message(body))[0]

    def script(body):
        if len(server.bodies) >= 200:
            process.kill()
        return reply(body)

    server.script = script
    program = (
        "import biaslab; from tests.support.scripted import study;"
        f"biaslab.run(study(400, answer='number'), '{server.model}', concurrency={CONCURRENCY})"
    )
    path = os.pathsep.join(sys.path)
    process = subprocess.Popen(
        [sys.executable, "-c", program], env=os.environ | {"PYTHONPATH": path}
    )
    assert process.wait(timeout=300) == -9
    assert committed("pragma integrity_check") == ["ok"]
    [stored] = committed("select count(*) from turns")
    assert 200 - CONCURRENCY <= stored < 400

    server.script = reply
    results = run(study(400, answer="number"), server.model)
    assert results.calls == 400 - stored
    assert len(server.bodies) <= 400 + CONCURRENCY
    assert list(results.observations.value) == list(range(400))
