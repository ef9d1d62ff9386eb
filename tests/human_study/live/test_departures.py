"""Timeouts and departures are turns, so a group goes on, also after the server has stopped."""

import asyncio
import json
import re
import time

import pytest

import biaslab
from tests.support.live import (
    TALK,
    VOTE,
    Member,
    at_their_turns,
    live_app,
    outcomes,
    play_to_end,
    seated,
    stored,
    until,
)
from tests.support.scripted import Scripted, scripted

THREE_GUESSES = VOTE | {"rounds": 3, "share": True, "pay": "10"}


def of_role(role, measure="vote"):
    query = "select value, tags from observations where measure = ? and tags ->> 'role' = ?"
    return [(json.loads(value), json.loads(tags)) for value, tags in stored(query, measure, role)]


def missed_turns():
    query = "select step, details ->> 'missed' from turns where status = 'refused' order by id"
    return stored(query)


def come_back(app, *members):
    """The same browsers, at a server that has been started again."""
    return [Member(app, cookies=member.http.cookies).open() for member in members]


def test_a_slow_member_misses_the_turn_and_stays_and_a_late_answer_changes_nothing():
    quick, slow = seated(live_app(step_seconds={"talk": 1}), 2)
    too_late = slow.filled(q1="Too late.")
    quick.say("On time.")
    at_their_turns(quick)

    assert "Member 2 did not answer." in quick.chat
    slow.send(too_late)
    assert "The time for your last turn ran out." in slow.text
    assert slow.chat == ["You You did not answer in time.", "Member 1 On time."]
    play_to_end(quick, slow)
    assert missed_turns() == [("talk/1/member-2", "timeout")]
    assert [tags["missed"] for _, tags in of_role("member-2", "talk")] == ["timeout"]
    assert outcomes() == ["finished", "finished"]


@pytest.mark.parametrize(
    ("keeps_tab_open", "misses"),
    [(True, ["timeout", "left", "left"]), (False, ["left", "left"])],
)
def test_whoever_keeps_missing_turns_or_has_closed_the_page_has_left(keeps_tab_open, misses):
    steps = [VOTE | {"name": "first"}, VOTE | {"rounds": len(misses)}]
    stayer, silent = seated(live_app(*steps, step_seconds={"vote": 1}), 2)
    silent.answer()
    stayer.answer()

    def stayer_is_done():
        if stayer.is_at_turn:
            stayer.answer()
        return stayer.code

    until(stayer_is_done, stayer, *([silent] if keeps_tab_open else []))
    assert [why for _, why in missed_turns()] == misses
    assert outcomes() == ["finished", "left"]
    assert silent.open().code


def test_a_group_goes_on_without_a_leaver_who_earns_nothing_further():
    stayer, leaver = seated(live_app(THREE_GUESSES), 2)
    leaver.say("5")
    assert leaver.leave().code
    stayer.say("1")
    at_their_turns(stayer)
    assert "Member 2 has left the group." in stayer.text
    play_to_end(stayer)

    assert [value for value, _ in of_role("member-2")] == [5, None, None]
    pay = of_role("member-2", "vote/pay")
    assert [tags.get("missed") for _, tags in pay] == [None, "left", "left"]


@pytest.mark.parametrize("agents", ["marked", "undisclosed"])
def test_a_model_takes_a_leavers_seat_knowing_what_they_knew_and_is_marked(agents):
    model = scripted(lambda chat: "99", "agent")
    app = live_app(THREE_GUESSES, people=2, model=model, departure="stand-in", agents=agents)
    stayer, leaver = seated(app, 2)
    leaver.say("5").leave()
    stayer.say("1")
    at_their_turns(stayer)
    assert ("has left" in stayer.text) == (agents == "marked")
    play_to_end(stayer)

    assert model.seen[0][1] == "5"
    assert "Member 1 answered: 1" in model.seen[0][2]
    givers = [(value, tags["player"], tags.get("stand_in")) for value, tags in of_role("member-2")]
    assert givers == [(5, "people", None), (99, "agent", "yes"), (99, "agent", "yes")]
    assert ["person" in tags for _, tags in of_role("member-2", "vote/pay")] == [True, False, False]
    assert "a computer program then answered in their name: Member 2." in stayer.text


def test_a_departure_can_end_the_group_and_everyone_gets_a_code():
    members = seated(live_app(THREE_GUESSES, members=3, departure="end"), 3)
    members[0].say("1")
    members[2].leave()
    until(lambda: all(member.code for member in members), *members)

    assert outcomes() == ["cut-short", "cut-short", "left"]
    assert stored("select stopped from live_groups") == [("departure",)]
    assert [value for value, _ in of_role("member-1")] == [1, None, None]


def test_models_speak_when_no_person_does_and_stop_when_all_have_gone():
    model = scripted(lambda chat: "Anyone there?")
    app = live_app(TALK | {"rounds": 9}, people=1, model=model, turn_seconds=0.7)
    [person] = seated(app, 1)
    until(lambda: "Anyone there?" in person.text, person)
    until(lambda: stored("select 1 from live_groups where ended is not null"))

    assert len(model.seen) == 2
    assert stored("select stopped from live_groups") == [("everyone-left",)]


