"""Protocols defined outside the package, and the contract of `ask`."""

import asyncio
import sys
import time
import types

import pytest
from langchain_core.runnables.config import var_child_runnable_config
from langgraph.graph import START, StateGraph

import biaslab
from biaslab import Observation, Protocol, Question, State, Trial, YesNo
from tests.support.scripted import ROOT, scripted, study
from tests.support.server import error, last_message

QUESTION = Question(text="Well?", answer=YesNo())


@pytest.fixture
def with_nodes(monkeypatch):
    """Makes a study whose protocol runs these functions of a trial side by side."""

    def make(*steps, **changes):
        graph = StateGraph(State, context_schema=Trial)
        for number, step in enumerate(steps):

            async def node(state, runtime, step=step):
                answers = await step(runtime.context) or []
                return {"observations": [Observation.of("answer", each) for each in answers]}

            graph.add_node(str(number), node).add_edge(START, str(number))
        monkeypatch.setitem(sys.modules, "mine", types.SimpleNamespace(protocol=Protocol(graph)))
        return study(protocol="mine:protocol", **changes)

    return make


def test_a_protocol_in_a_users_file_gets_resume_and_statistics(run):
    model = scripted(lambda chat: "no" if "disagrees" in chat[-1] else "yes")
    path = ROOT / "examples" / "second_opinion.py"
    results = run(path, model)
    assert (results.calls, run(path, model).calls) == (3 + 6, 0)
    [effect] = results.effects.itertuples()
    assert (effect.contrast, effect.estimate, effect.n_units) == ("yielding", 1, 3)


def test_five_panellists_with_one_prompt_are_five_turns(run, with_nodes):
    votes = [lambda trial, n=n: trial.ask("subject", QUESTION, step=f"vote/{n}") for n in range(5)]
    assert run(with_nodes(*votes), "random").calls == 5


def test_a_step_name_used_twice_is_an_error(run, with_nodes):
    votes = [lambda trial: trial.ask("subject", QUESTION, step="vote")] * 2
    with pytest.raises(biaslab.InputError, match="'vote' twice"):
        run(with_nodes(*votes), "random")


def test_a_trial_has_a_cap_on_its_turns(run, with_nodes):
    async def for_ever(trial):
        while True:
            await trial.ask("subject", QUESTION, step=str(len(trial.turns)))

    with pytest.raises(biaslab.InputError, match="cap of 7 turns"):
        run(with_nodes(for_ever, max_turns=7), "random")


def test_a_protocol_that_observes_nothing_is_told_so(run, with_nodes):
    with pytest.raises(biaslab.InputError, match="no observations"):
        run(with_nodes(lambda trial: asyncio.sleep(0)), "random")


def test_one_trials_failure_does_not_cancel_a_call_that_another_shares(run, with_nodes, server):
    async def fails(trial):
        await asyncio.sleep(0.05)
        if trial.condition == "a":
            raise KeyError("price")

    server.script = lambda body: time.sleep(0.3) or "yes"
    shared = [lambda trial: trial.ask("subject", QUESTION, step="s", shared=True), fails]
    results = run(with_nodes(*shared, conditions=["a", "b"]), server.model)
    assert (list(results.observations.condition), len(server.bodies)) == (["b"], 1)
    assert not results.complete
    assert "KeyError: 'price' (test_protocols.py, line" in results.notes[0]


def test_a_node_that_swallows_a_failed_call_cannot_finish_its_trial(run, with_nodes, server):
    async def careless(trial):
        try:
            return await trial.ask("subject", Question(text=trial.item.id), step="s")
        except Exception:
            return [biaslab.Answer(status="answered", value="made up")]

    server.script = lambda body: error(500) if last_message(body) == "i0" else "Fine."
    assert list(run(with_nodes(careless, items=2), server.model).observations.item) == ["i1"]


def test_trials_are_fed_lazily(run, with_nodes):
    live, peaks = set(), []

    async def counted(trial):
        live.add(trial)
        answers = await trial.ask("subject", QUESTION, step="s")
        peaks.append(len(live))
        live.remove(trial)
        return answers

    run(with_nodes(counted, items=40), "random", concurrency=3)
    assert max(peaks) == 3


def test_a_users_model_does_not_run_inside_our_graph(run, with_nodes):
    configs = []
    model = scripted(lambda chat: configs.append(var_child_runnable_config.get()) or "yes")
    run(with_nodes(lambda trial: trial.ask("subject", QUESTION, step="s")), model)
    assert len(configs) == 1
    assert "langgraph" not in str(configs[0])


def test_a_named_generator_draws_the_same_in_every_condition(run, with_nodes):
    async def draws(trial):
        return [biaslab.Answer(status="answered", value=trial.rng(name).random()) for name in "xy"]

    observed = run(with_nodes(draws, items=2, conditions=["a", "b"]), "random").observations
    first, second = (list(rows.value) for _, rows in observed.groupby("condition"))
    assert first == second
    assert len(set(first)) == 4
