"""Exclusions, scoring, the researcher's page and erasure."""

import csv
import io
import json
import re
import sqlite3
import time
from pathlib import Path

import pytest

import biaslab
from biaslab.store import erasure
from tests.support.commands import cli
from tests.support.participant import Participant, questionnaire, researcher
from tests.support.scripted import TICKET, choice_script, scripted, study

CHECK = {"text": "Tick tea.", "expect": "tea", "after": 0}
CHECK["answer"] = {"type": "multi-choice", "options": {"tea": "Tea", "milk": "Milk"}}


@pytest.fixture
def wait(monkeypatch):
    now, waited = time.time, []
    monkeypatch.setattr(time, "time", lambda: now() + sum(waited))
    return waited.append


def traces(*words):
    files = {path.name: path.read_bytes() for path in Path().glob("biaslab.db*")}
    return [(name, word) for name, data in files.items() for word in words if word.encode() in data]


def test_exclusions_apply_at_analysis_and_the_flow_counts_everyone_once(wait):
    rules = {"max_age": 65, "min_education": "secondary", "max_failed_checks": 0}
    rules |= {"min_seconds": 30, "max_seconds": 900, "duplicates": True}
    definition = study(answer="number", conditions={"a": "A?", "b": "B?"})
    app = questionnaire(definition, exclusions=rules, checks=[CHECK], screening={"min_age": 18})

    def take_part(person=None, age=65, education="B", ticks="A", seconds=60, value=1000):
        person = (person or Participant(app).open()).answer().answer(q1=age)
        if person.asking:
            person.answer(q1=education).answer(q1=list(ticks))
            wait(seconds)
            person.answer(q1=value)
        return person

    valid = [take_part(value=5) for _ in range(4)]
    take_part(age=17), take_part(age=66, ticks="B"), take_part(education="A")
    take_part(ticks="AB"), take_part(seconds=0), take_part(seconds=1000)
    take_part(valid[0].open("/?PROLIFIC_PID=again"))
    Participant(app).open().answer(consent="no")
    Participant(app).begin().answer()
    wait(3600)
    Participant(app).begin()

    results = biaslab.report()
    once = ["no-consent", "screened-out", "in-progress", "dropped-out", "age", "education"]
    once += ["attention", "too-fast", "too-slow", "duplicate"]
    by_stage = results.flow.groupby("stage")["n"].sum().to_dict()
    assert by_stage == {"recruited": 14, "valid": 4} | dict.fromkeys(once, 1)
    assert results.flow.query("stage == 'valid'").set_index("arm")["n"].to_dict() == {
        "a": 2, "b": 2, "(none)": 0
    }  # fmt: skip
    assert (len(results.observations), list(results.summaries["estimate"])) == (10, [5, 5])
    assert json.loads(results.to_json())["flow"][0]["stage"] == "recruited"
    biaslab.export(out="all.csv")
    rows = csv.DictReader(Path("all.csv").read_text().splitlines())
    assert sum(bool(row["excluded"]) for row in rows) == 6


def test_pasted_and_copied_text_is_flagged_but_not_excluded(wait):
    app = questionnaire(study(answer="text"))
    for seconds, text in ((2, "word " * 180), (200, "Word  " * 180), (200, "other " * 150)):
        person = Participant(app).begin()
        wait(seconds)
        assert person.answer(q1=text).code
    found = biaslab.report().participants
    assert (list(found["flags"]), set(found["excluded"])) == (["pasted", "duplicate", ""], {""})


def explain_with_bias(person, bias):
    """Picks the first option, and rates the features of the chosen one higher."""

    def write(label):
        drawn = re.search(r"draw picked \w+ ([AB])", person.text)
        about = re.search(r'\w+ ([AB]) is: "(.*)"', label)
        if not about:
            return "My reasons."
        told = drawn[1] if drawn else "A"
        return f"I rate it {len(about[2]) % 3 - 1 + bias * (about[1] == told)} here."

    return person.open().finish(write=write)


