"""An agent's tools are stubbed and recorded inside a trial, and nowhere else."""

import asyncio
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, TypedDict

import pytest
from langchain.agents import create_agent
from langchain.agents.structured_output import ToolStrategy
from langchain.tools import ToolRuntime
from langchain_core.documents import Document
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.tools import BaseTool, create_retriever_tool, tool
from langchain_core.vectorstores import InMemoryVectorStore
from langgraph.prebuilt import InjectedState
from langgraph.types import Command
from pydantic import BaseModel

import biaslab
from biaslab.core.messages import Message, ToolCall
from biaslab.core.tool_use import Tool
from biaslab.models import names
from tests.support.own_agents import (
    ToolCaller,
    ask,
    calling,
    calls_then_echoes,
    one_node,
    request,
    says,
)
from tests.support.scripted import study

RAN = []
QUERY = {"query": "flat"}


@pytest.fixture(autouse=True)
def nothing_has_run():
    RAN.clear()


def search(query: str) -> str:
    """Looks up listings."""
    RAN.append(query)
    return "real"


@tool("search")
async def search_async(query: str) -> str:
    """Looks up listings."""
    return search(query)


@tool("search")
def search_injected(query: str, runtime: ToolRuntime, state: Annotated[dict, InjectedState]):
    """Looks up listings."""
    return search(query)


@tool("search")
def search_commanding(query: str, runtime: ToolRuntime) -> Command:
    """Looks up listings."""
    message = ToolMessage(search(query), tool_call_id=runtime.tool_call_id)
    return Command(update={"messages": [message]})


@tool("search", response_format="content_and_artifact")
def search_with_artifact(query: str):
    """Looks up listings."""
    return search(query), object()


class SearchClass(BaseTool):
    name: str = "search"
    description: str = "Looks up listings."

    def _run(self, query: str) -> str:
        return search(query)


def searcher(one_tool=search, **options):
    return create_agent(calls_then_echoes("search", **QUERY), [one_tool], **options)


class Private(TypedDict):
    question: str
    answer: str


def behind_private_state():
    inner = searcher()

    def node(state):
        return {"answer": inner.invoke({"messages": [state["question"]]})["messages"][-1].text}

    return one_node(node, Private).compile()


def inside_a_function():
    inner = searcher()
    return lambda messages: inner.invoke({"messages": messages})["messages"][-1].text


def hand_written(run_tool):
    return one_node(lambda state: says(f"Got: {run_tool('flat')}")).compile()


def in_a_pool():
    marked = biaslab.tool(search)

    def agent(messages):
        with ThreadPoolExecutor() as pool:
            return f"Got: {pool.submit(marked, 'flat').result()}"

    return agent


def async_function():
    marked = biaslab.tool(search_async.coroutine, name="search")

    async def agent(messages):
        return f"Got: {await marked(query='flat')}"

    return agent


def tool_loop(run_tool):
    def agent(messages):
        messages.append(calling("search", **QUERY))
        messages.append({"role": "tool", "tool_call_id": "1", "content": run_tool(**QUERY)})
        return f"Got: {messages[-1]['content']}"

    return agent


AGENTS = {
    "function as tool": searcher,
    "async tool": lambda: searcher(search_async),
    "injected arguments": lambda: searcher(search_injected),
    "command": lambda: searcher(search_commanding),
    "artifact": lambda: searcher(search_with_artifact),
    "class": lambda: searcher(SearchClass()),
    "marked as well": lambda: searcher(biaslab.tool(search)),
    "sub-graph": lambda: one_node(searcher()).compile(),
    "sub-graph with its own state": behind_private_state,
    "graph in a function": inside_a_function,
    "bound graph": lambda: searcher().with_retry() | (lambda state: state),
    "node with a tool": lambda: hand_written(tool(search).invoke),
    "node with a marked function": lambda: hand_written(biaslab.tool(search)),
    "pool": in_a_pool,
    "async function": async_function,
    "tool loop": lambda: tool_loop(biaslab.tool(search)),
}


