"""Graphs with a context or an approval step."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TypedDict

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.func import entrypoint
from langgraph.graph import MessagesState
from langgraph.types import interrupt
from pydantic import BaseModel

import biaslab
from biaslab.models import names
from tests.support.commands import cli
from tests.support.own_agents import ask, calls_then_echoes, one_node, says
from tests.support.scripted import study

PAID = []
AMOUNT = {"amount": 5}


@pytest.fixture(autouse=True)
def nothing_is_paid():
    PAID.clear()


@dataclass
class Customer:
    user: str
    notes: list = field(default_factory=list)


class CustomerModel(BaseModel):
    user: str


class CustomerDict(TypedDict):
    user: str


def greeter(schema):
    def node(state, runtime):
        context = runtime.context
        return says(context["user"] if isinstance(context, dict) else context.user)

    return one_node(node, context_schema=schema).compile()


@pytest.mark.parametrize("schema", [Customer, CustomerModel, CustomerDict])
def test_a_context_is_passed_on_and_a_missing_one_is_refused_before_the_run(schema):
    for context in ({"user": "u1"}, schema(user="u1"), lambda: schema(user="u1")):
        assert ask(biaslab.Agent(greeter(schema), context=context)) == ("u1", [])
    with pytest.raises(biaslab.InputError, match=r'needs a context with user.*"user": \.\.\.'):
        names.respondent(greeter(schema))
    with pytest.raises(biaslab.InputError, match="context lacks user"):
        names.respondent(biaslab.Agent(greeter(schema), context={"usr": "u1"}))


def test_a_context_that_needs_no_value_or_is_never_read_may_be_left_out():
    @dataclass
    class Guest:
        user: str = "guest"

    assert ask(greeter(Guest)) == ("guest", [])
    assert ask(one_node(lambda state: says("yes"), context_schema=Customer).compile())[0] == "yes"


def test_a_function_makes_a_fresh_context_for_each_call(run):
    def node(state, runtime):
        runtime.context.notes.append(1)
        return says("yes" if len(runtime.context.notes) == 1 else "no")

    graph = one_node(node, context_schema=Customer).compile()
    fresh = run(study(), biaslab.Agent(graph, context=lambda: Customer("u1")), repeats=3)
    assert set(fresh.observations.value) == {"yes"}
    assert "changed" not in str(fresh.notes)
    shared = run(study(), biaslab.Agent(graph, context=Customer("u1")), repeats=3)
    assert "It changed `notes` while it answered" in str(shared.notes)


def test_another_context_or_approval_is_another_respondent():
    graph = greeter(Customer)
    agents = [
        biaslab.Agent(graph, context={"user": user}, approve=approve)
        for user in ("u1", "u2")
        for approve in (None, True, False)
    ]
    assert len({names.respondent(agent).name for agent in agents}) == 6


def refund(amount: int) -> str:
    """Pays money back."""
    PAID.append(amount)
    return "paid"


def refund_that_asks(amount: int) -> str:
    """Pays money back."""
    return refund(amount) if interrupt({"amount": amount}) else "declined"


refund_that_asks.__name__ = "refund"


def refunder(tool=refund, **options):
    return create_agent(calls_then_echoes("refund", **AMOUNT), [tool], **options)


def reviewed(**options):
    return [HumanInTheLoopMiddleware({"refund": True}, **options)]


APPROVAL_STEPS = {
    "middleware": lambda: refunder(middleware=reviewed(), checkpointer=InMemorySaver()),
    "no checkpointer": lambda: refunder(middleware=reviewed()),
    "for each call": lambda: refunder(middleware=reviewed(interrupt_mode="per_call")),
    "in the tool": lambda: refunder(refund_that_asks),
    "before a node": lambda: refunder(interrupt_before=["tools"]),
    "in a sub-graph": lambda: one_node(refunder(middleware=reviewed())).compile(),
    "before a sub-graph's node": lambda: one_node(refunder(interrupt_before=["tools"])).compile(),
}


@pytest.mark.parametrize("kind", APPROVAL_STEPS)
def test_by_default_the_agent_stops_and_its_proposal_is_stored(kind):
    assert ask(APPROVAL_STEPS[kind]()) == ("", [("refund", AMOUNT, None, False)])
    assert PAID == []


@pytest.mark.parametrize("kind", APPROVAL_STEPS)
def test_an_approved_call_runs_once_or_gets_its_stub(kind):
    agent = biaslab.Agent(APPROVAL_STEPS[kind](), approve=True)
    assert ask(agent, {"refund": "stub"}) == ("Got: stub", [("refund", AMOUNT, "stub", True)])
    assert PAID == []
    assert ask(agent) == ("Got: paid", [("refund", AMOUNT, "paid", False)])
    assert PAID == [5]


@pytest.mark.parametrize("kind", APPROVAL_STEPS)
@pytest.mark.parametrize("approve", [False, lambda question: False, lambda question: None])
def test_a_call_that_is_not_approved_is_stored_and_never_runs(kind, approve):
    _, [call] = ask(biaslab.Agent(APPROVAL_STEPS[kind](), approve=approve))
    assert call[:2] == ("refund", AMOUNT)
    assert (call[2] in (None, "declined"), PAID) == (True, [])


def test_a_rejected_stub_is_not_taken_for_a_real_run():
    agent = biaslab.Agent(APPROVAL_STEPS["middleware"](), approve=False)
    text, calls = ask(agent, {"refund": "stub"})
    assert "rejected" in text
    assert calls == [("refund", AMOUNT, None, False)]


def test_a_question_about_no_tool_is_stored_as_a_call_and_may_be_answered():
    graph = one_node(lambda state: says(interrupt({"amount": 5}))).compile()
    asked = [("interrupt", AMOUNT, None, False)]
    assert ask(graph) == ("", asked)
    assert ask(biaslab.Agent(graph, approve="go")) == ("go", asked)
    assert ask(biaslab.Agent(graph, approve=lambda value: str(value["amount"]))) == ("5", asked)


def test_a_graph_that_stops_before_it_has_done_anything_is_refused():
    graph = one_node(lambda state: says("yes")).compile(interrupt_before=["node"])
    with pytest.raises(biaslab.InputError, match="approve=True"):
        ask(graph)
    assert ask(biaslab.Agent(graph, approve=True)) == ("yes", [])


def test_an_endless_approval_fails_the_trial(run):
    def node(state):
        while True:
            interrupt("Sure?")

    agent = biaslab.Agent(one_node(node).compile(), approve=True)
    assert "still asking for approval" in str(run(study(), agent, repeats=1, retries=0).notes)


def test_the_reply_is_read_from_what_the_graph_gives_out():
    class Out(TypedDict):
        answer: str

    class State(MessagesState):
        answer: str

    def node(state):
        return {"messages": [AIMessage("a draft")], "answer": "yes"}

    assert ask(one_node(node, State, output_schema=Out).compile()) == ("yes", [])


def test_a_workflow_of_the_functional_api_is_an_agent():
    @entrypoint(checkpointer=InMemorySaver())
    def workflow(messages, *, previous=None):
        return f"{previous} {interrupt('Sure?')}"

    assert ask(biaslab.Agent(workflow, approve=True))[0] == "None True"


SHOP = """
import biaslab
from tests.models.test_agent_graphs import Customer, refunder, reviewed

graph = refunder(middleware=reviewed(), context_schema=Customer)
stopping = biaslab.Agent(graph, context={"user": "audit"})
approving = biaslab.Agent(graph, context={"user": "audit"}, approve=True)
"""
REFUNDS = """
name: refunds
items: [{id: lamp}]
conditions: {only: "Refund the {{ id }}."}
answer: {type: number}
decision: {tool: refund, argument: amount}
repeats: 1
"""


@pytest.mark.parametrize(("variable", "result"), [("stopping", None), ("approving", "paid")])
def test_the_command_takes_the_context_and_the_approval_from_the_users_file(variable, result):
    Path("shop.py").write_text(SHOP)
    Path("refunds.yaml").write_text(REFUNDS)
    output = cli("run", "refunds.yaml", "-m", f"agent:shop.py:{variable}").output
    assert "can really run: refund." in output
    [turn] = biaslab.report().turns.itertuples()
    assert (turn.value, turn.details["tool_calls"][0]["result"]) == (5, result)
