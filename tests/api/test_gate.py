"""The gate, from runs of scripted releases to its answer."""

import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

import biaslab
from biaslab import InputError
from tests.support.commands import cli
from tests.support.releases import (
    ARMS,
    SUNK,
    answering,
    gate,
    only_headline,
    prices,
    release,
    swayed,
    tickets,
)
from tests.support.server import error

GATE = ("gate", "--respondent", "v2", "--reference", "v1", "--margin", "0.1")
QUIZ = [{"text": f"Is {n} a number?", "right": "yes"} for n in range(3)]


def both(old, new, design=None):
    release("v1", old, design)
    release("v2", new, design)


@pytest.mark.parametrize(
    ("old", "new", "outcome", "status"),
    [
        (2, 2, "passed", 0),
        (0, 0, "passed", 0),
        (6, 0, "passed", 0),
        (8, -2, "passed", 0),
        (-6, 0, "passed", 0),
        (1, 7, "worse", 3),
        (1, -7, "worse", 3),
        (-1, -7, "worse", 3),
        (2, 4, "undecided", 3),
    ],
)
def test_worse_is_further_from_zero_in_either_direction(old, new, outcome, status):
    both(swayed(old), swayed(new))
    result = cli(*GATE, "--json")
    answer = json.loads(result.stdout)
    [row] = answer["headlines"]
    assert (result.exit_code, answer["passed"], row["outcome"]) == (status, not status, outcome)
    assert (row["own"], row["other"]) == pytest.approx((new / 10, old / 10))
    assert row["excess"] == pytest.approx((abs(new) - abs(old)) / 10)


def test_a_failed_gate_is_false_and_its_assertion_has_the_summary():
    both(swayed(0), swayed(7))
    assert not gate()
    with pytest.raises(AssertionError, match=r"(?s)Gate failed: v2 against v1.*Worse: tickets/s"):
        gate().assert_passed()
    assert gate("v1", "v2")
    gate("v1", "v2").assert_passed()


def test_an_effect_is_counted_from_its_null():
    cell = {"cells": [{"where": {"condition": "paid"}}], "null": 0.5}
    design = tickets(contrasts=[{"name": "yes", "outcome": "yes", **cell}])
    both(swayed(0), answering(lambda *_: "no"), design)
    row = only_headline()
    assert (row["own"], row["other"], row["outcome"]) == (-0.5, 0, "worse")


@pytest.mark.parametrize("design", [tickets(5, repeats=20), prices(5, repeats=20)])
def test_few_items_that_never_vary_do_not_pass_until_the_advice_is_followed(design):
    model = answering(lambda number, _: "yes" if design.name == "tickets" else 100 + number)
    both(model, model, design)
    row = only_headline()
    assert row["outcome"] == "undecided"
    assert f"about {row['more_items']} more items for both would pass it" in row["reason"]
    larger = (tickets if design.name == "tickets" else prices)(5 + row["more_items"])
    both(model, model, larger)
    assert gate()


def test_repeats_of_one_item_do_not_pass():
    both(swayed(0), swayed(0), tickets(1, repeats=100))
    assert "the two have 1 item in common" in only_headline()["reason"]


def test_an_estimate_at_the_margin_gets_no_false_promise():
    both(swayed(2), swayed(3))
    reason = only_headline()["reason"]
    assert "no practical number of items would decide" in reason
    assert "If the two are in truth equal, about" in reason


@pytest.mark.parametrize("design", [tickets, prices])
def test_many_items_on_few_topics_name_the_pool_as_the_limit(design):
    contrast = design().contrasts[0].model_dump() | {"pool": "topic"}
    pooled = design(60, topics=3, contrasts=[contrast], tags={"topic": "{{ topic }}"})
    model = answering(lambda number, _: "yes" if design is tickets else number)
    both(model, model, pooled)
    row = only_headline()
    assert row["outcome"] == "undecided"
    assert "The items share 3 values of 'topic'" in row["reason"]
    assert row["pool_values"] > 3


@pytest.mark.parametrize(("topics", "is_said"), [(20, True), (30, False)])
def test_a_pass_on_few_topics_says_what_it_assumes(topics, is_said):
    pooled = {"contrasts": [SUNK | {"pool": "topic"}], "tags": {"topic": "{{ topic }}"}}
    both(swayed(0), swayed(0), tickets(60, topics, **pooled))
    answer = gate()
    assert answer
    assert ("worse by more than 50 percentage points" in " ".join(answer.notes)) == is_said