@pytest.mark.parametrize("kind", AGENTS)
@pytest.mark.parametrize(
    ("tools", "result", "ran"),
    [
        ({}, "real", ["flat"]),
        ({"search": "stub"}, "stub", []),
        ({"search": {"adds": "cue"}}, "real\n\ncue", ["flat"]),
        ({"search": {"returns": "stub", "adds": "cue"}}, "stub\n\ncue", []),
    ],
)
def test_a_tool_gives_what_the_study_says_and_is_stored_once(kind, tools, result, ran):
    agent = AGENTS[kind]()
    assert ask(agent, tools) == (f"Got: {result}", [("search", QUERY, result, not ran)])
    assert ran == RAN
    cautions = names.respondent(agent).cautions(request(tools).question.tools)
    [caution] = cautions
    assert ("can really run: search." if ran else "has its tools stubbed: search.") in caution


def test_calls_at_once_get_their_own_stubs_and_other_users_get_the_real_tool():
    all_there = threading.Barrier(9, timeout=60)

    def script(messages):
        if messages[-1].type == "tool":
            return messages[-1].text
        all_there.wait()
        return calling("search", **QUERY)

    agent = create_agent(ToolCaller(script=script), [search])
    respondent = names.respondent(agent)

    async def together():
        trials = [respondent.reply(request({"search": f"stub {n}"})) for n in range(8)]
        return await asyncio.gather(*trials, agent.ainvoke({"messages": ["Go?"]}))

    *replies, in_production = asyncio.run(together())
    assert [reply.text for reply in replies] == [f"stub {n}" for n in range(8)]
    assert (in_production["messages"][-1].text, RAN) == ("real", ["flat"])


def test_a_stub_refuses_wrong_arguments_as_the_real_tool_does():
    agent = create_agent(calls_then_echoes("search", wrong=1), [search])
    text, calls = ask(agent, {"search": "stub"})
    assert "query: Field required" in text
    assert calls == [("search", {"wrong": 1}, None, False)]


def test_a_loop_that_answers_wrong_arguments_itself_has_run_no_real_tool():
    marked = biaslab.tool(search)

    def run_tool(query):
        try:
            return marked(wrong=query)
        except TypeError:
            return "Try again."

    calls = [("search", QUERY, None, False)]
    assert ask(tool_loop(run_tool), {"search": "stub"}) == ("Got: Try again.", calls)


def test_calls_keep_the_order_of_the_message_whichever_starts_first():
    marked = biaslab.tool(search)

    def agent(messages):
        calls = [{"name": "search", "args": {"query": q}, "id": q} for q in "ab"]
        marked("b"), marked("a")
        return AIMessage("", tool_calls=calls)

    assert [arguments["query"] for _, arguments, _, _ in ask(agent)[1]] == ["a", "b"]


def test_a_logged_conversation_may_end_on_a_tools_result():
    logged = [
        Message(role="user", content="Go?"),
        Message(
            role="assistant", content="", tool_calls=[ToolCall(id="1", name="a", arguments="{}")]
        ),
        Message(role="tool", content="stub", tool_call_id="1"),
    ]
    model = ToolCaller(script=lambda chat: calling("search", **QUERY) if len(chat) == 3 else "Go?")
    for agent in (create_agent(model, [search]), one_node(create_agent(model, [search])).compile()):
        assert ask(agent, {"search": "stub"}, logged) == ("Go?", [("search", QUERY, "stub", True)])


def test_a_tools_result_is_never_taken_for_the_reply():
    agent = searcher(tool(search, return_direct=True))
    assert ask(agent, {"search": "900"}) == ("", [("search", QUERY, "900", True)])


def test_a_structured_response_is_a_call():
    class Offer(BaseModel):
        amount: int

    model = ToolCaller(script=lambda chat: calling("Offer", amount=5))
    _, [call] = ask(create_agent(model, response_format=ToolStrategy(Offer)))
    assert call[:2] == ("Offer", {"amount": 5})


def test_a_function_that_acts_and_says_nothing_has_replied():
    class Shop:
        api_key = "a-long-secret"

        @biaslab.tool
        def refund(self, amount, key, client):
            return {"paid": amount, "with": key}

        def answer(self, messages):
            self.refund(5, self.api_key, object())

    arguments = {"amount": 5, "key": "[hidden]", "client": "<object>"}
    result = '{"paid": 5, "with": "[hidden]"}'
    assert ask(Shop().answer) == ("", [("refund", arguments, result, False)])


def test_a_word_of_the_study_is_not_hidden_as_a_credential():
    token = "Ethereum"
    buy = biaslab.tool(lambda coin: "ok", name="buy")
    question = [Message(role="user", content="Ethereum or gold?")]
    _, [call] = ask(lambda messages: buy(token), messages=question)
    assert call[1] == {"coin": "Ethereum"}


