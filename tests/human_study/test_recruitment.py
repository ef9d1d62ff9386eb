"""Prolific, SONA, the open link and the lottery."""

from collections import Counter
from pathlib import Path

import pytest

import biaslab
from tests.support.commands import cli
from tests.support.participant import Participant, questionnaire
from tests.support.scripted import study

PROLIFIC = {"prolific": {"finished": "DONE1", "screened_out": "OUT1", "no_consent": "NO1"}}
CREDIT = "https://x.example.edu/webstudy_credit.aspx?experiment_id=7&credit_token=t0ken99"
SONA = {"sona": {"finished": f"{CREDIT}&survey_code=XXXX"}}
LINK = "/?PROLIFIC_PID=5f1a&STUDY_ID=s1&SESSION_ID=z9"


def way_out(person):
    return person.page.select_one("#exit")["href"]


def results_bytes():
    return b"".join(
        path.read_bytes() for path in Path().glob("biaslab.db*") if "priv" not in path.name
    )


def test_prolific_has_an_exit_for_each_outcome():
    app = questionnaire(study(), recruitment=PROLIFIC, screening={"min_age": 18})
    people = [
        Participant(app, LINK).finish(),
        Participant(app, "/?PROLIFIC_PID=young").begin().answer(q1="12"),
        Participant(app, "/?PROLIFIC_PID=unwilling").open().answer(consent="no"),
    ]
    address = "https://app.prolific.com/submissions/complete?cc="
    assert list(map(way_out, people)) == [address + code for code in ("DONE1", "OUT1", "NO1")]
    row = biaslab.report().participants.iloc[0]
    assert (row["recruiter_id"], row["study_id"], row["session_id"]) == ("5f1a", "s1", "z9")
    assert b"unwilling" not in results_bytes()
    assert b"DONE1" not in results_bytes()


def test_someone_who_declined_can_think_again_and_is_counted_once():
    app = questionnaire(study(), recruitment=PROLIFIC)
    Participant(app, LINK).open().answer(consent="no")
    Participant(app, LINK).open().open("/?reconsider").finish()
    assert list(biaslab.report().participants["recruiter_id"]) == ["5f1a"]


def test_one_id_in_two_browsers_is_one_participant():
    app = questionnaire(study(2, answer="text", conditions={"a": "A {{ id }}", "b": "B {{ id }}"}))
    first, waiting = Participant(app, LINK).open(), Participant(app, LINK).open()
    first.answer().answer(q1="My private view.")
    for other in (Participant(app, LINK).open(), waiting.answer()):
        assert other.text == first.text
        assert "private view" not in other.response.text
    assert other.finish().code == first.open().code == Participant(app, LINK).open().code
    assert (len(biaslab.report().participants), len(biaslab.report().observations)) == (1, 2)


@pytest.mark.parametrize(
    "link",
    ["/?PROLIFIC_PID={{%PROLIFIC_PID%}}", "/?PROLIFIC_PID=", "/", "/?survey_code=%SURVEY_CODE%"],
)
def test_a_link_with_no_real_id_gets_a_clear_page_and_no_participant(link):
    person = Participant(questionnaire(study(), recruitment=PROLIFIC), link).open()
    assert (person.status, person.title, person.asking) == (400, "This link is not complete", False)
    assert biaslab.report().participants.empty


def test_sonas_token_is_on_the_last_page_only_and_a_guesser_gets_nothing(run):
    definition = study(questionnaire={"recruitment": SONA, "lottery": True})
    run(definition, "random")
    app = biaslab.create_app(definition)
    person = Participant(app, "/?survey_code=007").open()
    while person.asking:
        assert "t0ken99" not in person.response.text
        person.answer()
    assert way_out(person) == f"{CREDIT}&survey_code=007"
    guesser = Participant(app, "/?survey_code=007").open()
    assert "already finished" in guesser.text
    assert (guesser.code, guesser.page.select("#exit, form")) == (None, [])
    assert guesser.open("/withdraw").status == 403
    assert b"t0ken99" not in results_bytes()


def test_whoever_finishes_in_a_second_browser_gets_the_credit():
    app = questionnaire(study(), recruitment=SONA)
    Participant(app, "/?survey_code=42").begin()
    assert "t0ken99" in way_out(Participant(app, "/?survey_code=42").finish().open())


def test_the_open_link_keeps_its_source_and_a_shared_computer_serves_many():
    person = Participant(questionnaire(study(), shared_computers=True), "/?source=lab<1>")
    codes = {person.finish().code, person.answer().finish().code}
    found = biaslab.report().participants
    assert (set(found["code"]), list(found["source"])) == (codes, ["lab1", "lab1"])
    assert list(found["flags"]) == ["", ""]


def test_the_preview_needs_its_link_and_shows_no_real_code():
    app = questionnaire(study(), recruitment=PROLIFIC, target=0, lottery=True)
    assert Participant(app, "/preview/").open().status == 404
    person = Participant(app, app.config["BIASLAB_LINKS"]["Preview"]).finish()
    assert "Preview:" in person.text
    assert "DONE1" not in person.answer(contact="a@example.org").response.text
    assert biaslab.report().participants.empty
    with pytest.raises(biaslab.InputError, match="no lottery entries"):
        biaslab.lottery(seed=1)


def test_the_lottery_is_apart_seeded_and_fair():
    app = questionnaire(study(), lottery=True)
    early = Participant(app).begin()
    early.send(("/lottery", early.filled(contact="early@example.org")[1]))
    for contact in ("a@example.org", "b@example.org", "A@example.org ", "c@example.org"):
        person = Participant(app).finish()
        form = person.filled(contact=contact)
        person.send(form).send((form[0], form[1] | {"contact": "twice@example.org"}))
        assert "You are in the draw" in person.text
    assert b"@example.org" not in results_bytes()
    assert Path("biaslab.db.private").stat().st_mode & 0o077 == 0
    wins = Counter(biaslab.lottery(seed=seed).winners[0].lower() for seed in range(300))
    assert (len(wins), min(wins.values()) > 75) == (3, True)
    expected = biaslab.lottery(seed=7, winners=2).winners
    assert cli("lottery", "--seed", 7, "--winners", 2, "--forget").stdout.split() == expected
    assert b"@example.org" not in Path("biaslab.db.private").read_bytes()


def test_withdrawing_is_no_way_past_the_screening():
    app = questionnaire(study(), recruitment=PROLIFIC, screening={"min_age": 18})
    waiting = Participant(app, LINK).open()
    Participant(app, LINK).begin().answer(q1="16").open("/withdraw").answer()
    assert not waiting.answer().asking
    assert Participant(app, LINK).open().title == "Your answers have been erased"


def test_recruited_people_on_a_shared_computer_are_no_duplicates():
    person = Participant(questionnaire(study(), recruitment=SONA, shared_computers=True))
    for code in (11, 12):
        person.open(f"/?survey_code={code}").finish()
    assert list(biaslab.report().participants["flags"]) == ["", ""]
    assert person.open("/?survey_code=11").open("/withdraw").status == 403


def test_a_lost_reply_to_the_last_page_loses_no_credit():
    app = questionnaire(study(), recruitment=SONA)
    Participant(app, "/?survey_code=42").begin()
    second = Participant(app, "/?survey_code=42").open()
    Participant(app, cookies=dict(second.http.cookies)).send(second.filled())
    assert "t0ken99" in way_out(second.answer())
