"""Writes a release's results file, with groups, people and batches, and what it must give.

Run it once for each release, as `python -m tests.released.make_release 0.2.0`. Its models and
people are scripts, and it is no finding about anybody.
"""

import gzip
import json
import os
import sqlite3
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

import biaslab
from tests.released.make_format import FOLDER, exported
from tests.support.hosted import serving
from tests.support.live import TALK, VOTE, live_app, play_to_end, seated
from tests.support.participant import Participant, questionnaire
from tests.support.scripted import scripted, study

TABLES = ("observations", "turns", "participants", "derived", "comprehension")

CONCERT = study(
    name="concert",
    items=4,
    conditions={
        "paid": "You paid for seat {{ id }}. A storm is coming. Do you go?",
        "free": "You won seat {{ id }} in a raffle. A storm is coming. Do you go?",
    },
    contrasts=[{"name": "sunk-cost", "outcome": "yes", "minus": ["paid", "free"]}],
    sampling={"max_tokens": 32},
)
SEATS_WORTH_A_STORM = ("paid for seat i0", "paid for seat i1", "seat i2")
"""The stand-ins go to three of four paid seats and one of four free ones, an effect of 0.5."""


def goes(conversation):
    _, question = conversation[-1]
    return "yes" if any(seat in question for seat in SEATS_WORTH_A_STORM) else "no"


@contextmanager
def providers(monkeypatch):
    """The stand-in whose batch is finished, and the one whose batch is left open."""
    with (
        serving(monkeypatch, "anthropic:claude-sonnet-5-6") as finished,
        serving(monkeypatch, "openai:gpt-4.1-mini") as still_open,
    ):
        finished.answer = still_open.answer = goes
        yield finished, still_open


def run_in_a_batch(server):
    return biaslab.run(CONCERT, server.name, batch=True, progress=False)


def run_groups_of_agents():
    """One study has a network and rounds, and the other has scripted peers."""
    small = {"settings.members": 5, "settings.rounds": 2}
    yield biaslab.run("crowd", "random", n=2, set=small, progress=False)
    habit = scripted(lambda chat: "A", "always-a")
    arms = "blind,blind-other,comprehension"
    yield biaslab.run("conformity", habit, n=9, repeats=1, conditions=arms, progress=False)


def concert_questionnaire():
    return questionnaire(CONCERT)


def live_groups():
    return live_app(TALK, VOTE | {"pay": "{{ value }}"}, members=3, people=2, model="random")


def add_people():
    site = concert_questionnaire()
    for _ in range(4):
        Participant(site).finish()
    play_to_end(*seated(live_groups(), 2))
    Path("people.csv").write_text("id,arm,goes\n1,paid,yes\n2,paid,no\n3,free,no\n4,free,no\n")
    first_item = biaslab.load(CONCERT, set={"n": 1})
    biaslab.import_responses(
        "people.csv", first_item, participant="id", condition="arm", answer="goes"
    )


def leave_a_batch_open(server):
    """Returns what the provider holds, so that a test can hand it to another stand-in."""
    server.on_stage = lambda stage: server.bad_key() if stage == "polled" else None
    with pytest.raises(biaslab.StoppedError):
        run_in_a_batch(server)
    [batch] = server.batches
    items = [[item.custom_id, item.path, item.raw.decode()] for item in batch.items]
    return {"id": batch.id, "request": batch.request, "items": items}


def main(release):
    list(run_groups_of_agents())
    add_people()
    with pytest.MonkeyPatch.context() as monkeypatch, providers(monkeypatch) as servers:
        finished, still_open = servers
        run_in_a_batch(finished)
        open_batch = leave_a_batch_open(still_open)

    expected = {table: exported(table) for table in TABLES}
    expected["effects"] = json.loads(biaslab.report().to_json())["effects"]
    expected["open_batch"] = open_batch
    with closing(sqlite3.connect("biaslab.db")) as db:
        db.execute("vacuum into 'whole.db'")
    contents = {"db": Path("whole.db").read_bytes(), "json": json.dumps(expected).encode()}
    for ending, data in contents.items():
        with (FOLDER / f"release-{release}.{ending}.gz").open("xb") as file:
            file.write(gzip.compress(data))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main(sys.argv[1])