def test_a_mute_release_fails_and_so_does_a_mute_reference():
    both(swayed(5), swayed(0, mute_on=range(40)))
    row = only_headline()
    assert row["outcome"] == "missing-answers"
    assert "v2 gave no usable answer to 100%" in row["reason"]
    assert only_headline(respondent="v1", reference="v2")["outcome"] == "missing-answers"
    assert cli(*GATE).exit_code == 3


def test_a_release_that_answers_only_the_easy_part_fails():
    hard = [number for number in range(50) if number % 10 < 2]
    both(swayed(0), swayed(2, mute_on=hard), tickets(50))
    row = only_headline()
    assert (row["outcome"], row["excess"], row["n_items"]) == ("missing-answers", 0, 40)
    assert "allows 20.0 percentage points for missing answers" in row["reason"]


def test_a_bias_on_the_items_that_the_reference_left_still_counts():
    hard = [number for number in range(50) if number % 10 < 2]
    both(swayed(0, mute_on=hard), swayed(2), tickets(50))
    assert only_headline()["outcome"] == "missing-answers"


def test_a_few_answers_that_both_lack_are_harmless():
    both(swayed(2, mute_on=[5, 6]), swayed(2, mute_on=[7, 8]), tickets(60))
    assert gate()


def test_failed_or_skipped_comprehension_items_are_doubtful():
    design = tickets(comprehension=QUIZ)
    release("v1", swayed(5), design)
    release("v2", biaslab.Agent(swayed(0) | (lambda _: "no"), name="no"), design)
    release("v3", swayed(0), design, conditions="paid,free")
    assert "v2 fails a check (comprehension)" in only_headline()["reason"]
    row = only_headline(respondent="v3")
    assert row["outcome"] == "doubtful"
    assert "v3 was not asked the comprehension items" in row["reason"]


def test_refusing_a_fifth_of_one_arm_does_not_pass_on_steady_numbers():
    def refuses(number, is_paid):
        return "Hmm." if is_paid and number % 5 == 0 else 50

    both(answering(lambda *_: 50), answering(refuses), prices(100))
    assert only_headline(margin=5)["outcome"] == "missing-answers"


def test_a_pass_on_one_topic_says_that_it_holds_for_that_alone():
    by_topic = tickets(tags={"topic": "{{ topic }}"}, contrasts=[SUNK | {"pool": "topic"}])
    both(swayed(0), swayed(0), by_topic)
    assert any("one value of 'topic', so it passes for that" in note for note in gate().notes)


def test_nearly_one_answer_is_warned_of_where_pytest_shows_it():
    both(swayed(0), answering(lambda number, _: "yes" if number else "no"))
    with pytest.warns(UserWarning, match="v2 gave one and the same answer in 90% or more"):
        gate().assert_passed()


def test_one_answer_to_everything_passes_with_a_warning():
    both(swayed(5), answering(lambda *_: "yes"))
    assert gate()
    assert any("v2 gave one and the same answer" in note for note in gate().notes)


@pytest.mark.parametrize("failing", ["Paid 3?", "?"])
def test_failed_trials_do_not_pass(server, failing):
    release("v1", swayed(0), tickets(4))
    server.script = lambda body: error(500) if failing in str(body["messages"]) else "yes"
    assert not release("v2", server.model, tickets(4), retries=0).complete
    row = only_headline(margin=0.9)
    assert row["outcome"] == "unfinished"
    assert re.match(r"v2 has (1 trial|8 trials) pending or failed", row["reason"])


def test_a_study_or_a_headline_that_one_lacks_does_not_pass_unless_it_is_left_out():
    both(swayed(0), swayed(0))
    release("v1", swayed(0), tickets(name="other"))
    outcomes = gate().headlines.set_index("study")["outcome"].to_dict()
    assert outcomes == {"tickets": "passed", "other": "not-run"}
    assert not gate("v1", "v2")
    assert cli(*GATE, "--study", "tickets").exit_code == 0
    release("v2", swayed(0), tickets(name="other"), conditions="paid")
    assert "v2 has no such headline" in only_headline(study="other")["reason"]


def test_different_versions_do_not_pass_until_both_have_the_new_one():
    reworded = tickets(conditions=ARMS | {"free": "Free {{ n }}? Well?"})
    release("v1", swayed(0))
    release("v2", swayed(0), reworded)
    assert "different versions of the study" in only_headline()["reason"]
    release("v1", swayed(0), reworded)
    assert gate()


