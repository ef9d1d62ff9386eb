"""On a real Ray cluster of two nodes, which the test starts on this machine."""

import os
import signal
import sqlite3
import threading
import time
from contextlib import closing, suppress

import psutil
import pytest
import transformers
from langgraph.graph import START, StateGraph

import biaslab
from tests.support.scripted import SMALL_MODEL, study
from tests.support.tiny import save, tiny_model


@pytest.fixture
def cluster(monkeypatch):
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # which keeps it on loopback
    monkeypatch.setenv("RAY_worker_niceness", "0")  # or on a busy machine they starve
    from ray.cluster_utils import Cluster

    node = {"num_cpus": 1, "object_store_memory": 80 * 2**20}
    made = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
    made.add_node(**node)
    yield made
    made.shutdown()


def workers():
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found += [process.pid] * "".join(process.cmdline()).startswith("ray::Worker")
    return found


def stored(db):
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"file:{db}?mode=ro", uri=True)) as file:
        return file.execute("select count(*) from turns").fetchone()[0]
    return 0


def test_a_worker_that_is_killed_loses_nothing_and_stores_nothing_twice(run, cluster):
    tiny_model().save_pretrained("tiny")
    transformers.AutoTokenizer.from_pretrained(SMALL_MODEL).save_pretrained("tiny")
    own, seen = study(60, answer="text", repeats=3, sampling={"max_tokens": 12, "top_k": 3}), []

    def kill_one():
        while stored("ray.db") < 30 and not ended.is_set():
            time.sleep(0.01)
        seen.extend([workers(), stored("ray.db")])
        os.kill(seen[0][0], signal.SIGKILL)

    # With one item done, the long run is not stopped at its first reply, which is cut off.
    for db in ("ray.db", "biaslab.db"):
        run(own, "hf:tiny", n=1, db=db)
    ended, killer = threading.Event(), threading.Thread(target=kill_one)
    killer.start()
    try:
        results = run(own, "hf:tiny", ray=cluster.address, db="ray.db", concurrency=6)
    finally:
        ended.set(), killer.join()
    assert len(seen[0]) == 2 and seen[1] < 150
    assert (results.complete, results.calls, stored("ray.db")) == (True, 177, 180)
    assert list(results.observations.text) == list(run(own, "hf:tiny").observations.text)


async def both_speak(state, runtime):
    question = biaslab.Question(text="Well?")
    observations = []
    # The first is asked again, so it must keep its workers while the second has some too.
    for step, role in enumerate(("subject", "partner", "subject")):
        [answer] = await runtime.context.ask(role, question, step=str(step))
        observations.append(biaslab.Observation.of(f"words-{step}", answer))
    return {"observations": observations}


DIALOGUE = biaslab.Protocol(
    StateGraph(biaslab.State).add_node(both_speak).add_edge(START, "both_speak"),
    roles=("subject", "partner"),
)


def test_two_models_of_one_cast_share_the_cluster(run, cluster):
    for seed, folder in enumerate(("first", "second")):
        save(tiny_model(seed=seed), transformers.AutoTokenizer.from_pretrained(SMALL_MODEL), folder)
    own = biaslab.Study(
        name="dialogue",
        items=[{"id": "a"}, {"id": "b"}],
        conditions=["only"],
        protocol=f"{__name__}:DIALOGUE",
        sampling={"max_tokens": 2},
    )
    cast = {"partner": "hf:second"}
    on_ray = run(own, "hf:first", cast=cast, ray=cluster.address, db="ray.db")
    assert (on_ray.complete, on_ray.turns.respondent.nunique()) == (True, 2)
    assert sorted(on_ray.turns.reply) == sorted(run(own, "hf:first", cast=cast).turns.reply)


def test_ray_is_for_local_models(run):
    with pytest.raises(biaslab.InputError, match="for local models"):
        run(study(), "random", ray="auto")