def test_a_model_that_fails_is_asked_again():
    replies = iter([RuntimeError("Down."), "Up again."])

    def reply(chat):
        outcome = next(replies)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    [person] = seated(live_app(TALK, people=1, model=scripted(reply)), 1)
    play_to_end(person)
    assert "Up again." in person.text


class Hanging(Scripted):
    async def _agenerate(self, messages, stop=None, run_manager=None, **kwargs):
        await asyncio.sleep(600)


def test_a_model_that_hangs_ends_the_group_with_a_code_and_a_line_in_the_log(caplog):
    study = {"questionnaire": {"model_seconds": 0.5}}
    app = live_app(people=1, model=Hanging(name="hung", script=str), study=study)
    person = Member(app).join()
    until(lambda: person.code, person)

    assert outcomes() == ["cut-short"]
    assert "no reply from hung in 0.5 s" in caplog.text


def test_a_fault_in_the_study_leaves_nobody_hanging(caplog):
    faulty = VOTE | {"rounds": 2, "pay": "{{ 'none' if value == 123.25 and round == 2 else 7 }}"}
    members = seated(live_app(faulty), 2)
    play_to_end(*members, q1="123.25")

    assert outcomes() == ["cut-short", "cut-short"]
    assert "group.steps.1.pay" in caplog.text
    assert biaslab.bonus(rate=1).others == {member.code: 7 for member in members}


def test_a_leaver_who_is_paid_without_being_asked_earns_nothing_further():
    step = THREE_GUESSES | {"roles": "worker", "pay": {"boss": "5"}}
    boss, worker = seated(live_app(step, members={"boss": 1, "worker": 1}), 2)
    worker.say("1")
    at_their_turns(worker)
    boss.leave()
    play_to_end(worker)

    assert biaslab.bonus(rate=1).others == {boss.code: 5}


def test_typing_that_a_restart_interrupts_is_not_timed_from_the_restart():
    first, _ = seated(live_app(), 2)
    half_typed = first.filled()
    time.sleep(0.5)
    [first] = come_back(live_app(), first)
    first.send(half_typed)

    assert stored("select seconds from turns") == [(None,)]
    assert stored("select seconds >= 0.5 from pages") == [(1,)]


def test_a_new_server_goes_on_in_mid_round_and_asks_and_pays_nothing_twice():
    model = scripted(lambda chat: "99", "agent")

    def start():
        return live_app(THREE_GUESSES, members=4, people=3, model=model)

    first, second, leaver = seated(start(), 3)
    leaver.leave()
    first.say("1")
    second.say("2")
    at_their_turns(first, second)
    first.say("3")
    half_typed, stamp, chat = second.filled(q1="4"), second.pulse()["stamp"], second.chat

    first, second = come_back(start(), first, second)
    assert first.is_waiting
    assert (second.pulse()["stamp"], second.chat) == (stamp, chat)
    second.send(half_typed)
    play_to_end(first, second, q1="5")
    come_back(start(), first, second)

    values = sorted(value for (value,) in stored("select value from turns where value != 'null'"))
    assert values == ["1.0", "2.0", "3.0", "4.0", "5.0", "5.0", "99.0", "99.0", "99.0"]
    assert len(model.seen) == 3
    assert stored("select count(*) from observations where measure = 'vote/pay'") == [(12,)]


def test_the_lobby_outlasts_the_server():
    waiting = Member(live_app()).join()
    app = live_app()
    [waiting] = come_back(app, waiting)
    at_their_turns(waiting, Member(app).join())


def test_the_number_of_people_holds_once_they_have_begun():
    model = scripted(lambda chat: "1")
    waiting = Member(live_app(members=4, people=2, model=model)).join()
    [waiting] = come_back(live_app(members=4, people=3, model=model), waiting)
    assert "still needed for your group: 1." in waiting.text

    with pytest.raises(biaslab.InputError, match="People began meeting with"):
        live_app(members=4)


def test_someone_whose_seat_chance_took_is_never_said_to_be_no_person():
    app = live_app(THREE_GUESSES, members=3, people=2, model="random", departure="stand-in")
    stayer, leaver = seated(app, 2)
    name_of_leaver = leaver.name
    leaver.say("5").leave()
    play_to_end(stayer)

    assert f"then answered in their name: {name_of_leaver}." in stayer.text
    [by_chance] = re.findall(r"answered by chance: (.+?)\.", stayer.text)
    assert name_of_leaver not in by_chance


def test_the_last_page_tells_the_payoff_that_the_bonus_pays_also_to_a_leaver():
    app = live_app(VOTE | {"rounds": 2, "pay": "{{ value / 3 }}"})
    stayer, leaver = seated(app, 2)
    leaver.say("5").leave()
    play_to_end(stayer, q1="1")

    assert "Your payoff in the group: 0.67 " in stayer.text
    assert "Your payoff in the group: 1.67 " in leaver.open().text
    assert sorted(map(str, biaslab.bonus(rate="1").others.values())) == ["0.67", "1.67"]


def test_a_pay_can_take_a_missed_answer_for_a_zero():
    step = VOTE | {"rounds": 2, "pay": "{{ 20 - mine.get('vote', 0) }}"}
    [person] = seated(live_app(step, people=1, model="random", turn_seconds=1.5), 1)
    at_their_turns(person)
    person.say("5")
    until(lambda: person.code, person)
    assert "Your payoff in the group: 35 " in person.text