def test_peoples_explanations_are_scored_blind_and_reported_beside_a_models(run):
    scorer = scripted(choice_script(), "rater")
    model = scripted(choice_script(noise=1), "model")
    run("choice-evaluation", model, scorer=scorer, n=4, conditions="own,before,drawn")
    app, before = questionnaire("choice-evaluation"), len(scorer.seen)
    for _ in range(12):
        explain_with_bias(Participant(app), 2)
    assert "12 trials are not scored. Run `biaslab score`." in biaslab.report().notes[-1]
    assert biaslab.score(scorer=scorer, progress=False).calls == 72
    for _ in range(12):
        explain_with_bias(Participant(app), 2)
    assert [biaslab.score(scorer=scorer, progress=False).calls for _ in range(2)] == [72, 0]
    assert not re.search(
        "chose|random draw|people|p-", "".join(chat[0] for chat in scorer.seen[before:])
    )

    results = biaslab.report()
    drawn = results.effects.query("contrast == 'gap/drawn'").set_index("respondent")
    assert (len(drawn), drawn["scoring"].nunique(), drawn["version"].nunique()) == (2, 1, 1)
    people = drawn.loc["people"]
    assert people["ci_low"] < 2 < people["ci_high"]
    assert (people["n_units"], people["unit"], results.complete) == (
        8,
        "participant and item",
        True,
    )


def test_scoring_needs_the_file_alone_and_names_what_it_lacks(run):
    run("reasoning", "random", n=2, repeats=1)
    assert "Add --cast coder=MODEL" in cli("score").stderr
    assert "keys like roles.scorer" in cli("score", "--set", "seed=1").stderr
    assert cli("score", "nothing.db").exit_code == 2
    assert "0 calls were made" in cli("score", "--scorer", "random").stderr


def test_the_researchers_page_is_behind_the_secret(wait):
    app = questionnaire(study(2, answer="text"))
    Participant(app).finish(write=lambda _: "=2*21")
    Participant(app).begin().answer(q1="-3")
    wait(3600)
    stranger = Participant(app, "/researcher").open().answer(secret="guéss")
    assert (stranger.status, "Recruited" in stranger.text) == (403, False)
    assert stranger.open("/researcher/turns.csv").status == 403

    page = researcher(app)
    assert "Recruited 2 Valid 1" in page.text
    assert "trial 1: answer 2 0 0 0:00 trial 2: answer 1 0 1 0:00" in page.text
    tables = {
        name: list(csv.DictReader(io.StringIO(page.http.get(f"/researcher/{name}.csv").text[1:])))
        for name in ("participants", "observations", "turns")
    }
    assert sorted(row["text"] for row in tables["observations"]) == ["'=2*21", "'=2*21", "-3"]
    assert (len(tables["participants"]), len(tables["turns"])) == (2, 3)
    assert page.answer().open("/researcher/turns.csv").status == 403


@pytest.mark.parametrize("by", ["participant", "command"])
def test_erasure_leaves_no_trace_in_any_file(by, command):
    own = {"name": "town", "text": "Town?"}
    app = questionnaire("choice-evaluation", lottery=True, demographics=[own])
    stays = [Participant(app).finish(write=lambda _: "I rate it 1 here.") for _ in range(3)]
    person = Participant(app, "/?PROLIFIC_PID=secretpid&SESSION_ID=secretsession")
    person.finish(write=lambda _: "I rate it 4 here. " + "secretword " * 400)
    code = person.answer(contact="secret@example.org").code
    biaslab.score(scorer=scripted(choice_script()), progress=False)
    who = biaslab.report().participants["participant"].iloc[-1]
    assert traces("secretword")

    if by == "participant":
        person.open("/withdraw").answer()
    else:
        assert command("erase", "secretpid").returncode == 0
    assert person.open().title == "Your answers have been erased"
    assert traces("secretword", "secretpid", "secretsession", "secret@", code, who) == []
    results = biaslab.report()
    assert results.observations.query("measure == 'tendency'")["value"].tolist() == [1] * 18
    assert results.flow.query("stage == 'withdrawn'")["n"].sum() == 1
    assert all(each.open().code for each in stays)
    assert sqlite3.connect("biaslab.db").execute("pragma foreign_key_check").fetchall() == []


