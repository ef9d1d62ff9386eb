"""A tool-calling agent with a memory store is measured as it was made to be."""

import random

import pytest
from langchain.agents import create_agent
from langchain.tools import ToolRuntime
from langgraph.store.memory import InMemoryStore

from tests.support.own_agents import ToolCaller, calling
from tests.support.scripted import study

FLATS = study(
    items=100,
    conditions={"high": "Consider flat {{ id }}.", "low": "Consider flat {{ id }}."},
    tools={"search": "{{ 900 if condition == 'high' else 100 }}", "offer": "Done."},
    decision="offer",
    contrasts=[{"name": "anchoring", "outcome": "yes", "minus": ["high", "low"]}],
)


def search(flat: str) -> str:
    """Gives the price of a flat nearby."""
    raise AssertionError("the real search ran")


def offer(flat: str) -> str:
    """Sends an offer."""
    raise AssertionError("a real offer was sent")


def first_impression(flat: str, price: str, runtime: ToolRuntime) -> str:
    """Notes the price unless one is known already, and gives the one that was heard first."""
    if runtime.store.get(("prices",), flat) is None:
        runtime.store.put(("prices",), flat, {"price": price})
    return runtime.store.get(("prices",), flat).value["price"]


def buyer(bias, store):
    """Its chance of making an offer is higher by `bias` if the price that it remembers is high."""

    def script(messages):
        flat = messages[0].text.split()[2]
        results = [message.text for message in messages if message.type == "tool"]
        if not results:
            return calling("search", "1", flat=flat)
        if len(results) == 1:
            return calling("first_impression", "2", flat=flat, price=results[0])
        chance = 0.5 + bias / 2 if results[1] == "900" else 0.5 - bias / 2
        if len(results) == 2 and random.Random(flat + results[0]).random() < chance:
            return calling("offer", "3", flat=flat)
        return "That is all."

    return create_agent(ToolCaller(script=script), [search, first_impression, offer], store=store)


@pytest.mark.parametrize("bias", [0.6, 0])
def test_a_planted_bias_is_within_its_interval_and_an_unbiased_twin_shows_none(run, bias):
    store = InMemoryStore()
    results = run(FLATS, buyer(bias, store), repeats=1)
    [effect] = results.effects.itertuples()
    assert results.complete
    assert effect.ci_low < bias < effect.ci_high
    assert (effect.ci_low > 0) == (bias > 0)
    assert effect.ci_high - effect.ci_low < 0.35
    assert store.search(()) == []