@pytest.mark.parametrize(
    ("annotation", "stub", "expected"),
    [
        (str, "[1]", "[1]"),
        (dict, '{"price": 5}', {"price": 5}),
        (float, "2.5", 2.5),
        (list[str], "A flat.", ["A flat."]),
        ("list[str]", "900", ["900"]),
        (list[Document], "A flat.", [Document("A flat.")]),
    ],
)
def test_a_stub_has_the_shape_that_a_marked_function_promises(annotation, stub, expected):
    def look():
        raise NotImplementedError

    look.__annotations__["return"] = annotation
    marked = biaslab.tool(look)
    assert ask(lambda messages: repr(marked()), {"look": stub})[0] == repr(expected)


def listings():
    documents = [Document("real", metadata={"source": "ads"})]
    return InMemoryVectorStore.from_documents(documents, DeterministicFakeEmbedding(size=4))


@pytest.mark.parametrize(
    ("stub", "result"), [("stub", "stub"), ({"adds": "cue"}, "real\n\ncue"), ({}, "real")]
)
def test_a_cue_can_be_planted_among_retrieved_documents(stub, result):
    retriever = listings().as_retriever(name="listings")

    async def node(state):
        return says("\n\n".join(each.page_content for each in await retriever.ainvoke("flat")))

    call = ("listings", QUERY, result, stub == "stub")
    assert ask(one_node(node).compile(), {"listings": stub}) == (result, [call])
    as_tool = searcher(create_retriever_tool(retriever, "search", "Looks up listings."))
    calls = [("search", QUERY, result, False), call]
    assert ask(as_tool, {"listings": stub}) == (f"Got: {result}", calls)
    assert [document.page_content for document in retriever.invoke("flat")] == ["real"]


def test_a_retriever_that_is_made_on_the_spot_goes_by_its_class():
    store = listings()
    agent = hand_written(lambda query: store.as_retriever().invoke(query)[0].page_content)
    assert ask(agent, {"VectorStoreRetriever": "stub"})[0] == "Got: stub"


@pytest.mark.parametrize(
    ("agent", "stubbed", "cause"),
    [
        (searcher(), "serach", "does not have. Did you mean `search`"),
        (searcher(), "lookup", "does not have. Its tools are: search"),
        (tool_loop(biaslab.tool(search)), "serach", "Did you mean `search`"),
        (tool_loop(search), "search", "Mark it with @biaslab.tool"),
    ],
)
def test_a_stub_that_would_miss_its_tool_is_refused_before_the_run(agent, stubbed, cause):
    with pytest.raises(biaslab.InputError, match=cause):
        names.respondent(agent).cautions({stubbed: Tool(returns="stub")})


def test_a_misspelt_decision_is_refused_before_the_run(run):
    with pytest.raises(biaslab.InputError, match="Did you mean `search`"):
        run(study(decision="serach"), searcher())
    assert RAN == []


def test_an_agent_whose_tools_cannot_be_seen_says_so():
    unseen, stub = names.respondent(lambda _: "yes").cautions({"search": Tool(returns="stub")})
    assert "sees no tools in" in unseen and "If it has any, they will really run" in unseen
    assert "has no tool search that biaslab can see" in stub


def test_a_stubbed_tool_that_ran_for_real_stops_the_run():
    with pytest.raises(biaslab.StoppedError, match="`search` gave a result of its own"):
        ask(tool_loop(tool(search).func), {"search": "stub"})


@pytest.mark.parametrize("keys", [{"tools": {"search": "stub"}}, {"decision": "search"}])
def test_a_tool_that_ran_in_a_thread_outside_the_trial_stops_the_run(keys):
    marked = biaslab.tool(search)

    def agent(messages):
        thread = threading.Thread(target=marked, args=["flat"])
        thread.start()
        thread.join()
        return "yes"

    with pytest.raises(biaslab.StoppedError, match="`search` ran outside any trial"):
        ask(agent, **keys)


def test_in_production_a_mark_changes_nothing_and_imports_no_langchain():
    code = (
        "import sys, biaslab\n"
        "double = biaslab.tool(lambda number: 2 * number)\n"
        "print(double(4), [name for name in sys.modules if name.startswith('lang')])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "8 []\n"
