"""The counters by which people are seated agree with counting everyone."""

import random
import time
from collections import Counter
from itertools import count

from biaslab.core.participants import Link, Seat
from biaslab.store import erasure
from biaslab.store.definitions import register_study
from biaslab.store.people import People, host_study
from biaslab.store.seats import Draws
from biaslab.store.store import Store
from tests.support.scripted import study

IDLE_SECONDS = 100


def test_seats_are_those_that_a_count_of_everyone_would_give():
    rng = random.Random(1)
    with Store.open(None, create=True) as store:
        hosted = host_study(store, study(), register_study(store, study(), 1), "", "", "")
        people = People(store, hosted.id)
        for number in range(150):
            everyone = people.all()
            held = [
                person.seat
                for person in everyone
                if person.outcome == "finished"
                or (person.outcome == "started" and person.active > time.time() - IDLE_SECONDS)
            ]
            assert people.places_taken(IDLE_SECONDS) == len(held)
            arm = rng.choice("ab")
            given = []
            draws = Draws(lambda *counts, arm=arm, given=given: given.extend(counts) or arm)
            people.admit(f"p{number}", Link(), "", target=None, idle_seconds=IDLE_SECONDS)
            people.seat(f"p{number}", draws, IDLE_SECONDS)
            assert given == [Counter(seat.arm for seat in held), number]
            first_free = next(slot for slot in count() if Seat(arm, slot) not in held)
            assert people.get(f"p{number}").seat == Seat(arm, first_free)

            for person in rng.sample(everyone, min(2, len(everyone))):
                _change(store, people, person.id, rng)


def _change(store, people, participant, rng):
    change = rng.choice(["finished", "finished", "cut-short", "idle", "erased"])
    if change == "idle":
        with store.writing():
            store.execute("update participants set active = 1 where id = ?", participant)
    elif change == "erased":
        for match in erasure.find(store, participant):
            erasure.erase(store, match)
    else:
        people.end(participant, change)
