"""The last page for each outcome, and withdrawing."""

import re
from pathlib import Path

import pytest

import biaslab
from biaslab.store.people import People, hosted_studies
from biaslab.store.store import Store
from tests.support.live import at_their_turns, live_app, play_to_end, seated
from tests.support.participant import Participant, questionnaire, researcher
from tests.support.scripted import study

PROLIFIC = {"prolific": {"finished": "DONE1"}}
SONA = {"sona": {"finished": "https://x.example.edu/credit?token=t0ken"}}
LINK = "/?PROLIFIC_PID=5f1a"
DEBRIEFING = "Different people saw slightly different versions"
EARLY_ENDS = ["unmatched", "left", "cut-short"]


def end_everyone(outcome):
    with Store.open(Path("biaslab.db")) as store:
        [hosted] = hosted_studies(store).values()
        people = People(store, hosted.id)
        for person in people.all():
            people.end(person.id, outcome)


def way_out(person):
    return person.page.select_one("#exit")["href"]


@pytest.mark.parametrize("outcome", EARLY_ENDS)
def test_an_early_end_has_a_code_and_a_debriefing_that_is_true(outcome):
    app = questionnaire(study(2), instructions="Read on.")
    saw_none = Participant(app).begin()
    saw_one = Participant(app).begin().answer().answer()
    end_everyone(outcome)
    codes = [saw_none.open().code, saw_one.open().code]
    assert codes == list(biaslab.report().participants["code"])
    assert (DEBRIEFING in saw_none.text, DEBRIEFING in saw_one.text) == (False, True)
    assert "You have finished" not in saw_one.text


@pytest.mark.parametrize("outcome", EARLY_ENDS)
def test_an_early_end_has_its_own_exit_or_else_that_of_the_finished(outcome):
    recruitment = PROLIFIC | SONA | {"open": {"finished": "https://example.org/done"}}
    app = questionnaire(study(), recruitment=recruitment)
    people = [Participant(app, link).begin() for link in (LINK, "/?survey_code=7", "/")]
    end_everyone(outcome)
    assert [way_out(person.open()) for person in people] == [
        "https://app.prolific.com/submissions/complete?cc=DONE1",
        "https://x.example.edu/credit?token=t0ken&survey_code=7",
        "https://example.org/done",
    ]
    guesser = Participant(app, "/?survey_code=7").open()
    assert (guesser.code, "t0ken" in guesser.response.text) == (None, False)
    assert "finished" not in guesser.text

    own_code = {"prolific": {"finished": "DONE1", outcome.replace("-", "_"): "OWN1"}}
    assert Participant(questionnaire(study(), recruitment=own_code), LINK).open().code == "OWN1"


def test_the_code_comes_before_all_else_and_nobody_with_one_is_told_to_close_the_page():
    codes = {"prolific": {"finished": "DONE1", "no_consent": "NO1"}, "open": {}}
    app = questionnaire(study(), recruitment=codes, lottery=True)
    text = Participant(app, LINK).finish().text
    assert text.index("DONE1") < text.index(DEBRIEFING) < text.index("Prize draw")
    declined = Participant(app, "/?PROLIFIC_PID=other").open().answer(consent="no")
    assert (declined.code, "close this page" in declined.text) == ("NO1", False)
    assert "close this page" in Participant(app).open().answer(consent="no").text


def test_prolific_has_a_way_back_with_no_code_from_every_other_ending():
    app = questionnaire(study(), recruitment=PROLIFIC, screening={"min_age": 18}, target=1)
    too_young = Participant(app, "/?PROLIFIC_PID=young").begin().answer(q1="12")
    declined = Participant(app, "/?PROLIFIC_PID=no").open().answer(consent="no")
    withdrew = Participant(app, "/?PROLIFIC_PID=gone").begin().open("/withdraw").answer()
    slow = Participant(app, "/?PROLIFIC_PID=slow").open()
    Participant(app, LINK).begin()
    late = Participant(app, "/?PROLIFIC_PID=late").open()
    for person in (too_young, declined, withdrew, slow.answer(), late):
        assert (way_out(person), person.code) == ("https://app.prolific.com/", None)
        assert ("please return it" in person.text) == (person is not too_young)
        assert "close this page" not in person.text


def test_someone_from_prolific_can_withdraw_in_a_second_browser_and_is_debriefed():
    app = questionnaire(study(2), recruitment=PROLIFIC)
    Participant(app, LINK).begin().answer()
    second = Participant(app, LINK).open()
    assert DEBRIEFING not in second.open("/withdraw").text
    assert second.answer().title == "Your answers have been erased"
    assert DEBRIEFING in second.open().text
    assert list(biaslab.report().participants["outcome"]) == ["withdrawn"]


def test_looking_at_the_withdrawal_page_erases_nothing():
    person = Participant(questionnaire(study())).begin()
    person.http.head("/withdraw")
    assert person.open().asking


def test_withdrawing_before_any_trial_gives_nothing_away():
    person = Participant(questionnaire(study(), instructions="Read on.")).begin()
    assert DEBRIEFING not in person.open("/withdraw").answer().text


def test_a_member_learns_of_the_programs_at_any_end_and_never_while_they_can_play():
    own_debriefing = {"questionnaire": {"debrief": "In our own words."}}
    app = live_app(members=4, people=3, model="random", agents="undisclosed", study=own_debriefing)
    stays, leaves, withdraws = seated(app, 3)
    at_their_turns(stays)
    assert "not people" not in withdraws.open("/withdraw").text
    withdraws.answer()
    leaves.leave()
    play_to_end(stays)
    for member in (stays, leaves, withdraws):
        assert re.search("In our own words.*were not people", member.open().text)
    assert (bool(leaves.code), withdraws.code, withdraws.asking) == (True, None, False)


def test_only_a_contact_enters_the_lottery():
    app = questionnaire(study(), lottery=True)
    person = Participant(app).finish()
    code = person.code
    for entry in ("no thanks", "n/a", "nein danke 123", "me@", "不用了", " "):
        person.answer(contact=entry)
        assert (person.status, person.code) == (422, code)
        assert person.page.select_one("#contact")["value"] == entry
    contacts = ["Ann <ann@example.org>", "+49 (0)30 12-34-56", "li\uff20example.cn"]
    for contact in contacts:
        assert "You are in the draw" in Participant(app).finish().answer(contact=contact).text
    assert sorted(biaslab.lottery(seed=1, winners=3).winners) == sorted(contacts)


def test_a_lottery_that_asks_for_something_else_takes_it():
    app = questionnaire(study(), lottery=True, texts={"lottery-contact": "Your user name"})
    assert "You are in the draw" in Participant(app).finish().answer(contact="ann").text


def test_a_copy_of_the_researchers_cookie_ends_with_sign_out_even_after_a_restart():
    app = questionnaire(study())
    owner = researcher(app)
    cookies = dict(owner.http.cookies)
    stranger = Participant(app, "/researcher").open()
    stranger.send(("/researcher/sign-out", stranger.filled()[1]))
    assert Participant(app, cookies=cookies).open("/researcher/turns.csv").status == 200

    owner.answer()
    for site in (app, questionnaire(study())):
        copy = Participant(site, cookies=cookies)
        assert copy.open("/researcher").title == "Researcher"
        assert copy.open("/researcher/turns.csv").status == 403
    assert researcher(app).open("/researcher/turns.csv").status == 200
