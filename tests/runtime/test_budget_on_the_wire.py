"""A budget is never passed, by what the provider itself bills."""

import pytest
from langchain_anthropic import ChatAnthropic

import biaslab
from tests.support.scripted import study
from tests.support.server import completion, error

PRICE = "3,15"


def billed(server):
    tokens_in = sum(request.input_tokens for request in server.accepted)
    tokens_out = sum(request.output_tokens for request in server.accepted)
    return (3 * tokens_in + 15 * tokens_out) / 1e6


def endless(server):
    server.answer = lambda conversation: "Answer: yes\n" + "and so on " * 10_000


@pytest.mark.parametrize(
    ("model", "options"),
    [
        ("openai", {}),
        ("anthropic", {}),
        ("anthropic:claude-haiku-4-5", {}),
        ("google_genai", {}),
        ("deepseek", {}),
        ("vllm", {"thinking": True}),
    ],
)
def test_a_model_that_never_stops_stays_within_the_budget(serve, run, model, options):
    server = serve(model, **options)
    run(study(items=1), server.name)  # so that no first trial stops the run below
    server.received.clear()
    endless(server)
    with pytest.raises(biaslab.StoppedError, match="budget of"):
        run(study(items=200), server.name, budget="0.5usd", price=PRICE)
    assert 0.3 < billed(server) <= 0.5


@pytest.mark.parametrize(("own_cap", "sent"), [({}, 512), ({"max_tokens": 3000}, 3000)])
def test_the_cap_of_a_users_object_is_the_one_reserved(serve, run, own_cap, sent):
    server = serve("anthropic:claude-haiku-4-5")
    own = ChatAnthropic(model=server.model, **own_cap)
    run(study(items=1), own)
    server.received.clear()
    endless(server)
    with pytest.raises(biaslab.StoppedError, match="budget of"):
        run(study(items=200), own, budget="0.1usd", price=PRICE)
    assert {request.body["max_tokens"] for request in server.accepted} == {sent}
    assert 0.05 < billed(server) <= 0.1


def test_tries_that_are_billed_and_give_no_reply_count(serve, run):
    server = serve("deepseek")
    server.interrupt = lambda body: server.insufficient_system_resource()
    with pytest.raises(biaslab.StoppedError, match="budget of 3 calls"):
        run(study(items=10), server.name, budget="3calls")
    assert len(server.accepted) == 3


def test_a_budget_below_one_call_says_so(serve, run):
    server = serve("openai")
    with pytest.raises(biaslab.StoppedError, match=r"could cost \$0\.13.* cap of 8,704 tokens"):
        run(study(), server.name, budget="0.1usd", price=PRICE)
    assert not server.received


def test_a_cap_that_is_too_large_is_lowered_and_never_dropped(server, run):
    too_large = error(400, "`max_tokens` must be less than or equal to `4096`")
    server.script = lambda body: too_large if body["max_tokens"] > 4096 else "yes"
    results = run(study(items=3, sampling={"reasoning_effort": "medium"}), server.model)
    assert {sent["max_tokens"] for sent in results.turns.sent} == {512 + 2048}


def test_a_server_that_ignores_the_cap_stops_a_run_with_a_budget(server, run):
    server.script = lambda body: completion("yes", tokens=900)
    with pytest.raises(biaslab.StoppedError, match="no budget can be kept"):
        run(study(items=50), server.model, budget="100000tokens")
    assert len(server.bodies) == 1


def test_a_prompt_that_is_refused_uses_no_tokens(server, run):
    server.script = lambda body: error(400, code="content_filter")
    assert run(study(items=10), server.model, budget="1000tokens").complete
