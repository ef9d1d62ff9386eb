"""Balance between and within participants."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

import biaslab
from biaslab.human_study.seating import balanced_sequences
from tests.support.participant import Participant, questionnaire
from tests.support.scripted import study

SCALE = {"type": "scale", "min": 1, "max": 5}
THREE = {name: f"{name} {{{{ id }}}}?" for name in "abc"}


def arms():
    return Counter(biaslab.report().participants["arm"])


def an_hour_later(monkeypatch):
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + 3600)


def test_sixty_first_visits_at_once_fill_three_arms_equally():
    app = questionnaire(study(conditions=THREE))
    with ThreadPoolExecutor(60) as pool:
        list(pool.map(lambda _: Participant(app).begin(), range(60)))
    assert arms() == {"a": 20, "b": 20, "c": 20}


def test_a_drop_outs_seat_goes_to_the_next_person_and_previews_take_none(monkeypatch):
    app = questionnaire(study(4, conditions=THREE), items=2)
    gone = Participant(app).begin()
    Participant(app).finish(), Participant(app).finish()
    assert Participant(app, app.config["BIASLAB_LINKS"]["Preview"]).finish().code
    assert len(biaslab.report().participants) == 3
    an_hour_later(monkeypatch)
    assert Participant(app).begin().text == gone.text
    assert gone.open().finish().code


def test_arms_get_the_same_items_and_all_items_are_used():
    app = questionnaire(study(6, conditions=THREE, factors={"tone": ["calm", "curt"]}), items=2)
    for _ in range(18):
        Participant(app).finish()
    seen = biaslab.report().observations
    assert list(seen.groupby(["item", "condition", "tone"]).size()) == [1] * 36
    assert set(seen.groupby("participant")["condition"].nunique()) == {1}


def test_within_participants_nobody_sees_an_item_twice_and_each_is_in_every_condition():
    app = questionnaire(study(6, conditions=THREE), design="within")
    for _ in range(6):
        Participant(app).finish()
    seen = biaslab.report().observations
    assert set(seen.groupby(["participant", "item"]).size()) == {1}
    assert set(seen.groupby(["participant", "condition"]).size()) == {2}
    assert list(seen.groupby(["item", "condition"]).size()) == [2] * 18


def test_one_items_options_are_balanced_over_people_and_equal_within_each():
    answer = {"type": "choice", "options": {"tea": "Tea", "milk": "Milk"}}
    app = questionnaire(study(conditions={"a": "A?", "b": "B?"}, answer=answer), design="within")
    for _ in range(8):
        Participant(app).finish()
    seen = biaslab.report().observations
    assert set(seen.groupby("participant")["order"].nunique()) == {1}
    assert list(seen.groupby(["condition", "order"]).size()) == [4] * 4


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6])
def test_each_condition_takes_each_place_and_follows_each_other_equally_often(size):
    rows = balanced_sequences(range(size))
    places = Counter(pair for row in rows for pair in enumerate(row))
    follows = Counter(pair for row in rows for pair in pairwise(row))
    assert (len(places), len(follows)) == (size**2, size * (size - 1))
    assert len(set(places.values())) == len(set(follows.values())) == 1


def test_the_target_closes_the_study_to_new_people_only(monkeypatch):
    app = questionnaire(study(), target=2)
    late, first, second = (Participant(app).open() for _ in range(3))
    first.finish(), second.answer()
    assert late.answer().title == Participant(app).open().title == "This study is full"
    assert first.open().code
    an_hour_later(monkeypatch)
    assert Participant(app).finish().code
    assert second.finish().code


@pytest.mark.parametrize(
    ("source", "settings", "message"),
    [
        ("choice-evaluation", {"conditions": ["hidden"]}, "Choose from: own, before, drawn"),
        (study(), {"conditions": ["other"]}, "not one of: only"),
        (study(2), {"items": 3}, "has only 2"),
        (study(4, conditions=THREE), {"design": "within", "items": 4}, "multiple of the 3"),
        ("triplets-framing", {"design": "between"}, "repeated"),
        (study(), {"texts": {"nxt": "x"}}, "no text 'nxt'"),
        (study(), {"texts": {"progress": "{{ pct }}"}}, "'progress'"),
        (study(), {"checks": [{"text": "?", "answer": "yes-no", "expect": "y"}]}, "yes, no"),
        (study(), {"recruitment": {"open": {"finished": "javascript:x"}}}, "open.finished"),
        (study(), {"texts": {"error-low": "{{ min }}-{{ max }}"}}, "but not max"),
        (study(), {"checks": [{"text": "?", "answer": SCALE, "expect": 7}]}, "outside"),
        (study(3, conditions=THREE, needs={"b": "z"}), {"design": "within"}, "No item"),
        (["framing", "hidden-profile"], {}, "hidden-profile is played in live groups"),
    ],
)
def test_a_study_that_cannot_be_served_is_refused_before_any_file_is_made(
    tmp_path, source, settings, message
):
    with pytest.raises(biaslab.InputError, match=message):
        questionnaire(source, **settings)
    assert list(tmp_path.iterdir()) == []
