"""A plain function is a respondent."""

import asyncio
import json
import threading
from functools import partial
from pathlib import Path

import pytest
from flask import request as flask_request
from langchain_core.messages import AIMessage
from langchain_core.runnables import Runnable
from openai.types.chat import ChatCompletion, ChatCompletionMessage

import biaslab
from biaslab.core.messages import Message, ToolCall
from biaslab.models import names
from tests.support.commands import cli
from tests.support.own_agents import ask, calling
from tests.support.scripted import TICKET, study


def sunk(messages):
    return "yes" if "paid" in messages[-1]["content"] else "no"


async def sunk_async(messages):
    return sunk(messages)


class Clerk:
    async def __call__(self, messages):
        return sunk(messages)

    def answer(self, messages):
        return sunk(messages)


FUNCTIONS = {
    "sync": sunk,
    "async": sunk_async,
    "named": biaslab.Agent(sunk, name="clerk"),
    "partial": partial(sunk_async),
    "object": Clerk(),
    "method": Clerk().answer,
    "factory": biaslab.Agent(factory=Clerk),
}


@pytest.mark.parametrize("kind", FUNCTIONS)
def test_a_function_plays_a_role_and_resumes(run, kind):
    assert list(run(TICKET, FUNCTIONS[kind]).effects.estimate) == [1]
    assert run(TICKET, FUNCTIONS[kind]).calls == 0


def test_a_function_gets_one_warning_that_the_sampling_is_its_own(run):
    results = run("framing", biaslab.Agent(lambda messages: "A", name="mine"), n=1, repeats=1)
    assert [note for note in results.notes if "not sent" in note] == [
        "agent:mine: The study's sampling (max_tokens, temperature, top_p) was not sent, since an "
        "agent or a service chooses its own."
    ]


def test_each_call_gets_a_fresh_list_of_dicts(run):
    seen = []

    def spoiler(messages):
        seen.append(json.dumps(messages))
        messages[-1]["content"] = "spoilt"
        messages.clear()
        return "yes"

    run(study(), spoiler, repeats=3)
    assert len(seen) == 3
    [[message]] = [json.loads(text) for text in set(seen)]
    assert (set(message), message["role"]) == ({"role", "content"}, "user")


def test_as_many_blocking_calls_run_at_once_as_the_concurrency_says(run):
    all_there = threading.Barrier(24, timeout=60)
    running = []
    most = []

    def waits(messages):
        running.append(1)
        all_there.wait()
        most.append(len(running))
        all_there.wait()
        running.pop()
        return "yes"

    assert run(study(items=48), waits, repeats=1, concurrency=24, retries=0).complete
    assert max(most) == 24


def test_a_call_that_hangs_times_out_and_may_run_no_more_tools(run):
    release, ended = threading.Event(), threading.Event()
    paid = []
    pay = biaslab.tool(lambda: paid.append(1), name="pay")

    def hangs(messages):
        release.wait(60)
        try:
            pay()
        finally:
            ended.set()

    results = run(study(), hangs, repeats=1, timeout=0.05, retries=0)
    assert "no reply within the timeout" in str(results.notes)
    release.set()
    assert ended.wait(60)
    assert paid == []


CALL = {"id": "c", "type": "function", "function": {"name": "offer", "arguments": '{"amount": 5}'}}
PROPOSAL = {"role": "assistant", "content": None, "tool_calls": [CALL]}
COMPLETION = {"id": "1", "created": 0, "model": "m", "object": "chat.completion"}
COMPLETION["choices"] = [{"index": 0, "finish_reason": "tool_calls", "message": PROPOSAL}]
TOOL_USE = {"type": "tool_use", "id": "c", "name": "offer", "input": {"amount": 5}}


@pytest.mark.parametrize(
    "returned",
    [
        PROPOSAL,
        {"role": "assistant", "tool_calls": [CALL]},
        {"role": "assistant", "content": [TOOL_USE]},
        [PROPOSAL],
        {"messages": [PROPOSAL]},
        ChatCompletionMessage.model_validate(PROPOSAL),
        ChatCompletion.model_validate(COMPLETION),
        calling("offer", amount=5),
    ],
)
def test_a_returned_message_shows_its_tool_calls(returned):
    assert ask(lambda messages: returned) == ("", [("offer", {"amount": 5}, None, False)])


def test_arguments_that_are_no_json_are_kept_as_text():
    broken = CALL | {"function": {"name": "offer", "arguments": '{"amount": '}}
    reply = {"role": "assistant", "tool_calls": [broken]}
    assert ask(lambda messages: reply) == ("", [("offer", '{"amount": ', None, False)])


LOGGED = [
    Message(role="user", content="Go?"),
    Message(role="assistant", content="", tool_calls=[ToolCall(id="c", name="a", arguments="{}")]),
    Message(role="tool", content="ok", tool_call_id="c"),
]
ADDED = [PROPOSAL, {"role": "tool", "content": "ok", "tool_call_id": "c"}]
FINAL = {"role": "assistant", "content": "Go?"}


def appends(messages):
    messages += ADDED
    return "Go?"


@pytest.mark.parametrize(
    "agent",
    [
        lambda messages: [*ADDED, FINAL],
        lambda messages: [*messages, *ADDED, FINAL],
        lambda messages: [{"role": "system", "content": "Hi."}, *messages, *ADDED, FINAL],
        lambda messages: [{"role": "user", "content": "Reworded?"}, *messages[1:], *ADDED, FINAL],
        appends,
    ],
)
def test_new_calls_are_told_from_logged_ones_even_with_the_same_id_and_words(agent):
    assert ask(agent, messages=LOGGED) == ("Go?", [("offer", {"amount": 5}, "ok", False)])


