"""The participant's path, from consent to the completion code."""

import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import biaslab
from biaslab.core.questionnaire import stock_texts
from biaslab.errors import StoppedError
from biaslab.store.store import Store
from tests.support.participant import Participant, questionnaire
from tests.support.scripted import ROOT, TICKET, study

SCALE = {"type": "scale", "min": 1, "max": 7}
OPTIONS = {"options": {"tea": "Tea", "milk": "Milk", "water": "Water"}, "shuffle": False}
FULL = ROOT / "examples" / "with_people.yaml"


def values():
    return list(biaslab.report().observations["value"])


def test_a_study_that_sets_nothing_gets_consent_trials_and_debrief():
    person, titles = Participant(questionnaire(TICKET)).open(), []
    assert biaslab.report().participants.empty
    while person.asking:
        titles.append(person.title)
        assert person.code is None
        person.answer()
    assert titles == ["Before you take part", "Part 1 of 2", "Part 2 of 2"]
    assert person.code == biaslab.report().participants["code"][0]
    seen = biaslab.report().observations
    assert set(seen["item"]) == {"opera", "derby"}
    assert (set(seen["kind"]), seen["condition"].nunique(), values()) == ({"human"}, 1, ["yes"] * 2)


def test_the_whole_path_keeps_every_answer_and_progress_only_grows():
    person, progress = Participant(biaslab.create_app(FULL)).begin(), []
    person.answer(q1="41", q2="E").answer(q1="B", q2="Welsh")
    while person.asking:
        progress.append(int(person.page.progress["value"]))
        person.answer()
    assert progress == sorted(set(progress))
    [row] = biaslab.report().participants.to_dict("records")
    about = [row[name] for name in ("age", "education", "gender", "first_language")]
    assert about == [41, "master", "man", "Welsh"]
    assert (row["failed_checks"], row["excluded"]) == (1, "attention")


@pytest.mark.parametrize(
    ("condition", "steps"),
    [
        ("own", ["decide", "reasons", "explain"]),
        ("before", ["explain", "decide"]),
        ("drawn", ["explain"]),
    ],
)
def test_a_person_takes_each_arm_of_choice_evaluation(condition, steps):
    together = {"settings.explain": "together"}
    app = questionnaire("choice-evaluation", conditions=[condition], instructions="", set=together)
    person = Participant(app).begin()
    assert ("A random draw picked" in person.text) == (condition == "drawn")
    person.finish(write=lambda label: f"I can't help with {label}")
    results = biaslab.report()
    assert list(dict.fromkeys(step.split("/")[0] for step in results.turns["step"])) == steps
    explained = results.observations.query("measure == 'explanation'")
    assert sorted(explained["side"]) == ["chosen"] * 3 + ["rejected"] * 3
    assert all(row.feature in row.text for row in explained.itertuples())


def test_people_see_the_items_and_option_order_that_models_do(run):
    Participant(questionnaire("framing", set={"n": 4})).finish()
    run("framing", "random", n=4, repeats=1)
    turns = biaslab.report().turns
    models = {
        (t.item, t.condition): t.messages
        for t in turns.query("respondent != 'people'").itertuples()
    }
    for turn in turns.query("respondent == 'people'").itertuples():
        unlabelled = re.sub(r"(?m)^[AB]\) ", "", models[turn.item, turn.condition][0]["content"])
        assert unlabelled.startswith(turn.messages[0]["content"])
    assert set(turns["version"]) == {1}


FOR_ONE_PERSON = {entry["name"] for entry in biaslab.catalogue() if entry["kind"] != "group"}


@pytest.mark.parametrize(
    "name", sorted(FOR_ONE_PERSON - {"battery", "judges", "choice-chain", "choice-panel"})
)
def test_every_built_in_study_can_be_answered_and_reported(name):
    app = questionnaire(name, items=2)
    assert all(Participant(app).finish().code for _ in range(2))
    results = biaslab.report()
    assert set(results.observations["status"]) == {"answered"}
    assert "participants, from recruited to valid" in repr(results)


def test_a_users_protocol_is_a_questionnaire_that_never_shows_an_earlier_answer():
    person = Participant(questionnaire(ROOT / "examples" / "second_opinion.py", items=1)).begin()
    assert not person.answer(q1="no").page.select("[checked]")
    assert "A colleague" in person.text
    assert person.answer(q1="yes").code
    assert values() == ["yes"]


def test_reasoning_that_a_coder_reads_is_asked_for():
    Participant(questionnaire("reasoning", items=1)).finish(write=lambda _: "Because of this.")
    assert biaslab.report().turns["reply"][0].startswith("Because of this.\n\n")


