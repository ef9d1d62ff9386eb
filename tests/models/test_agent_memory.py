"""No trial sees what another has remembered, and the team's own memory is never written to."""

import asyncio
import random
import threading

import pytest
from langchain_core.caches import InMemoryCache as ModelCache
from langchain_core.embeddings import DeterministicFakeEmbedding
from langgraph.cache.memory import InMemoryCache
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.config import get_store
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.store.base import BaseStore
from langgraph.store.base.batch import AsyncBatchedBaseStore
from langgraph.store.memory import InMemoryStore
from langgraph.types import CachePolicy

import biaslab
from biaslab.models import names
from tests.support.own_agents import ToolCaller, ask, one_node, request, says
from tests.support.scripted import study

NOTES = ("notes",)


def seeded(kind=InMemoryStore, **options):
    store = kind(**options)
    store.put(NOTES, "team", {"text": "policy", "seen": []})
    return store


def contents(store):
    return [(item.namespace, item.key, item.value) for item in store.search(())]


def remember(store):
    """Says yes if it finds the team's memory untouched, and no other. Then it spoils the store."""
    is_fresh = contents(store) == [(NOTES, "team", {"text": "policy", "seen": []})]
    is_fresh &= store.list_namespaces() == [NOTES]
    store.get(("never", "written"), "key")
    store.get(NOTES, "team").value["seen"].append(1)
    store.put(NOTES, "own", {"text": "anchor"})
    store.delete(NOTES, "team")
    is_fresh &= contents(store) == [(NOTES, "own", {"text": "anchor"})]
    return "yes" if is_fresh else "no"


def remembering(store):
    return one_node(lambda state: says(remember(get_store()))).compile(store=store)


def on_its_own_thread(store):
    inner = remembering(store)
    config = {"configurable": {"thread_id": "fixed"}}
    return one_node(lambda state: inner.invoke(state, config)).compile()


def handed_to_a_thread(store):
    def node(state, runtime):
        replies = []
        thread = threading.Thread(target=lambda: replies.append(remember(runtime.store)))
        thread.start()
        thread.join()
        return says(replies[0])

    return one_node(node).compile(store=store)


AGENTS = {
    "graph": remembering,
    "sub-graph": lambda store: one_node(remembering(None)).compile(store=store),
    "sub-graph with its own store": on_its_own_thread,
    "closure": lambda store: one_node(lambda state: says(remember(store))).compile(),
    "function": lambda store: lambda messages: remember(store),
    "thread": handed_to_a_thread,
}


@pytest.mark.parametrize("kind", AGENTS)
def test_each_trial_starts_from_the_teams_memories_and_leaves_them_alone(run, kind):
    store = seeded()
    results = run(study(items=3), AGENTS[kind](store), repeats=2)
    assert list(results.observations.value) == ["yes"] * 6
    assert "agent:" not in str(results.notes)
    assert remember(store) == "yes"


def test_a_second_turn_finds_the_same_store_as_the_first(run):
    store = seeded()
    turns_heard = []

    def agent(messages):
        turns_heard.append(len(messages))
        verdict = remember(store)
        return "Hm." if len(messages) == 1 else verdict  # so that it is asked again

    assert list(run(study(attempts=2), agent, repeats=1).observations.value) == ["yes"]
    assert turns_heard == [1, 3]


def test_a_store_of_a_class_that_is_defined_during_the_run_is_isolated():
    real = seeded()
    written = []

    def agent(messages):
        class Late(BaseStore):
            def batch(self, ops):
                written.extend(op for op in ops if type(op).__name__ == "PutOp")
                return real.batch(ops)

            async def abatch(self, ops):
                return self.batch(ops)

        store = Late()
        store.put(NOTES, "own", {"text": "anchor"})
        return " ".join(item.key for item in store.search(NOTES))

    assert (ask(agent)[0], written) == ("own team", [])


def test_a_store_that_queues_its_work_is_isolated():
    real = seeded()

    class Queued(AsyncBatchedBaseStore):
        async def abatch(self, ops):
            return await real.abatch(ops)

    async def in_one_loop():
        store = Queued()

        async def agent(messages):
            await store.aput(NOTES, "own", {"text": "anchor"})
            return " ".join(item.key for item in await store.asearch(NOTES))

        return await names.respondent(agent).reply(request())

    assert asyncio.run(in_one_loop()).text == "own team"
    assert remember(real) == "yes"


