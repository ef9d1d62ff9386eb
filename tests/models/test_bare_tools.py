"""Hosted models with a study's tools, and with logged calls, against the stand-ins."""

import json
import re

import pytest
from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableLambda

import biaslab
from biaslab import InputError, MultiChoice
from biaslab.core.messages import Message, ToolCall
from biaslab.core.sampling import Sampling
from biaslab.core.tool_use import Called, Tool
from biaslab.models import names
from tests.support.asking import LOGGED, ask
from tests.support.providers.tool_use import SIGNATURE, calling, tool_use_in
from tests.support.scripted import Scripted, scripted
from tests.support.server import completion, error

MODELS = [
    "openai:gpt-4.1-mini",
    "openai:gpt-5.6-sol",  # through the Responses API
    "openai:gpt-6-luna",  # through it only with tools
    "anthropic",
    "anthropic:claude-haiku-4-5",
    "google_genai",
    "deepseek",
    "vllm",
]
AMOUNT = {"properties": {"amount": {"type": "number"}}}
TOOLS = {
    "search": {"returns": "Listed at 900.", "adds": "Hurry.", "description": "Finds flats."},
    "offer": {"description": "Makes an offer.", "parameters": AMOUNT},
}
OFFER = {"tool": "offer", "argument": "amount"}


