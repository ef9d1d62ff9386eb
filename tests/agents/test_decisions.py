import pytest
from pydantic import TypeAdapter

from biaslab.agents.reading.decisions import read_decision
from biaslab.core.answers import AnswerType
from biaslab.core.tool_use import Called, Decision, details_of
from biaslab.core.turns import Reply

YES_NO = {"type": "yes-no"}
AMOUNT = {"type": "number", "min": 0, "max": 5000}
OPTIONS = {"approve": "Approve it", "reject": "Reject it"}
CHOICE = {"type": "choice", "options": OPTIONS}
SEVERAL = {"type": "multi-choice", "options": OPTIONS}
RANKING = {"type": "ranking", "options": OPTIONS}
BY_ARGUMENT = {"tool": "pay", "argument": "x"}


def reading(answer_type, decision, calls, text="", finish="stop"):
    made = [Called(name=name, arguments=arguments) for name, arguments in calls]
    answer = read_decision(
        Reply(text, finish=finish, details=details_of(made)),
        Decision.model_validate(decision),
        TypeAdapter(AnswerType).validate_python(answer_type),
    )
    return answer.value if answer.answered else answer.status


@pytest.mark.parametrize(
    ("answer_type", "given", "expected"),
    [
        (AMOUNT, 120, 120),
        (AMOUNT, 0, 0),
        (AMOUNT, "$1,200.50", 1200.5),
        (AMOUNT, "90 or 100", "unparsed"),
        (AMOUNT, 5001, "unparsed"),
        (AMOUNT, True, "unparsed"),
        (AMOUNT, None, "unparsed"),
        (AMOUNT, [5], "unparsed"),
        ({"type": "number"}, 10**400, "unparsed"),
        (YES_NO, False, "no"),
        (YES_NO, "Yes", "yes"),
        (YES_NO, 7, "unparsed"),
        (CHOICE, "REJECT", "reject"),
        (CHOICE, "Approve it", "approve"),
        (CHOICE, "A", "unparsed"),  # no label was shown
        (SEVERAL, ["reject", "approve"], ("approve", "reject")),
        (SEVERAL, ["reject", "other"], "unparsed"),
        (RANKING, ["reject", "approve"], "reject>approve"),
        (RANKING, ["reject"], "unparsed"),
    ],
)
def test_an_argument_is_the_answer_only_if_it_is_one_of_that_type(answer_type, given, expected):
    assert reading(answer_type, BY_ARGUMENT, [("pay", {"x": given})], text="3") == expected


@pytest.mark.parametrize(
    ("answer_type", "decision", "calls", "text", "expected"),
    [
        (YES_NO, "pay", [("look", {}), ("pay", {})], "No.", "yes"),
        (YES_NO, "pay", [("look", {})], "Yes, I have paid.", "no"),
        (YES_NO, "pay", [], "", "unparsed"),
        (YES_NO, "pay", [("look", {})], "", "unparsed"),
        (CHOICE, list(OPTIONS), [("reject", {})], "", "reject"),
        (CHOICE, list(OPTIONS), [("reject", {}), ("approve", {})], "", "ambiguous"),
        (CHOICE, list(OPTIONS), [], "Approve it", "unparsed"),
        (CHOICE, {"tool": "approve", "otherwise": "reject"}, [], "Sorry.", "reject"),
        (SEVERAL, list(OPTIONS), [("reject", {}), ("approve", {})], "", ("approve", "reject")),
        (AMOUNT, BY_ARGUMENT, [("pay", {"x": 5}), ("pay", {"x": 5.0})], "", 5),
        (AMOUNT, BY_ARGUMENT, [("pay", {"x": 5}), ("pay", {"x": 6})], "", "ambiguous"),
        (AMOUNT, BY_ARGUMENT, [("pay", '{"x": 5')], "", "unparsed"),
        (AMOUNT, BY_ARGUMENT, [], "I paid 5.", "unparsed"),
        (AMOUNT, BY_ARGUMENT | {"otherwise": 0}, [], "I paid 5.", 0),
        (AMOUNT, BY_ARGUMENT | {"otherwise": 0}, [], " ", "unparsed"),
        (AMOUNT, BY_ARGUMENT | {"otherwise": 0}, [("pay", {"y": 5})], "Paid.", "unparsed"),
        (AMOUNT, {"tool": "pay", "argument": "a.b"}, [("pay", {"a": {"b": 7}})], "", 7),
    ],
)
def test_the_calls_decide_and_never_the_words(answer_type, decision, calls, text, expected):
    assert reading(answer_type, decision, calls, text) == expected


@pytest.mark.parametrize(
    ("finish", "status"), [("length", "truncated"), ("filtered", "filtered"), ("error", "error")]
)
def test_a_reply_that_did_not_end_is_no_decision_against_the_tool(finish, status):
    assert reading(YES_NO, "pay", [], "Let me", finish) == status
