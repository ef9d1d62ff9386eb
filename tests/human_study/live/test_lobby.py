"""The lobby, with the faults that other tools' users have reported of theirs."""

import time
from concurrent.futures import ThreadPoolExecutor

import biaslab
from biaslab.core.live_groups import LobbyEntry
from biaslab.human_study.live.lobby import Lobby
from tests.support.live import (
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
from tests.support.participant import researcher
from tests.support.scripted import scripted

PROLIFIC = {"questionnaire": {"recruitment": {"prolific": {"finished": "DONE"}}}}


def keep_reloading(*members, seconds):
    end = time.monotonic() + seconds
    until(lambda: time.monotonic() > end, *members)


def test_someone_who_left_the_lobby_fills_no_seat_and_may_come_back():
    app = live_app()
    leaver = Member(app).join()
    assert "People who are still needed for your group: 1." in leaver.text
    stayer = Member(app).join()
    keep_reloading(stayer, seconds=0.7)
    assert stayer.title == "Waiting for a group"

    third = Member(app).join()
    at_their_turns(stayer, third)
    assert leaver.open().title == "Waiting for a group"
    at_their_turns(leaver, Member(app).join())


def test_those_who_waited_longest_go_first_and_the_silent_are_soon_not_counted():
    lobby = Lobby([LobbyEntry(name, name, joined) for joined, name in enumerate("abcd")])
    for name in "dcba":
        lobby.see(name, now=100)
    assert lobby.next_group(2, now=100) == ["a", "b"]
    lobby.see("c", now=105)
    assert [each.participant for each in lobby.present(now=109)] == ["c"]
    # Whoever comes back is a new arrival, for whom the others must show that they are still there.
    lobby.see("a", now=110)
    assert lobby.next_group(2, now=110) is None
    lobby.see("c", now=111)
    assert lobby.next_group(2, now=111) == ["a", "c"]


def test_a_long_wait_ends_with_the_code_that_pays():
    person = Member(live_app(study=PROLIFIC, lobby_seconds=0.3), "/?PROLIFIC_PID=a").join()
    until(lambda: person.code, person)

    assert (person.title, person.code) == ("No group could be formed", "DONE")
    assert person.page.select_one("#exit")["href"].endswith("cc=DONE")
    assert outcomes() == ["unmatched"]


def test_after_a_while_someone_may_stop_waiting_and_is_paid():
    person = Member(live_app(leave_after_seconds=0.5)).begin()
    token = person.filled()[1]["csrf_token"]
    person.answer().send(("/group/leave", {"csrf_token": token}))
    assert person.title == "Waiting for a group"

    until(lambda: "Stop waiting" in person.text, person)
    assert person.answer().code
    assert outcomes() == ["unmatched"]


def test_the_lobbys_button_takes_nobody_out_of_a_group_that_has_just_formed():
    app = live_app(leave_after_seconds=0)
    first = Member(app).join()
    stop_waiting = first.filled()
    at_their_turns(first, Member(app).join())

    assert first.send(stop_waiting).is_at_turn


def test_a_timeout_that_races_with_the_start_gives_a_whole_group_or_a_code():
    app = live_app(lobby_seconds=0.15)

    def wait_it_out(delay):
        member = Member(app).begin()
        time.sleep(delay)
        member.answer()
        until(lambda: member.code or member.is_at_turn, member)
        return member.is_at_turn

    with ThreadPoolExecutor(9) as threads:
        were_seated = list(threads.map(wait_it_out, [0.14 * n for n in range(9)]))

    sizes = stored("select count(*) from members group by live_group")
    assert sizes == [(2,)] * (sum(were_seated) // 2)
    assert outcomes() == ["started"] * sum(were_seated) + ["unmatched"] * were_seated.count(False)
    assert not stored("select * from lobby")


def test_models_start_no_clock_and_are_asked_nothing_until_people_are_seated():
    model = scripted(lambda chat: "Hello.")
    app = live_app(members=3, people=2, model=model, lobby_seconds=600)
    reader = Member(app).begin()
    time.sleep(1.1)

    assert reader.answer().page.select_one("#clock").text in ("10:00", "9:59")
    assert not model.seen


def test_a_slow_reader_of_the_instructions_holds_up_nobody():
    app = live_app(study={"questionnaire": {"instructions": "Read this slowly."}})
    reader = Member(app).begin()
    assert len(seated(app, 2)) == 2
    assert "Read this slowly." in reader.open().text


def test_one_person_in_two_tabs_takes_one_seat_and_one_turn():
    app = live_app()
    person = Member(app).begin()
    join = person.filled()
    person.send(join).send(join)
    keep_reloading(person, seconds=0.6)
    assert person.title == "Waiting for a group"

    other = Member(app).join()
    at_their_turns(person, other)
    first_tab, second_tab = person.filled(q1="First."), person.filled(q1="Second.")
    person.send(first_tab).send(second_tab)
    assert stored("select reply from turns") == [("First.",)]


def test_one_browser_with_two_links_takes_one_seat():
    app = live_app(study=PROLIFIC)
    person = Member(app, "/?PROLIFIC_PID=a").join()
    pulse_of_first_tab = person.pulse_address
    person.link = "/?PROLIFIC_PID=b"
    person.join()

    assert person.http.get(pulse_of_first_tab).json() == {"stamp": "elsewhere"}
    keep_reloading(person, seconds=0.6)
    assert "still needed for your group: 1." in person.text


def test_someone_who_is_erased_in_the_lobby_is_not_waited_for():
    app = live_app(members=3)
    erased, other = Member(app).join(), Member(app).join()
    biaslab.erase(erased.pulse_address.split("/")[3])
    until(lambda: "still needed for your group: 2." in other.text, other)
    assert erased.pulse() == {"stamp": "elsewhere"}


def test_the_researcher_sees_the_lobby_and_who_holds_a_group_up_and_can_remove_them():
    app = live_app()
    quick, slow = seated(app, 2)
    quick.say("Done.")
    Member(app).join()
    page = researcher(app)
    slow_id = slow.pulse_address.split("/")[3]

    assert "Waiting now: 1. A group needs 2." in page.text
    assert f"member-2 ({slow_id}) for 0:0" in page.text
    assert "to go Remove Yes, remove talk, round 1" in page.text
    assert "member-1 (" not in page.text
    page.answer()
    at_their_turns(quick)
    assert slow.open().title == "You are no longer in your group"


def test_the_last_place_is_not_given_to_one_person_alone():
    app = live_app(study={"questionnaire": {"target": 2}})
    stayer, leaver = seated(app, 2)
    leaver.leave()
    play_to_end(stayer)

    assert len(seated(app, 2)) == 2
    assert Member(app).open().title == "This study is full"


def test_waiting_makes_nobody_too_slow():
    app = live_app(VOTE | {"turns": "in-turn"})
    early = Member(app).join()
    keep_reloading(early, seconds=1)
    members = [early, Member(app).join()]
    play_to_end(*members)

    [(span,)] = stored("select active - started from participants where code = ?", early.code)
    seconds = biaslab.report().participants.set_index("code")["seconds"]
    assert 0 <= seconds[early.code] <= span - 0.9