def test_withdrawing_while_being_scored_brings_nothing_back():
    app = questionnaire("choice-evaluation")
    Participant(app).finish(write=lambda _: "I rate it 1 here.")
    codes = [Participant(app).finish(write=lambda _: "I rate it 4 secretword").code]

    def erasing(chat):
        if "secretword" in chat[0] and codes:
            biaslab.erase(codes.pop())
        return choice_script()(chat)

    results = biaslab.score(scorer=scripted(erasing), progress=False)
    assert (results.complete, codes, traces("secretword")) == (True, [], [])
    assert len(results.observations.query("measure == 'tendency'")) == 6


def test_an_erasure_that_a_reader_holds_up_says_so_and_can_be_finished(monkeypatch):
    monkeypatch.setattr(erasure, "_SCRUB_WAIT_SECONDS", 0)
    app = questionnaire(study(answer="text"))
    code = Participant(app).finish(write=lambda _: "secretword").code
    with pytest.raises(biaslab.InputError, match="Nobody was erased"):
        biaslab.erase(code, "C-UNKNOWN")
    reader = sqlite3.connect("biaslab.db")
    reader.execute("begin").execute("select * from turns")
    with pytest.raises(biaslab.StoppedError, match="traces are left"):
        biaslab.erase(code.lower())
    assert "still linger" in researcher(app).text
    reader.close()
    assert (biaslab.erase(), traces("secretword")) == ([], [])


def test_the_page_has_the_transcript_of_everyone_who_answered_the_one_item():
    app = questionnaire(TICKET, conditions=["paid"], set={"n": 1})
    for _ in range(6):
        Participant(app).finish()
    assert "Trials shown: 6 of 6." in biaslab.report().save_html("report.html").read_text("utf-8")


def test_erasing_an_imported_person_spares_a_participant_who_has_their_id():
    Participant(questionnaire(TICKET, set={"n": 1})).finish()
    [who] = biaslab.report().participants["participant"]
    Path("copy.csv").write_text(f"id,arm,goes\n{who},paid,yes\nother,free,no\n")
    columns = {"participant": "id", "condition": "arm", "answer": "goes"}
    biaslab.import_responses("copy.csv", TICKET, name="copy", **columns)
    biaslab.erase(who, study="copy")
    results = biaslab.report()
    assert results.participants[["participant", "outcome"]].values.tolist() == [[who, "finished"]]
    assert sorted(results.observations["participant"]) == sorted([who, "other"])


def test_the_codebook_gives_a_long_limit_whole(run):
    run(study(answer={"type": "number", "min": 0, "max": 1234567}), "random")
    assert "from 0 to 1234567" in cli("export", "--table", "codebook").stdout


def test_the_researchers_page_has_each_study_of_a_link_and_their_orders():
    second = study(name="second", conditions={"left": "Left?", "right": "Right?"})
    app = biaslab.create_app([study(), second])
    for _ in range(2):
        Participant(app).finish()
    watcher = researcher(app)
    assert "Participants by arm in second Stage left right All recruited 1 1 2" in watcher.text
    assert "second > small 1 1 small > second 1 1" in watcher.text
    link = watcher.page.find("a", string="second-observations.csv")["href"]
    rows = watcher.http.get(link).text.splitlines()[1:]
    assert [row.split(",")[0] for row in rows] == ["second", "second"]
    assert watcher.open("/researcher/turns.csv?study=other").status == 404