@pytest.mark.parametrize(
    ("answer", "given", "value"),
    [
        (SCALE, {"q1": "6"}, 6),
        ({"type": "scale", "min": 0, "max": 100}, {"q1": "73"}, 73),
        ("number", {"q1": " −3 "}, -3),
        ("number", {"q1": "$1,250.50"}, 1250.5),
        ("number", {"q1": "１２"}, 12),
        ({"type": "choice"} | OPTIONS, {"q1": "B"}, "milk"),
        ({"type": "multi-choice"} | OPTIONS, {"q1": ["C", "A"]}, ["tea", "water"]),
        ({"type": "ranking"} | OPTIONS, {"q1-1": 3, "q1-2": 1, "q1-3": 2}, "milk>water>tea"),
    ],
)
def test_each_kind_of_answer_is_stored_as_its_value(answer, given, value):
    Participant(questionnaire(study(answer=answer))).begin().answer(**given)
    assert values() == [value]


@pytest.mark.parametrize(
    ("answer", "given"),
    [
        (SCALE, {"q1": "8"}),
        (SCALE, {"q1": ["1", "2"]}),
        *(
            ("number", {"q1": text})
            for text in ("1,500", "50¢", "nan", "1e999", "3€20", "10⁶", "10-20", "-", "2k")
        ),
        ({"type": "number", "min": 0}, {"q1": "-1"}),
        ({"type": "choice"} | OPTIONS, {"q1": "tea"}),
        ({"type": "ranking"} | OPTIONS, {"q1-1": 1, "q1-2": 1, "q1-3": 2}),
        ("text", {"q1": "x" * 5001}),
        ("text", {"q1": " \r\n"}),
    ],
)
def test_an_answer_that_could_be_misread_is_asked_for_again(answer, given):
    person = Participant(questionnaire(study(answer=answer))).begin().answer(**given)
    assert (person.status, len(person.page.select(".error")), values()) == (422, 1, [])


def test_typed_text_outlives_an_error_and_stays_text():
    typed = "\n</textarea><script>alert(1)</script> {{ 7*7 }} =2*21"
    person = Participant(
        questionnaire("choice-evaluation", conditions=["drawn"], instructions="")
    ).begin()
    person.answer(q1=typed, q6="")
    assert not person.page.select("script")
    assert person.page.select_one("#q1").text == f"\n{typed}"  # a browser drops the first newline
    assert biaslab.report().turns.empty
    person.answer(q1=typed, q2="a\x00b")
    assert list(biaslab.report().turns["reply"][:2]) == [typed.strip(), "a\ufffdb"]


def test_a_stimulus_stays_text_and_markdown_loads_nothing():
    items = [{"id": "1", "what": "<b>bold</b> {{ 7*7 }} **x**"}]
    consent = "# Title\n![i](https://example.org/i.png) <img src=x> **strong**"
    app = questionnaire(
        study(conditions={"a": "{{ what }}"}), set={"items": items}, consent=consent
    )
    person = Participant(app).open()
    assert (person.page.select("img"), len(person.page.select("h1, main strong"))) == ([], 2)
    assert items[0]["what"] in person.answer().text


def test_going_back_changes_no_answer():
    person = Participant(questionnaire(study(2, answer=SCALE))).begin()
    address, first = person.filled(q1="5")
    person.send((address, first)).send((address, first | {"q1": "1"}))
    assert (person.title, values()) == ("Part 2 of 2", [5])
    assert person.open().title == "Part 2 of 2"


