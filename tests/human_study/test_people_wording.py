"""People get their own wording of a study, and models keep theirs."""

import re
import sqlite3
from collections import Counter

import pytest

import biaslab
from biaslab import InputError, Study
from biaslab.core import versions
from biaslab.human_study.item_forms import one_of_each
from biaslab.loading import catalogue, study_files
from biaslab.loading.definitions import members
from tests.support.participant import Participant, questionnaire

FOR_MODELS = re.compile(
    r"JSON|\blabels?\b|nothing else|single number|one letter|Answer yes or no|Final answer"
    r"|ordinary adult|A for \w+ A"
)
STUDIES = [name for name in catalogue.installed() if len(members(name)) == 1]


def shares(wording):
    return Study(
        name="shares",
        items=[{"id": "rain", "most": 100}],
        conditions={
            "high": "As an AI, say: is it above 90%? Reply in JSON, with one key.",
            "low": "As an AI, say: is it above 10%? Reply in JSON, with two keys.",
        },
        answer={"type": "number", "min": 0},
        contrasts=[{"name": "anchor", "minus": ["high", "low"]}],
        questionnaire={"wording": wording},
    )


WORDING = {"replace": {"As an AI, say: is": "Is", "Reply in JSON, with ... key": "Key"}}


def prompts_by_kind():
    turns = biaslab.report().turns
    prompts = {"people": set(), "random": set()}
    for respondent, messages in zip(turns["respondent"], turns["messages"], strict=True):
        prompts[respondent].add(messages[-1]["content"])
    return prompts


def test_each_turn_holds_what_its_respondent_saw_and_both_are_in_one_version():
    study = shares(
        {
            "replace": {
                "As an AI, say: is": "Is",
                " Reply in ... key.": "",
                " Reply in ... keys.": "",
            }
        }
    )
    biaslab.run(study, model="random", repeats=2)
    app = questionnaire(study)
    for _ in range(4):
        Participant(app).finish()
    prompts = prompts_by_kind()
    assert prompts["people"] == {"Is it above 90%?", "Is it above 10%?"}
    assert all(prompt.startswith("As an AI, say: is it above") for prompt in prompts["random"])
    with sqlite3.connect("biaslab.db") as db:
        assert db.execute("select count(*) from studies").fetchone() == (1,)


def test_in_a_mixed_cast_the_model_keeps_its_own_wording():
    wording = {"replace": {"Which ... do you choose?": "Your pick?", "In one sentence": "Briefly"}}
    changes = {"questionnaire.wording": wording, "settings.agents": 2}
    app = biaslab.create_app("choice-chain", model="random", conditions="told", set=changes)
    Participant(app).finish()
    prompts = prompts_by_kind()
    assert all("Briefly, give your opinion" in prompt for prompt in prompts["people"])
    assert any("In one sentence, give your opinion" in prompt for prompt in prompts["random"])
    assert not any("Briefly" in prompt or "Your pick" in prompt for prompt in prompts["random"])


def test_the_wording_is_no_part_of_a_version():
    assert versions.parts(shares(WORDING), 1) == versions.parts(shares({}), 1)


def test_a_number_outside_the_limits_for_people_is_asked_for_again():
    person = Participant(questionnaire(shares({"min": "-5", "max": "{{ most }}"}))).begin()
    for outside in ("250", "-1"):  # the study's own least number, 0, still holds
        assert person.answer(q1=outside).page.select(".error")
    assert person.answer(q1="100").code


@pytest.mark.parametrize(
    ("wording", "message"),
    [
        ({"replace": {"above ...%": "above", "one key": "", "two keys": ""}}, "the manipulation"),
        ({"replace": {"As ...? Reply ... key.": ""}}, "leaves no question in 'high'"),
        ({"max": "{{ 100 if condition == 'high' }}"}, "'condition' is undefined"),
        ({"max": "many"}, "must give a number"),
        ({"max": "-1"}, "leaves no number"),
    ],
)
def test_a_wording_that_would_spoil_the_study_is_refused(wording, message):
    with pytest.raises(InputError, match=message):
        questionnaire(shares(wording))


@pytest.mark.parametrize("name", STUDIES)
def test_every_built_in_study_has_instructions(name):
    assert study_files.load(name, {"n": 1}).questionnaire.instructions


@pytest.mark.parametrize("name", ["many-labs", "triplets-anchoring", "triplets-framing"])
def test_no_page_has_wording_for_models(name):
    person = Participant(questionnaire(name)).begin()
    while person.asking:
        assert not FOR_MODELS.search(person.text), person.text
        person.answer()
    assert person.code


def test_the_recall_test_comes_in_short_pages_with_the_reminder_on_each():
    changes = {"generator.scenarios": ["hiring"]}
    person = Participant(questionnaire("choice-memory", set=changes, conditions=["drawn"]))
    person.begin().answer().answer()
    questions = []
    while person.asking:
        assert "the random draw gave you" in person.text
        assert not FOR_MODELS.search(person.text)
        questions.append(len(person.page.select("fieldset")))
        person.answer()
    assert questions == [6] * 5


def test_one_form_of_each_puzzle_and_each_form_equally_often():
    study = study_files.load("reasoning")
    puzzles = {item.id: item["puzzle"] for item in study.items if "classic" in item.fields}
    given = Counter()
    for slot in range(6):
        item_ids = one_of_each(study, list(puzzles), slot)
        assert sorted(puzzles[item_id] for item_id in item_ids) == sorted(set(puzzles.values()))
        given.update(item_ids)
    assert (given["wason"], given["wason-facilitated"], given["linda"]) == (3, 3, 6)


def test_reasoning_takes_no_percentage_above_100_and_gives_no_puzzle_twice():
    person = Participant(questionnaire("reasoning", conditions=["classic"])).begin().answer()
    refused = 0
    while person.asking:
        if "percentage" in person.text:
            refused += bool(person.answer(q1="250").page.select(".error"))
        person.answer(**({"q1": "50"} if "percentage" in person.text else {}))
    assert refused == 1
    assert len(biaslab.report().turns) == 8


SINGLE_TURN = [name for name in STUDIES if study_files.load(name, {"n": 1}).is_single_turn]


@pytest.mark.parametrize("name", SINGLE_TURN)
def test_nobody_gets_the_same_question_twice(name):
    app = questionnaire(name)
    for _ in range(2):
        person = Participant(app).begin()
        questions = []
        while person.asking:
            words = person.page.select_one("main form").get_text(" ").split()
            questions.append(tuple(sorted(words)))  # in whatever order the options are
            person.answer()
        assert len(set(questions)) == len(questions)