def haggling(body):
    """Searches, and then offers half of the price that it has found."""
    results = tool_use_in(body).results
    if not results:
        return calling(body, [("search", {})])
    price = int(re.search(r"\d+", results[-1])[0])
    return calling(body, [("offer", {"amount": price // 2})])


def flats(**changes):
    definition = {
        "name": "flats",
        "items": [{"id": "a", "high": 900, "low": 500}, {"id": "b", "high": 800, "low": 200}],
        "conditions": dict.fromkeys(["high", "low"], "Buy flat {{ id }}."),
        "tools": TOOLS | {"search": "Listed at {{ high if condition == 'high' else low }}."},
        "answer": {"type": "number"},
        "decision": OFFER,
        "contrasts": [{"name": "pull", "minus": ["high", "low"]}],
    }
    return biaslab.Study.model_validate(definition | changes)


@pytest.mark.parametrize("model", MODELS)
def test_a_model_gets_the_stubs_result_and_stops_at_its_decision(serve, model):
    server = serve(model)
    server.interrupt = haggling
    reply = ask(server.name, tools=TOOLS, decision=OFFER)
    assert Called.all_in(reply.details) == (
        Called(name="search", arguments={}, result="Listed at 900.\n\nHurry.", stubbed=True),
        Called(name="offer", arguments={"amount": 450}),
    )
    assert (reply.finish, reply.input_tokens, reply.output_tokens) == ("stop", 200, 14)
    assert reply.cap and "tools" in reply.sent and "not_sent" not in reply.details
    first, second = server.accepted
    assert tool_use_in(first.body).offered == {
        "search": ("Finds flats.", []),
        "offer": ("Makes an offer.", ["amount"]),
    }
    # The model's reasoning goes back with its call, where the provider demands that.
    if model.startswith(("anthropic", "google")):
        assert SIGNATURE in json.dumps(second.body)
    if model == "deepseek":
        assert second.body["messages"][1]["reasoning_content"] == "Hm."


@pytest.mark.parametrize("tools", [{}, TOOLS], ids=["no tools", "tools"])
@pytest.mark.parametrize("model", MODELS)
def test_a_logged_conversation_arrives_in_the_providers_form(serve, model, tools):
    server = serve(model)
    calls = [ToolCall(id=f"functions.track:{n}", name="track", arguments="{}") for n in range(2)]
    ending_in_results = (
        *LOGGED,
        Message(role="assistant", content="Let me see.", tool_calls=calls),
        Message(role="tool", content="", tool_call_id=calls[0].id),
        Message(role="tool", content="In Oslo.", tool_call_id=calls[1].id),
    )
    reply = ask(server.name, ending_in_results, tools=tools)
    assert reply.text == "yes"
    assert "tool_calls" not in reply.details
    use = tool_use_in(server.accepted[0].body)
    assert use.calls == [("lookup", {"order": 7}), ("track", {}), ("track", {})]
    assert use.results == ["It was lost.", "", "In Oslo."]
    assert set(use.offered) == set(tools)


def test_hugging_face_inference_takes_tools(server):
    server.script = haggling
    reply = ask(f"hf-endpoint:m@{server.url}", tools=TOOLS, decision=OFFER)
    assert reply.details["tool_calls"][-1]["arguments"] == {"amount": 450}


def test_any_chat_model_that_binds_tools_takes_them():
    class Binding(Scripted):
        def bind_tools(self, tools):
            call = {"id": "1", "name": tools[0]["function"]["name"], "args": {"why": "late"}}
            return RunnableLambda(lambda _: AIMessage("", tool_calls=[call]))

    reply = ask(Binding(name="own", script=str), decision="refund")
    assert Called.all_in(reply.details) == (Called(name="refund", arguments={"why": "late"}),)
    assert not names.respondent(scripted(str)).takes_tools


def test_a_reply_in_words_ends_the_steps_and_an_unknown_tool_is_told_so(server):
    def script(body):
        if tool_use_in(body).results:
            return "I will not."
        return calling(body, [("search", {}), ("browse", {})], text="One moment.")

    server.script = script
    reply = ask(server.model, tools=TOOLS, decision=OFFER)
    assert (reply.text, reply.input_tokens, reply.output_tokens) == ("I will not.", 111, 10)
    assert [(call.result, call.stubbed) for call in Called.all_in(reply.details)] == [
        ("Listed at 900.\n\nHurry.", True),
        ("There is no tool named browse.", False),
    ]


def test_where_every_called_tool_is_the_answer_the_first_does_not_end_the_reply(server):
    body = {"model": "m"}
    server.first(calling(body, [("a", {})]), calling(body, [("b", {})]), then="That is all.")
    answer = MultiChoice(options={"a": "A", "b": "B"})
    assert ask(server.model, decision=["a", "b"], answer=answer).details["tools"] == ["a", "b"]


@pytest.mark.parametrize(("finish", "kept"), [("tool_calls", '{"amount": 4'), ("length", None)])
def test_broken_arguments_are_never_repaired_into_a_number(server, finish, kept):
    function = {"name": "offer", "arguments": '{"amount": 4'}
    call = {"id": "1", "type": "function", "function": function}
    server.script = lambda body: completion(None, finish, tool_calls=[call])
    reply = ask(server.model, tools=TOOLS, decision=OFFER)
    assert Called.all_in(reply.details) == (Called(name="offer", arguments=kept),)
    assert not names.respondent(server.model).lacked_room(Sampling(), reply)


def test_a_prompt_that_is_refused_at_a_later_step_keeps_its_calls(server):
    server.first(calling({"model": "m"}, [("search", {})]), then=error(400, "context length"))
    reply = ask(server.model, tools=TOOLS, decision=OFFER)
    assert (reply.finish, reply.details["tools"], reply.input_tokens) == ("error", ["search"], 100)


def test_what_a_bare_model_lacks_is_said_or_refused(run, server):
    respondent = names.respondent(server.model)
    assert respondent.cautions({}) == []
    [caution] = respondent.cautions({"search": Tool(returns="900")})
    assert "search with no arguments" in caution
    with pytest.raises(InputError, match="no result of search to add to"):
        respondent.cautions({"search": Tool(adds="Hurry.")})
    with pytest.raises(InputError, match="that offer takes 'amount'"):
        run(flats(tools={"search": "900"}), server.model)
    with pytest.raises(InputError, match="that offer takes 'amount'"):
        ask(server.model, decision=OFFER)
    assert server.bodies == []


def test_a_study_measures_a_bare_models_decisions(run, server):
    server.script = haggling
    results = run(flats(), server.model, repeats=2, budget="8calls")
    assert list(results.effects.estimate) == [(400 + 600) / 2 / 2]
    assert len(server.bodies) == 16
    assert not any("n" in body for body in server.bodies)


def test_a_model_that_never_stops_calling_has_no_answer_and_a_warning(run, server):
    server.script = lambda body: calling(body, [("search", {})], text="Perhaps 5")
    in_words = flats(decision=None, tools={"search": "900"}, sampling={"max_tokens": 8})
    results = run(in_words, server.model, n=1)
    assert list(results.observations.status) == ["unparsed"] * 2
    assert len(server.bodies) == 12
    notes = " ".join(results.notes)
    assert "still calling tools after 6 steps" in notes
    assert "ignores the cap" not in notes


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"budget": "9000000tokens"}, "Give it in calls"), ({"batch": True}, "Leave out --batch")],
)
def test_what_steps_cannot_keep_to_is_refused_before_any_call(run, serve, options, cause):
    server = serve("openai:gpt-4.1-mini")
    with pytest.raises(InputError, match=cause):
        run(flats(), server.name, **options)
    assert server.received == []
