"""What a form says about a number, before and after a wrong entry."""

import pytest

import biaslab
from tests.support.participant import Participant, questionnaire
from tests.support.scripted import study

DIGITS_ALONE = "Please write the number alone, all in digits, with no words or units."


def asked_for_a_number(**limits):
    return Participant(questionnaire(study(answer={"type": "number"} | limits))).begin()


def error(person):
    return person.page.select_one(".error").text


def test_advice_on_an_age_has_no_example_that_is_no_age():
    person = Participant(questionnaire(study(), demographics=["age"])).begin()
    for entry in ("25 years", "twenty", "25岁"):
        assert error(person.answer(q1=entry)) == DIGITS_ALONE
    assert error(person.answer(q1="20-25")) == "Please write a whole number."


def test_an_example_is_given_only_if_the_field_would_take_it():
    message = error(asked_for_a_number(min=0, max=100).answer(q1="10-20"))
    assert message == "Please write one number in digits, with “.” before any decimals."


def test_a_number_word_is_never_dropped():
    assert error(asked_for_a_number().answer(q1="2 million")) == DIGITS_ALONE


@pytest.mark.parametrize(
    ("limits", "refused", "taken", "value"),
    [
        ({}, "250%", "250", 250),
        ({}, "250 \uff05", "100\uff05", 100),
        ({"min": 0, "max": 100}, "250", "25%", 25),
        ({"max": 500}, "501%", "250%", 250),
        ({"min": 0, "max": 1}, "1%", "0.01", 0.01),
    ],
)
def test_a_doubtful_percentage_is_asked_again(limits, refused, taken, value):
    person = asked_for_a_number(**limits)
    assert person.answer(q1=refused).status == 422
    person.answer(q1=taken)
    assert list(biaslab.report().observations["value"]) == [value]


def test_a_hint_has_the_limits_unless_they_could_anchor_a_trials_answer():
    rent = {"name": "rent", "text": "?", "answer": {"type": "number", "min": 0.5, "max": 9000}}
    definition = study(answer={"type": "number", "min": 3, "max": 7000})
    person = Participant(questionnaire(definition, demographics=[rent])).begin()
    assert "Answer with a number. From 0.5 to 9000." in person.text
    assert "7000" not in person.answer().text


def test_a_hint_has_the_limits_of_a_percentage():
    assert "From 0 to 100." in asked_for_a_number(min=0, max=100).text