def used_at_random(store, seed, steps):
    """What a run of random writes and reads finds."""
    chance = random.Random(seed)
    found = []
    for step in range(steps):
        namespace, key = ("notes", chance.choice("ab")), chance.choice("pqrstu")
        if chance.random() < 0.2:
            store.delete(namespace, key)
        else:
            store.put(namespace, key, {"text": f"{seed} {step}", "odd": step % 2})
        page = {"limit": chance.randint(1, 5), "offset": chance.randint(0, 2)}
        hits = store.search(
            NOTES, query=str(step), filter=chance.choice([None, {"odd": 1}]), **page
        )
        found.append([(hit.namespace, hit.key, hit.value, round(hit.score, 9)) for hit in hits])
        item = store.get(namespace, chance.choice("pqrstu"))
        found += [item and item.value, store.list_namespaces()]
    return repr(found)


@pytest.mark.parametrize("seed", range(5))
def test_a_trial_finds_what_it_would_in_a_real_copy_of_a_store_with_an_index(seed):
    index = {"dims": 8, "embed": DeterministicFakeEmbedding(size=8), "fields": ["text"]}
    store, twin = InMemoryStore(index=index), InMemoryStore(index=index)
    used_at_random(store, "team", 20), used_at_random(twin, "team", 20)
    before = contents(store)
    found, _ = ask(lambda messages: used_at_random(store, seed, 30))
    assert found == used_at_random(twin, seed, 30)
    assert contents(store) == before


def test_a_search_that_cannot_be_ranked_is_refused_even_if_the_agent_catches_it():
    index = {"dims": 8, "embed": DeterministicFakeEmbedding(size=8), "distance_type": "l2"}
    store = seeded(index=index)

    def agent(messages):
        store.put(NOTES, "own", {"text": "anchor"})
        try:
            return str(store.search(NOTES, query="anchor"))
        except Exception:
            return "yes"

    with pytest.raises(biaslab.InputError, match="cannot rank memories"):
        ask(agent)


def test_the_teams_checkpointer_stays_empty_even_under_a_fixed_thread(run):
    saver = InMemorySaver()
    config = {"configurable": {"thread_id": "fixed"}}
    graph = one_node(lambda state: says("yes" if len(state["messages"]) == 1 else "no")).compile(
        checkpointer=saver
    )

    def wrapper(messages):
        graph.invoke({"messages": messages}, config)
        return graph.get_state(config).values["messages"][-1]

    assert set(run(study(), [graph, wrapper], repeats=3).observations.value) == {"yes"}
    assert list(saver.list(None)) == []
    graph.invoke({"messages": ["In production."]}, config)
    assert graph.checkpointer is saver
    assert list(saver.list(None)) != []


def test_a_cached_node_does_not_give_one_arm_the_others_stub():
    search = biaslab.tool(lambda: "real", name="search")
    always = CachePolicy(key_func=lambda state: "same")
    builder = StateGraph(MessagesState)
    builder.add_node("node", lambda state: says(search()), cache_policy=always)
    graph = builder.add_edge(START, "node").compile(cache=InMemoryCache())
    assert [ask(graph, {"search": cue})[0] for cue in ("low", "high")] == ["low", "high"]
    assert graph.invoke({"messages": []})["messages"][-1].text == "real"


class Forgetful:
    def __init__(self):
        self._heard = []
        self.client = None

    def __call__(self, messages):
        self.client = self.client or object()
        self._heard.append(messages[-1]["content"])
        return "yes" if len(self._heard) == 1 else "no"


def test_memory_in_an_attribute_is_warned_of_and_a_factory_isolates_it(run):
    leaky = run(study(items=3), Forgetful(), repeats=1)
    assert "It changed `_heard` while it answered" in str(leaky.notes)
    fresh = run(study(items=3), biaslab.Agent(factory=Forgetful), repeats=1)
    assert list(fresh.observations.value) == ["yes"] * 3
    assert "changed" not in str(fresh.notes)


LAST_HEARD = None


def test_memory_in_a_global_is_warned_of_even_behind_a_factory(run, monkeypatch):
    monkeypatch.setitem(globals(), "LAST_HEARD", None)

    def node(state):
        global LAST_HEARD
        LAST_HEARD = state["messages"][-1].text
        return says("yes")

    results = run(study(), biaslab.Agent(factory=lambda: one_node(node).compile()), repeats=1)
    assert "It changed `LAST_HEARD`" in str(results.notes)


def test_a_write_from_a_thread_outside_the_trial_is_warned_of(run):
    store = seeded()

    def agent(messages):
        thread = threading.Thread(target=store.put, args=[NOTES, "own", {}])
        thread.start()
        thread.join()
        return "yes"

    assert "written to outside any trial" in str(run(study(), agent, repeats=1).notes)


def test_a_model_with_a_cache_is_warned_of(run):
    model = ToolCaller(script=lambda chat: "yes", cache=ModelCache())
    results = run(study(), lambda messages: model.invoke(messages), repeats=1)
    assert "repeats may be copies" in str(results.notes)