def test_an_earlier_answer_never_passes_for_the_reply():
    talk = [("user", "Go?"), ("assistant", "yes"), ("user", "Go?")]
    conversation = [Message(role=role, content=text) for role, text in talk]
    with pytest.raises(biaslab.InputError, match="no reply that biaslab can find"):
        ask(lambda messages: messages, messages=conversation)


@pytest.mark.parametrize(
    "agent", [lambda messages: None, biaslab.Agent(sunk, output=lambda result: None)]
)
def test_none_fails_the_trial_and_is_not_stored(run, agent):
    results = run(study(), agent, repeats=1, retries=0)
    assert "it returned None, and no reply" in str(results.notes)
    assert results.calls == 0


@pytest.mark.parametrize("odd", [7, True, b"yes", {"x": 1}, [], iter("yes"), {"role": "user"}])
def test_an_odd_value_is_refused(odd):
    with pytest.raises(biaslab.InputError, match="no reply that biaslab can find"):
        ask(lambda messages: odd)


@pytest.mark.parametrize("kind", [ValueError, SystemExit])
def test_an_exception_fails_its_own_trial_with_its_place_and_no_secret(run, monkeypatch, kind):
    monkeypatch.setenv("SHOP_API_KEY", "from-the-environment")
    password = "from-the-code"

    def fails(messages):
        if "i1" in messages[-1]["content"]:
            raise kind(f"from-the-environment {password} http://me:word@shop/?key=abc failed")
        return "yes"

    results = run(study(items=2), fails, repeats=1, retries=0)
    cause = str(results.notes)
    hidden = "[hidden] [hidden] http://[hidden]@shop/?key=[hidden] failed"
    assert f"{kind.__name__}: {hidden} (test_agent_functions.py, line" in cause
    assert list(results.observations.item) == ["i0"]


def test_an_agents_own_timeout_is_not_taken_for_biaslabs(run):
    def fails(messages):
        raise TimeoutError("the database is slow")

    assert "TimeoutError: the database is slow" in str(run(study(), fails, retries=0).notes)


@pytest.mark.parametrize(
    ("agent", "cause"),
    [
        (biaslab.Agent(sunk, name=""), "name cannot be empty"),
        (biaslab.Agent(), "not NoneType"),
        (lambda: "yes", "takes one argument"),
        (Clerk, "factory="),
        (biaslab.Agent(sunk, factory=Clerk), "not both"),
        (biaslab.Agent(factory=sunk), "takes no argument"),
        (biaslab.Agent(factory=lambda: 1 / 0), "factory failed: ZeroDivisionError"),
        (biaslab.Agent(factory=lambda: None), "not NoneType"),
        (biaslab.Agent(sunk, approve=True), "`approve` is for a compiled LangGraph graph"),
    ],
)
def test_an_agent_that_cannot_be_called_is_refused_before_the_run(agent, cause):
    with pytest.raises(biaslab.InputError, match=cause):
        names.respondent(agent)


def desk_that_says(word, base=Runnable):
    class Base(base):
        def _word(self):
            return word

        def invoke(self, input, config=None):
            return self._word()

        __call__ = invoke

    class Desk(Base):
        pass

    return Desk


@pytest.mark.parametrize(
    "agent_for",
    [
        lambda word: desk_that_says(word)(),
        lambda word: desk_that_says(word, object)(),
        lambda word: biaslab.Agent(factory=desk_that_says(word, object)),
        lambda word: lambda messages, *, reply=word: reply,
    ],
)
def test_inherited_and_private_code_is_part_of_the_name(agent_for):
    yes, again, no = (names.respondent(agent_for(word)).name for word in ("yes", "yes", "no"))
    assert yes == again != no


def test_marking_a_tool_does_not_rename_the_agent():
    def agent_with(search):
        return lambda messages: search(messages)

    marked, plain = agent_with(biaslab.tool(sunk)), agent_with(sunk)
    assert names.respondent(marked).name == names.respondent(plain).name


SOURCE = """
import biaslab

async def clerk(messages):
    return "yes" if "paid" in messages[-1]["content"] else "no"

def other(messages):
    return "no"

named = biaslab.Agent(clerk, name="clerk-2")
"""


@pytest.mark.parametrize("variable", ["clerk", "named"])
def test_a_registered_agent_is_no_deviation_and_another_one_is(variable):
    Path("mine.py").write_text(SOURCE)
    model = f"agent:mine.py:{variable}"
    assert cli("register", TICKET, "-m", model).exit_code == 0
    assert cli("run", TICKET, "-m", model).exit_code == 0
    assert list(biaslab.report().effects.estimate) == [1]
    assert list(biaslab.report().deviations.deviation) == []

    cli("run", TICKET, "-m", "agent:mine.py:other")
    [deviation] = biaslab.report().deviations.itertuples()
    assert deviation.respondent.startswith("agent:other#")
    assert deviation.deviation == "This model was not registered."


def test_a_function_may_name_a_proxy_that_is_not_bound():
    def agent(messages):
        return "yes" if messages else flask_request.path

    assert ask(agent) == ("yes", [])


def test_a_reply_may_be_awaited_from_a_blocking_function():
    async def later():
        await asyncio.sleep(0)
        return AIMessage("yes")

    assert ask(lambda messages: later()) == ("yes", [])
