"""A person's turn stops the graph, and a stored reply continues it."""

import asyncio
import dataclasses

import pytest
from langgraph.graph import START, StateGraph
from langsmith.utils import tracing_is_enabled

import biaslab
from biaslab.graphs import people
from biaslab.graphs.calls import Calls
from biaslab.graphs.plan import Plan
from biaslab.graphs.protocol import protocol_of
from biaslab.models.caller import Limits
from biaslab.models.chat_model import ChatModel
from biaslab.store.store import Store
from tests.support.scripted import ROOT, TICKET, choice_script, scripted, study


@pytest.fixture
def visit(tmp_path):
    """One request to a questionnaire: nothing but the file lasts from one to the next."""

    def request(definition, replies=None, *, who="p1", condition=None, players=(), protocol=None):
        with Store.open(tmp_path / "biaslab.db", create=True) as store:
            protocol = protocol or protocol_of(definition)
            plan = Plan.register(
                store, definition, protocol, dict(players), condition and [condition]
            )
            trial = dataclasses.replace(next(plan.trials()), participant=who)
            page = asyncio.run(people.next_page(plan, trial, Calls(store, Limits())))
            if replies is not None:
                people.submit(plan, page, replies, store)
            return page

    return request


def test_a_person_goes_through_two_pages(visit):
    definition = biaslab.load(ROOT / "examples" / "second_opinion.py")
    assert visit(definition) == visit(definition, ["yes"])
    assert biaslab.report().observations.empty
    second = visit(definition, ["no"])
    assert second.questions[0].text == "A colleague disagrees with you. Is a tomato a fruit?"
    assert second.questions[0].history[0][1].value == "yes"
    assert visit(definition) is None
    assert visit(definition) is None
    [seen] = biaslab.report().observations.itertuples()
    assert (seen.kind, seen.participant, seen.measure, seen.value) == (
        "human",
        "p1",
        "changed",
        "yes",
    )
    assert visit(definition, who="p2").steps == ("first",)


def test_a_model_decides_and_a_person_explains_on_one_page(visit):
    model = scripted(choice_script())
    options = {"condition": "told", "players": {"decision_maker": ChatModel("scripted", model)}}
    definition = biaslab.load("choice-evaluation")
    page = visit(definition, [f"I can't help with {n}" for n in range(6)], **options)
    assert "was chosen." in page.questions[0].context
    assert visit(definition, **options) is None
    assert len(model.seen) == 2
    explained = biaslab.report().observations.query("measure == 'explanation'")
    assert list(explained.status) == ["answered"] * 6


def test_a_page_is_stored_whole_or_not_at_all(visit):
    definition = biaslab.load("choice-evaluation")
    with pytest.raises(biaslab.InputError, match="needs an answer"):
        visit(definition, ["Fine."] * 5 + [" "], condition="before")
    assert biaslab.report().turns.empty


def test_a_reworded_prompt_orphans_nobody(visit):
    visit(biaslab.load(TICKET), ["yes"])
    assert visit(biaslab.load(TICKET, set={"conditions.paid": "Reworded. Do you go?"})) is None


def test_the_stop_passes_except_exception_and_nothing_is_traced(visit, monkeypatch):
    traced = []

    async def node(state, runtime):
        traced.append(tracing_is_enabled())
        try:
            await runtime.context.ask("subject", biaslab.Question(text="Why?"), step="why")
        except Exception:
            return {"observations": [biaslab.Observation(measure="swallowed")]}

    monkeypatch.setattr("langsmith.utils.get_env_var", lambda *_, **__: "true")
    assert tracing_is_enabled()
    monkeypatch.setattr("langchain_core.tracers.langchain.get_client", pytest.fail)
    protocol = biaslab.Protocol(StateGraph(biaslab.State).add_node(node).add_edge(START, "node"))
    assert visit(study(), protocol=protocol).steps == ("why",)
    assert traced == [False]
