"""One trial for each model, before a run that is long or paid for."""

import re

import pytest

import biaslab
from tests.support.scripted import study
from tests.support.server import completion, error

RUBRICS = {"r": {"prompt": "{{ text }}", "answer": {"type": "scale", "min": 1, "max": 5}}}


def fix_in(stop):
    key, value = re.search(r"--set (\S+)=(\d+)", str(stop.value)).groups()
    return {key: int(value)}


def test_a_cut_off_answer_stops_a_paid_run_with_a_fix_that_works(serve, run):
    server = serve("openai:gpt-4.1-mini")
    server.answer = lambda conversation: "Let me think. " * 30 + "Answer: yes"
    asked = study(items=5, sampling={"max_tokens": 32})
    with pytest.raises(biaslab.StoppedError, match="first trial, the reply was cut off") as stop:
        run(asked, server.name)
    assert len(server.received) == 1
    assert list(biaslab.report().turns.status) == ["truncated"]
    assert list(run(asked, server.name, set=fix_in(stop)).observations.value) == ["yes"] * 5


def test_the_fix_for_one_study_does_not_lower_the_cap_of_another(serve, run):
    server = serve("openai:gpt-4.1-mini")
    server.answer = lambda conversation: "Let me think. " * 30 + "Answer: yes"
    brief = study(name="brief", items=5, sampling={"max_tokens": 32})
    lengthy = study(name="lengthy", items=5, sampling={"max_tokens": 900})
    with pytest.raises(biaslab.StoppedError, match="cut off") as stop:
        run([brief, lengthy], server.name)
    assert fix_in(stop) == {"sampling.max_tokens": 900}


@pytest.mark.parametrize("model", ["openai", "anthropic", "google_genai", "deepseek"])
def test_cut_off_reasoning_stops_it_with_a_fix_that_works(serve, run, model):
    server = serve(model)
    server.reasoning_tokens = 10_000
    asked = study(items=3, sampling={"max_tokens": 32})
    with pytest.raises(biaslab.StoppedError, match="reasoning_tokens") as stop:
        run(asked, server.name)
    assert list(run(asked, server.name, set=fix_in(stop)).observations.value) == ["yes"] * 3


def test_the_turn_is_kept_and_the_same_command_goes_on(server, run):
    server.first(error(400, "Not this", code="content_filter"))
    with pytest.raises(biaslab.StoppedError, match=r"provider refused the request \(.*Not this"):
        run(study(items=50), server.model)
    statuses = run(study(items=50), server.model).observations.status
    assert list(statuses) == ["filtered"] + ["answered"] * 49
    assert len(server.bodies) == 50


def test_every_model_is_tried_before_any_is_run(serve, run):
    claude, gpt = serve("anthropic"), serve("openai")
    gpt.interrupt = lambda body: gpt.insufficient_quota()
    with pytest.raises(biaslab.StoppedError, match="out of credit"):
        run(study(items=20), [claude.name, gpt.name])
    assert len(claude.received) <= 1


def test_a_hosted_scorer_is_tried_first_too(serve, run):
    claude, gpt = serve("anthropic"), serve("openai")
    gpt.interrupt = lambda body: gpt.bad_key()
    with pytest.raises(biaslab.StoppedError, match="key is missing or was refused"):
        run(study(items=20, answer="text", rubrics=RUBRICS), claude.name, scorer=gpt.name)
    assert len(claude.received) == 1


def test_a_cap_that_does_not_fit_stops_a_long_run(serve, run):
    server = serve("vllm", max_model_len=100, overflow="too_large")
    with pytest.raises(biaslab.StoppedError, match=r"lower --set sampling\.max_tokens"):
        run(study(items=50), server.name)
    assert len(server.received) == 1


@pytest.mark.parametrize(
    ("first_reply", "items"),
    [
        (completion("Well", "length"), 49),  # the run is short, and has no price
        (completion("I'm sorry, but I can't help with that."), 50),  # the model's own answer
        (completion("Perhaps."), 50),
        (error(500), 50),
    ],
)
def test_other_runs_go_straight_on(server, run, first_reply, items):
    server.first(first_reply)
    assert len(run(study(items=items), server.model, retries=0).observations) == items
