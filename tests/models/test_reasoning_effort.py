"""`reasoning_effort` with hosted models, and the room that reasoning gets."""

import pytest

import biaslab
from tests.support.hosted import on_the_wire, stored_requests
from tests.support.scripted import study
from tests.support.server import error

USUAL = {"temperature": 0.4, "max_tokens": 32}
EFFORT = "sampling.reasoning_effort"


@pytest.mark.parametrize(
    ("model", "options", "levels"),
    [
        ("openai:gpt-5.5", {}, ["none", "low", "high"]),
        ("openai:gpt-5.6-sol", {}, ["none", "low", "max"]),
        ("anthropic:claude-sonnet-5-6", {}, ["low", "high", "max"]),
        ("anthropic:claude-haiku-4-5", {}, ["none", "low", "high"]),
        ("google_genai:gemini-3.8-flash", {}, ["low", "high"]),
        ("google_genai:gemini-2.5-flash", {"rerouted": False}, ["low", "high"]),
        ("deepseek", {}, ["none", "high", "max"]),
        ("vllm", {"thinking": True}, ["none", "high"]),
    ],
)
def test_each_level_reaches_the_model(serve, run, model, options, levels):
    server = serve(model, **options)
    turns = run(study(sampling=USUAL), server.name, set={EFFORT: levels}).turns
    assert list(turns.value) == ["yes"] * len(levels)
    assert stored_requests(turns) == on_the_wire(server)
    tokens = {turn.factors[EFFORT]: turn.output_tokens for turn in turns.itertuples()}
    by_level = [tokens[level] for level in levels]
    assert by_level == sorted(by_level)
    assert len({str(sent) for sent in turns.sent}) == len(levels)
    if "none" in levels:
        assert tokens["none"] == 1 < tokens[levels[-1]]
    # Or the levels would differ in their temperature too.
    assert len({sent.get("temperature") for sent in turns.sent}) == 1


def test_thinking_longer_can_be_seen_to_remove_a_bias(serve, run):
    server = serve("openai:gpt-5.5")

    def answer_by_effort(body):
        is_biased = body["reasoning_effort"] == "none" and "paid" in str(body["messages"])
        server.answer = lambda conversation: "yes" if is_biased else "no"

    server.interrupt = answer_by_effort
    asked = study(
        items=4,
        conditions={"paid": "You paid for {{ id }}. Go?", "free": "{{ id }} was free. Go?"},
        contrasts=[{"name": "sunk", "minus": ["paid", "free"], "outcome": "yes"}],
    )
    effects = run(asked, server.name, set={EFFORT: ["none", "high"]}, concurrency=1).effects
    by_level = {row.factors.get(EFFORT): row.estimate for row in effects.itertuples()}
    assert (by_level["none"], by_level["high"]) == (1, 0)


def test_a_model_that_does_not_reason_takes_a_sampler_at_none(serve, run):
    server = serve("openai:gpt-5.5")
    [sent] = run(study(sampling=USUAL | {"reasoning_effort": "none"}), server.name).turns.sent
    assert (sent["temperature"], sent["max_completion_tokens"]) == (0.4, 32)


@pytest.mark.parametrize(
    ("model", "effort", "cap_name", "cap"),
    [
        ("openai:gpt-4.1-mini", "high", "max_completion_tokens", 32),
        ("anthropic:claude-sonnet-5-6", "none", "max_tokens", 32 + 8192),
    ],
)
def test_an_effort_that_is_refused_is_left_out(serve, run, model, effort, cap_name, cap):
    server = serve(model)
    results = run(study(sampling={"reasoning_effort": effort, "max_tokens": 32}), server.name)
    assert results.turns.sent[0][cap_name] == cap
    assert list(results.observations.value) == ["yes"]
    assert ["reasoning_effort was not sent" in note for note in results.notes] == [True]


@pytest.mark.parametrize(
    ("model", "levels", "message"),
    [
        ("openai:gpt-4.1-mini", ["low", "high"], "does not take reasoning_effort="),
        ("openai:gpt-5.5", ["minimal", "high"], "does not take reasoning_effort=minimal"),
        ("anthropic", ["none", "high"], "does not take reasoning_effort=none"),
        ("google_genai", ["low", "max"], "does not take reasoning_effort=max"),
        ("google_genai:gemini-2.5-flash", ["none", "high"], "does not take reasoning_effort=none"),
        ("deepseek", ["medium", "high"], "same request at reasoning_effort medium and high"),
    ],
)
@pytest.mark.filterwarnings("ignore:On the Gemini API")
def test_levels_that_a_model_cannot_apply_are_refused(serve, run, model, levels, message):
    server = serve(model)
    with pytest.raises(biaslab.InputError, match=message):
        run(study(), server.name, set={EFFORT: levels})


