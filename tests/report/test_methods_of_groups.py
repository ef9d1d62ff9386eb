"""The methods text on a group's steps tells what the stored trials show."""

import re

import pytest

from tests.support.groups import ESTIMATE, group_study
from tests.support.methods import assert_says, methods_of
from tests.support.scripted import scripted

MEETING = "meeting (version 1)"


def test_rounds_are_those_that_were_taken(run):
    items = [{"id": "short", "last": 1}, {"id": "middle", "last": 2}, {"id": "long", "last": 4}]
    step = ESTIMATE | {"rounds": 6, "until": "{{ round == last }}", "share": True}
    text = methods_of(run(group_study(step, items=items), scripted(lambda _: "1")))[MEETING]
    assert_says(
        text,
        "Step 1 (“estimate”) asks each member for a number, all at the same time. "
        "It ran for 1 to 4 rounds (median 2), of the 6 allowed. The whole group hears each answer.",
    )


def test_it_names_who_met_a_steps_rule_and_the_answer_types_of_the_items_run(run):
    items = [
        {"id": "pick", "answer": {"type": "choice", "options": {"x": "X", "y": "Y", "z": "Z"}}},
        {"id": "rate", "answer": {"type": "scale", "min": 1, "max": 7}},
        {"id": "not-run", "answer": {"type": "yes-no"}},
    ]
    when = "{{ member == (1 if condition == 'first' else 3) }}"
    step = {"name": "vote", "text": "Well?", "answer": "from-item", "when": when}
    definition = group_study(step, items=items, conditions=["first", "last"])
    assert_says(
        methods_of(run(definition, "random", n=2))[MEETING],
        "In “first”, step 1 (“vote”) asks member-1 for a choice among 3 options or a rating from "
        "1 to 7 (depending on the item). In “last”, step 1 (“vote”) asks member-3 for",
    )


def test_what_was_heard_is_quoted_for_each_condition_in_which_it_differs(run):
    share = "{{ 'Somebody' if condition == 'masked' else speaker }} thinks {{ value }}."
    definition = group_study(ESTIMATE | {"share": share}, conditions=["masked", "named"])
    assert_says(
        methods_of(run(definition, scripted(lambda _: "17")))[MEETING],
        "such as “Somebody thinks 17.” (in “masked”) or “Member 2 thinks 17.” (in “named”).",
    )


def test_a_step_that_some_meetings_never_reach_is_counted(run):
    step = ESTIMATE | {"when": "{{ id != 'quiet' }}"}
    first = ESTIMATE | {"name": "first"}
    definition = group_study(first, step, items=[{"id": "quiet"}, {"id": "loud"}], repeats=2)
    text = methods_of(run(definition, scripted(lambda _: "1")))[MEETING]
    assert text.count("In 2 of 4 meetings it was put to nobody.") == 1


@pytest.mark.parametrize("name", ["escalation", "hidden-profile", "negotiation"])
def test_a_built_in_study_is_told_without_the_words_of_its_file(run, name):
    results = run(name, "random", n=1, repeats=1, set={"comprehension": None})
    text = methods_of(results)[f"{name} (version 1)"]
    assert "Step 1 (" in text
    assert not re.search("item's type|template|step's rule|with a rule|with a payoff", text)