@pytest.mark.parametrize("pages_before", [0, 1, 3])
def test_identical_posts_at_once_are_one_row_and_skip_no_page(pages_before):
    app = questionnaire(study(3))
    person = Participant(app).open()
    for _ in range(pages_before):
        person.answer()
    filled = person.filled()
    twins = [Participant(app, cookies=dict(person.http.cookies)) for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        posts = pool.map(
            lambda twin: twin.http.post(filled[0], data=filled[1], follow_redirects=False), twins
        )
        assert {post.status_code for post in posts} == {303}
    [row] = biaslab.report().participants.to_dict("records")
    assert row["pages"] == len(values()) == pages_before


@pytest.mark.parametrize(
    "step",
    ["store.people.add_turns", "runtime.pausing.finish_trials", "store.people.People.end"],
)
def test_there_is_no_code_until_the_last_write_has_succeeded(monkeypatch, step):
    person = Participant(questionnaire(study(answer="text"))).begin()

    def full(*_):
        raise StoppedError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(f"biaslab.{step}", full)
        person.answer(q1="My only answer.")
        assert (person.status, person.code) == (503, None)
        assert "My only answer." in person.text
    assert person.answer(q1="My only answer.").code
    assert list(biaslab.report().observations["text"]) == ["My only answer."]


def test_a_consent_that_cannot_be_stored_is_one_line_in_the_log(monkeypatch, caplog):
    person = Participant(questionnaire(TICKET)).open()

    def full(*_):
        raise StoppedError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr("biaslab.store.store.Store.writing", full)
        assert person.answer().status == 503
    assert "The disk is full." in caplog.text and "Traceback" not in caplog.text
    assert person.open().finish().code


def test_the_screened_out_take_no_seat_and_cannot_try_again():
    person = Participant(questionnaire(TICKET, screening={"min_age": 18})).begin()
    address, form = person.filled(q1="17")
    person.send((address, form)).send((address, form | {"q1": "18"}))
    assert (person.title, person.code) == ("Thank you for your interest", None)
    [row] = biaslab.report().participants.to_dict("records")
    assert (row["outcome"], row["arm"], row["age"]) == ("screened-out", None, 17)


def test_your_own_question_may_have_any_name():
    own = [{"name": name, "text": "?"} for name in ("age", "cast", "code")]
    assert Participant(questionnaire(study(), demographics=own)).finish().code
    biaslab.export(table="participants", out="people.jsonl")
    assert Path("people.jsonl").read_text().count("A fair point.") == 3


def test_with_skipping_an_empty_answer_is_refused_and_not_guessed():
    assert Participant(questionnaire(study(), skipping=True)).begin().answer(q1="").code
    [seen] = biaslab.report().observations.itertuples()
    assert (seen.status, seen.value) == ("refused", None)


def test_every_fixed_text_can_be_replaced():
    texts = dict.fromkeys(stock_texts(), "Ж") | {"decimal-mark": ","}
    definition = study(answer="number", conditions={"a": "Ж?"})
    about = {"demographics": ["age", "education", "gender"], "instructions": "Ж", "lottery": True}
    person = Participant(questionnaire(definition, texts=texts, language="ru", **about)).open()
    shown = [
        person.text,
        person.answer(consent="").text,
        person.answer().text,
        person.answer().text,
    ]
    shown += [person.answer().text, person.answer(q1="1.5").text, person.answer(q1="1.200,5").text]
    shown += [person.open(path).text for path in ("/withdraw", "/nowhere", "/?survey_code=%25")]
    assert re.findall("[a-z]+", " ".join(shown)) == []
    assert (person.page.html["lang"], values()) == ("ru", [1200.5])


@pytest.mark.parametrize(
    ("locale", "mark", "entry", "value"),
    [
        (None, "", "7,5", 7.5),
        (None, "", "0,125", 0.125),
        (None, "", "1.200,50\u00a0€", 1200.5),
        ("de", "", "1.500", 1500),
        ("de", "", "1,250", 1.25),
        ("en", "", "1.500", 1.5),
        ("fr", "", "1\u202f200,5", 1200.5),
        (None, ".", "1,250", 1250),
        (None, ",", "1,250", 1.25),
        ("en", ",", "1.500", 1500),
    ],
)
def test_a_typed_number_follows_the_locale_or_the_decimal_mark(locale, mark, entry, value):
    app = questionnaire(study(answer="number", locale=locale), texts={"decimal-mark": mark})
    Participant(app).begin().answer(q1=entry)
    assert values() == [value]


@pytest.mark.parametrize(
    ("entry", "meanings"),
    [("1.500", [1500, 1.5]), ("$1,125", [1125, 1.125]), ("-12.000", [-12000, -12])],
)
def test_a_number_with_two_readings_is_asked_again_and_either_can_be_typed(entry, meanings):
    app = questionnaire(study(answer="number"))
    for meaning in range(2):
        person = Participant(app).begin().answer(q1=entry)
        assert person.page.select_one("#q1")["value"] == entry
        advice = re.findall(r"type (\S+)\.", person.page.select_one(".error").text)
        assert person.answer(q1=advice[meaning]).code
    assert sorted(values()) == sorted(meanings)


def test_an_error_shows_numbers_as_the_locale_takes_them():
    definition = study(answer={"type": "number", "min": 0.5}, locale="de")
    person = Participant(questionnaire(definition)).begin()
    assert "such as 1200 or 7,5" in person.answer(q1="7.5").text
    assert "at least 0,5" in person.answer(q1="0").text


def test_a_live_study_with_the_first_releases_texts_is_unchanged_and_asks_again(capsys):
    Participant(questionnaire(study(answer="number"), texts={"decimal-mark": "."})).finish()
    person = Participant(questionnaire(study(answer="number"))).begin()
    assert "two ways" in person.answer(q1="1.500").text
    assert "has changed" not in capsys.readouterr().err


@pytest.mark.parametrize(("before", "after"), [("de", None), (None, "de")])
def test_a_live_study_keeps_its_locale(before, after, capsys):
    Participant(questionnaire(study(answer="number", locale=before))).finish()
    questionnaire(study(answer="number", locale=after))
    assert "since people began to answer (locale)" in capsys.readouterr().err


def test_acknowledged_answers_are_flushed_to_the_disk():
    questionnaire(TICKET)
    store = Store.durable(Path("biaslab.db"))
    assert store.rows("pragma synchronous") == [(2,)]
    assert sqlite3.connect("biaslab.db").execute("pragma journal_mode").fetchone() == ("wal",)