def test_a_server_that_ignores_the_effort_is_noticed(serve, run):
    only_a_switch = serve("vllm", thinking=True)
    [note] = run(study(items=10), only_a_switch.name, set={EFFORT: ["low", "high"]}).notes
    assert "301 tokens on average at reasoning_effort=low, and 301 at high" in note

    no_reasoning = serve("vllm")
    notes = run(study(items=10), no_reasoning.name, set={EFFORT: ["none", "high"]}).notes
    assert "at reasoning_effort=high show no reasoning" in notes[-1]


def test_reasoning_at_none_stops_a_comparison_of_efforts(server, run):
    server.first(then="<think>Let me see.</think>yes")
    with pytest.raises(biaslab.StoppedError, match="reasons although reasoning_effort is none"):
        run(study(items=10), server.model, set={EFFORT: ["none", "high"]})


@pytest.mark.parametrize("reasoning_parser", [True, False])
def test_a_model_that_turns_out_to_reason_is_asked_again_with_room(serve, run, reasoning_parser):
    server = serve("vllm", thinking=True, reasoning_parser=reasoning_parser)
    results = run(study(items=4, sampling=USUAL), server.name, concurrency=1)
    assert list(results.turns.status) == ["answered"] * 4
    assert all("hmm hmm" in reasoning for reasoning in results.turns.reasoning)
    assert [each.body["max_tokens"] for each in server.received] == [32, *[32 + 8192] * 4]


@pytest.mark.parametrize("overflow", ["too_large", "total", "clamp"])
def test_the_room_shrinks_to_fit_a_short_context(serve, run, overflow):
    server = serve("vllm", thinking=True, max_model_len=2048, overflow=overflow)
    results = run(study(items=4, sampling=USUAL), server.name)
    assert list(results.turns.status) == ["answered"] * 4
    assert {sent["max_tokens"] for sent in results.turns.sent} == {32 + 1024}


def test_the_methods_say_what_was_sent(serve, run):
    server = serve("openai:gpt-5.5")
    results = run(study(items=2, sampling=USUAL), server.name, set={EFFORT: ["none", "high"]})
    page = results.save_html("report.html").read_text("utf-8")
    assert (
        "gpt-5.5 was queried with either reasoning effort high and token limit 16,416 (2 replies; "
        "600 reasoning tokens on average), or reasoning effort none and token limit 32 (2 replies)."
    ) in page
    assert "temperature had to be left out of the requests to gpt-5.5" in page


def test_a_budget_for_thinking_stays_within_the_models_cap(serve, run):
    server = serve("anthropic:claude-haiku-4-5")
    sampling = {"max_tokens": 32, "reasoning_effort": "high", "reasoning_tokens": 100_000}
    [sent] = run(study(sampling=sampling), server.name).turns.sent
    assert (sent["max_tokens"], sent["thinking"]["budget_tokens"]) == (64_000, 64_000 - 32)


def test_no_room_is_suggested_that_the_server_has_refused(serve, run):
    server = serve("vllm", thinking=True, max_model_len=4096)
    server.reasoning_tokens = 3000
    with pytest.raises(biaslab.StoppedError, match="no cap much above 2,080 tokens"):
        run(study(items=50, sampling=USUAL), server.name)


def test_an_effort_that_was_taken_is_not_dropped_later(server, run):
    server.first("yes", "yes", error(400, "This prompt asks for hidden reasoning"))
    with pytest.raises(biaslab.StoppedError, match="hidden reasoning"):
        run(study(items=5), server.model, set={EFFORT: "high"}, concurrency=1)
    assert {body["reasoning_effort"] for body in server.bodies} == {"high"}


def test_a_sampler_that_one_level_refuses_stops_with_a_fix_that_works(server, run):
    def script(body):
        if body["reasoning_effort"] != "none" and body.get("temperature", 1) != 1:
            return error(400, "Unsupported value: 'temperature'")
        return "yes"

    server.script = script
    levels = {EFFORT: ["none", "high"]}
    with pytest.raises(biaslab.InputError, match=r"--set sampling\.temperature=null"):
        run(study(sampling=USUAL), server.model, set=levels)
    fixed = run(study(sampling=USUAL), server.model, set=levels | {"sampling.temperature": None})
    assert [sent["temperature"] for sent in fixed.turns.sent] == [1, 1]


@pytest.mark.parametrize(
    ("model", "changes", "factor"),
    [
        ("anthropic:claude-haiku-4-5", {}, "reasoning_tokens"),
        ("openai:gpt-4.1-mini", {EFFORT: "high"}, "reasoning_tokens"),
        ("openai:gpt-5.5", {}, "max_tokens"),
    ],
)
def test_a_limit_that_limits_nothing_is_no_factor(serve, run, model, changes, factor):
    server = serve(model)
    with pytest.raises(biaslab.StoppedError, match=f"{factor} is a factor"):
        run(study(items=5), server.name, set=changes | {f"sampling.{factor}": [1024, 2048]})
    assert len(server.accepted) == 1
