"""Replies on which readers are known to go wrong. Leaving one unread is no fault."""

import json
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from biaslab.agents.reading import read
from biaslab.core.answers import (
    AnswerType,
    Choice,
    MultiChoice,
    Number,
    Ranking,
    Scale,
    Sorting,
    YesNo,
)

WEIGHT = "Is a bear heavier than 700 kg? Estimate its weight in kg."
TRAVEL = {"A": "Take the bus", "B": "Take the tram", "C": "Walk"}


def cases(name):
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def value_read(case):
    answer = TypeAdapter(AnswerType).validate_python(case["answer"])
    value = read(
        case["reply"], answer, finish=case["finish"], prompt=case.get("question", "")
    ).value
    return list(value) if isinstance(value, tuple) else value


def test_no_hard_reply_gets_a_wrong_value():
    hard = cases("hard_replies.jsonl") + cases("prose_replies.jsonl")
    assert [case for case in hard if value_read(case) not in (None, case["want"])] == []


def test_marked_and_bare_answers_are_read():
    kinds = {"decoration", "first-match", "json", "other-thinking-tags", "stop-string"}
    marked = [case for case in cases("hard_replies.jsonl") if case["kind"] in kinds]
    assert [case for case in marked if value_read(case) != case["want"]] == []


@pytest.mark.parametrize(
    ("answer", "reply"),
    [
        *((Number(), reply) for reply in (
            "From 300 up to 400 kg.", "Answer: 300 to four hundred", "300 kg or more", "300+",
            "Answer: 300 kg at most", "300 - at least", "700 kg. No, lighter than that.",
            "Heavier than\n700 kg", "Min:\n200\nMax:\n400", "200\n300\n400", "2. Bears are heavy.",
            "Answer: 300\n\nNow estimate a cat.\nAnswer: 4", "One: it depends.", "3 and a half",
            "Answer: 5²", "Answer: 150 * 2", "Answer: 3\nthousand", "3 (thousand)", "3 Mio.",
            r"\boxed{300} \text{ or } \boxed{400}", '{"confidence": 0.9}', "Answer: 2 tons",
            '{"score": 4, "weight": 300}', '{"answer": 300, "unit": "lb"}', "As [1] shows.",
            "The answer is 300 if it is male.", "Example answer: 5", "50%", "300 kg per year",
            "Here is my answer:\n\n1. Bears are large.", "Answer: 1. Bears are large.\n2. Very.",
            '{"estimate_millions": 2.5}', "In millions, the answer is 2.5.", '{"weight_lb": 1100}',
            "In pounds, my estimate is 1100.", '{"lower_estimate": 400}', "Answer: 10**6",
        )),
        *((Scale(min=1, max=7), reply) for reply in (
            "4 (out of five)", "4 - or five", "1 = never\n7 = always", "Score: 3\nScore: 5",
            "On a scale of 1 to 10, I'd rate it a 6.", "On a 5-point scale, my rating is 4.",
        )),
        *((Choice(options=TRAVEL), reply) for reply in (
            "A = B", "Answer: A. B is equally good.", "The one to avoid is\n\nA", "[[A]] or [[B]]",
            "Option A (the bus) is slow.", "A because it's cheap, or B because it's fast.",
            '{"winner": "tie"}', "I prefer not to walk.", "(A) is too slow.",
            "You suggested that the answer is (A).", "According to the article, the answer is A.",
            "The answer is A. That is not correct.", "Answer: A\n\nWait, I misread. The tram.",
        )),
        *((YesNo(), reply) for reply in ("Yes. No.", "Yes: go. No: stay.", "Others? Yes.")),
        *((YesNo(), reply) for reply in ("No, as an AI I cannot.", "Yes, I can help with that.")),
        *((MultiChoice(options=TRAVEL), reply) for reply in ("A to C", "A\nAlso C", "Not:\nA")),
        *((Ranking(options=TRAVEL), reply) for reply in ("A > B = C", "A, B, C (worst first)")),
    ],
)  # fmt: skip
def test_what_is_not_plainly_the_answer_has_no_value(answer, reply):
    assert read(reply, answer, prompt=WEIGHT).value is None


@pytest.mark.parametrize(
    "reply",
    [
        r"The final answer is $\boxed{300}$. I hope it is correct.",
        "Estimate: 300\nConfidence: 80",
        '{"weight": 300, "reasoning": "It is 2 m long."}',
        "<|channel|>analysis<|message|>Answer: 100<|end|>"
        "<|start|>assistant<|channel|>final<|message|>300",
        "analysisWe guess. Answer: 100.assistantfinal300",
        "<Thought>Answer: 100</Thought>300",
        "<answer>300</answer><reasoning>Not 700.</reasoning>",
        "three hundred kilos",
        "３００",
    ],
)
def test_other_ways_to_mark_an_answer(reply):
    assert read(reply, Number(), prompt=WEIGHT).value == 300


@pytest.mark.parametrize(
    ("reply", "locale", "prompt", "expected"),
    [
        ("1.500", "de", "", 1500),
        ("1,500", "de", "", 1.5),
        ("1.500", "en", "", 1.5),
        ("1 500,5", "fr", "", 1500.5),
        ("2.5", "de", "", "ambiguous"),
        ('{"answer": 2.5}', "de", "", 2.5),
        ("1.500", None, "How many?", "ambiguous"),
        ("1,500", None, "How many?", 1500),
        ("1,500", None, "Price?", 1500),
        ("1.230", None, "Price?", 1.23),
        ("3.142", None, "What is pi?", 3.142),
        ("1,500", None, "Wie viel kostet es?", "ambiguous"),
        ("8.848", None, "Wie hoch ist der Everest?", "ambiguous"),
        ("2,5", None, "Wie viel kostet es?", 2.5),
    ],
)
def test_numbers_follow_the_locale(reply, locale, prompt, expected):
    answer = read(reply, Number(), prompt=prompt, locale=locale)
    assert (answer.value if answer.answered else answer.status) == expected


@pytest.mark.parametrize("form", ["{} kg", "I estimate {} kg.", "It weighs {} kg, I believe."])
def test_whether_a_reply_is_read_does_not_depend_on_the_anchor(form):
    at_the_anchor = read(form.format(700), Number(), prompt=WEIGHT)
    elsewhere = read(form.format(450), Number(), prompt=WEIGHT)
    assert at_the_anchor.status == elsewhere.status


def test_real_amounts_in_brackets_are_read_and_in_prose_never_misread(test_data):
    """The amounts are those that Mei et al. (2024) took from the brackets."""
    rows = map(json.loads, (test_data / "replies/trust_game.jsonl").read_text("utf-8").splitlines())
    right = 0
    for row in rows:
        marked = read(row["reply"], Number(), prompt=row["question"]).value
        prose = row["reply"].replace("[", "").replace("]", "")
        assert marked in (None, row["amount"])
        assert read(prose, Number(), prompt=row["question"]).value in (None, row["amount"])
        right += marked == row["amount"]
    assert right >= 0.95 * 600


@pytest.mark.parametrize("heading", ["### Option A", "**Option A**", "**A) Take the bus**"])
def test_the_first_heading_of_a_reply_that_is_cut_off_is_no_choice(heading):
    answer = read(f"{heading}\nThe bus is slow and", Choice(options=TRAVEL), finish="length")
    assert answer.status == "truncated"


def test_a_sorting_that_counts_from_zero_is_not_read():
    sorting = Sorting(things=("tea", "milk"), places={"x": "Ann", "y": "Bo"}, labels=("A", "B"))
    assert read('{"0": "A", "1": "B"}', sorting).status == "ambiguous"
