from pathlib import Path
from typing import TypedDict

import pytest
from langchain.agents import create_agent
from langchain_core.output_parsers import StrOutputParser
from langchain_core.prompts import ChatPromptTemplate, MessagesPlaceholder
from langchain_core.runnables import RunnableLambda
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph

import biaslab
from tests.support.scripted import ROOT, TICKET, scripted
from tests.support.server import completion

MOOD = "yes"


def sunk(text):
    return "yes" if "paid" in text else "no"


class Custom(TypedDict):
    question: str
    answer: str


def one_node(state, node):
    return StateGraph(state).add_node("node", node).add_edge(START, "node")


def from_text(text: str) -> str:
    return sunk(text)


def model():
    return scripted(lambda chat: sunk(chat[-1]), None)


AGENTS = {
    "function": lambda: RunnableLambda(lambda messages: sunk(messages[-1].content)),
    "text function": lambda: RunnableLambda(from_text),
    "bound model": lambda: model().with_retry(),
    "prompt": lambda: (
        ChatPromptTemplate([("system", "Hi."), ("user", "{q}")]) | model() | StrOutputParser()
    ),
    "history": lambda: ChatPromptTemplate([MessagesPlaceholder("past"), ("user", "{q}")]) | model(),
    "agent": lambda: create_agent(model(), system_prompt="Be brief."),
    "own state": lambda: one_node(Custom, lambda s: {"answer": sunk(s["question"])}).compile(),
    "adapted": lambda: biaslab.Agent(
        RunnableLambda(lambda given: {"mine": sunk(given["a"])}),
        input=lambda messages: {"a": messages[-1].content},
        output=lambda result: result["mine"],
    ),
}


@pytest.mark.parametrize("kind", AGENTS)
def test_any_runnable_plays_a_role_and_resumes(run, kind):
    agent = AGENTS[kind]()
    assert list(run(TICKET, agent).effects.estimate) == [1]
    assert run(TICKET, agent).calls == 0


def test_an_agent_with_a_checkpointer_remembers_no_other_trial(run):
    def count(state):
        return {"messages": [("assistant", "yes" if len(state["messages"]) == 1 else "no")]}

    agent = one_node(MessagesState, count).compile(checkpointer=InMemorySaver())
    assert set(run(TICKET, agent, repeats=3).observations.value) == {"yes"}


def test_an_agents_tools_and_tokens_are_recorded(run, server):
    def weather() -> str:
        """Gives the forecast."""
        return "storm"

    def script(body):
        if body["messages"][-1]["role"] == "tool":
            return "no"
        call = {"id": "1", "type": "function", "function": {"name": "weather", "arguments": "{}"}}
        return completion("", finish="tool_calls", tool_calls=[call])

    server.script = script
    chat = ChatOpenAI(model="m", base_url=server.url, api_key="k")
    turns = run(TICKET, create_agent(chat, [weather], name="planner"), n=1).turns
    assert [(t.value, t.details["tools"], t.input_tokens) for t in turns.itertuples()] == [
        ("no", ["weather"], 22)
    ] * 2


def test_a_changed_agent_is_another_respondent(run, monkeypatch):
    agents = [create_agent(model(), system_prompt=text) for text in ("Be brief.", "Be bold.")]
    moody = RunnableLambda(lambda _: MOOD)
    run(TICKET, [*agents, moody, RunnableLambda(lambda _: "no")])
    monkeypatch.setitem(globals(), "MOOD", "no")
    assert set(run(TICKET, moody).observations.value) == {"no"}
    assert biaslab.report().observations.respondent.nunique() == 5


def test_an_agent_whose_table_has_other_keys_is_another_respondent(run):
    def looking_up(table):
        return RunnableLambda(lambda _: table.get("mood", "no"))

    assert set(run(TICKET, looking_up({"mood": "yes"})).observations.value) == {"yes"}
    assert set(run(TICKET, looking_up({"rain": "yes"})).observations.value) == {"no"}


def test_the_command_takes_an_agent_from_a_file_and_knows_it_again(command, server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("OPENAI_API_KEY", "test")
    Path("mine.py").write_text((ROOT / "examples" / "own_agent.py").read_text())
    line = ("run", TICKET, "-m", "agent:mine.py:agent", "--set", "personas={thrifty: Save money.}")
    assert "4 calls were made" in command(*line).stderr
    assert "0 calls were made" in command(*line).stderr
    assert "Save money." in str(server.bodies[0])


@pytest.mark.parametrize(
    ("agent", "cause"),
    [
        (ChatPromptTemplate([("user", "{a} {b}")]), "takes a, b"),
        (RunnableLambda(lambda _: {"x": 1}), "no reply that biaslab can find"),
        (one_node(MessagesState, lambda state: {}).compile(), "no reply that biaslab can find"),
        (object(), "not object"),
    ],
)
def test_an_agent_that_does_not_fit_gets_a_clear_error(run, agent, cause):
    with pytest.raises(biaslab.InputError, match=cause):
        run(TICKET, agent)