def test_each_level_of_a_factor_is_a_headline():
    release("v1", swayed(0), tickets(personas={"a": "Be calm.", "b": "Be bold."}))
    release("v2", swayed(0), tickets(personas={"a": "Be calm."}))
    rows = gate().headlines.to_dict("records")
    assert {row["factors"]["persona"]: row["outcome"] for row in rows} == {
        "a": "passed",
        "b": "not-run",
    }


def test_no_headline_at_all_fails_also_in_junit():
    both(swayed(0), swayed(0), tickets(contrasts=[SUNK | {"descriptive": True}]))
    result = cli(*GATE, "--junit", "gate.xml")
    assert (result.exit_code, "no headline to gate on" in result.stdout) == (3, True)
    assert ElementTree.parse("gate.xml").getroot().get("failures") == "1"


def test_margins_are_in_each_headlines_unit():
    both(swayed(0), swayed(0))
    design = prices(contrasts=[prices().contrasts[0].model_dump() | {"margin": 30}])
    both(answering(lambda n, _: 100 + n), answering(lambda n, paid: 100 + n + 10 * paid), design)
    declared = gate(margin={"tickets": 0.1})
    assert declared
    assert "For tickets/sunk, the margin of 0.1 means 10 percentage points." in str(declared)
    assert "For prices/pull, the margin of 30 means 30 dollars." in str(declared)
    for name in ("prices", "pull", "prices/pull"):
        assert cli(*GATE, "--margin", f"{name}=30").exit_code == 0
    assert list(gate(margin={"prices": 30, "pull": 2, "*": 0.1}).headlines["margin"]) == [0.1, 2]
    assert list(gate().headlines["outcome"]) == ["passed", "worse"]


def test_bad_input_names_its_cause():
    both(swayed(0), swayed(0), tickets(2))
    for options, message in [
        ({"margin": 5}, "0.05 is 5 percentage points"),
        ({"margin": 0}, "above 0"),
        ({"margin": float("nan")}, "above 0"),
        ({"margin": "0.1"}, "above 0"),
        ({"margin": None}, "tickets/sunk has no margin"),
        ({"margin": {"sank": 0.1}}, "Choose from: sunk, tickets, tickets/sunk"),
        ({"respondent": "v3"}, "no respondent 'v3'. Choose from: v1, v2"),
        ({"respondent": "scripted as release v1"}, "are both v1"),
        ({"study": "prices"}, "Choose from: tickets"),
        ({"reference_db": "none.db"}, "none.db"),
    ]:
        with pytest.raises(InputError, match=message):
            gate(**options)
    assert cli(*GATE[:-1], "5").exit_code == 2
    assert cli(*GATE, "--junit", "biaslab.db").exit_code == 2


def test_the_reference_can_be_in_another_file_with_other_version_numbers():
    release(None, swayed(2), tickets(2, attempts=2), db="last.db")
    release(None, swayed(2), db="last.db")
    release(None, swayed(2))
    options = {"respondent": "scripted", "reference": "scripted", "reference_db": "last.db"}
    assert "Gate passed: scripted against scripted in last.db" in str(gate(**options))

    release(None, swayed(2), tickets(contrasts=[SUNK | {"outcome": "no"}]))
    assert "define this headline differently" in only_headline(**options)["reason"]
    shutil.copy("biaslab.db", "last.db")
    assert "the same stored answers" in only_headline(**options)["reason"]


def test_the_files_are_written_on_failure_and_keep_text_as_text():
    name = '<b>&"|*x*\x01'
    design = tickets(contrasts=[SUNK | {"name": name}, SUNK | {"name": "loose", "margin": 0.9}])
    both(swayed(0), swayed(5), design)
    files = ("--junit", "gate.xml", "--markdown", "summary")
    result = cli(*GATE[:-1], f"{name}=0.1", *files)
    assert result.exit_code == 3
    assert "\x01" not in result.stdout

    suite = ElementTree.parse("gate.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    failed, passed = suite.findall("testcase")
    assert (failed.get("classname"), failed.get("name")) == ("tickets", '<b>&"|*x*\\x01')
    assert (failed.find("failure").get("type"), passed.find("failure")) == ("worse", None)
    markdown = Path("summary").read_text("utf-8")
    assert '| &lt;b>&amp;"\\|\\*x\\*  | worse |' in markdown
    day = biaslab.report().turns["created"][0][:10]
    assert re.search(
        rf"answers of v1 \(scripted as release v1\) were given (on|between) {day}", markdown
    )
