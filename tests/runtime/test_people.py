"""A person's turn stops the graph, and a stored reply continues it."""

import asyncio
import dataclasses

import pytest
from langgraph.graph import START, StateGraph
from langsmith.utils import tracing_is_enabled

import biaslab
from biaslab.core.participants import Link
from biaslab.graphs.finding import protocol_of
from biaslab.models.caller import Limits
from biaslab.models.chat_model import ChatModel
from biaslab.runtime import people
from biaslab.runtime.calls import Calls
from biaslab.runtime.pausing import Play
from biaslab.runtime.plan import Plan
from biaslab.store.people import People, host_study
from biaslab.store.store import Store
from biaslab.store.turns import add_turns
from tests.support.scripted import ROOT, TICKET, choice_script, scripted, study

YES, NO = (biaslab.Answer(status="answered", value=word, text=word) for word in ("yes", "no"))


async def next_page(plan, trial, calls):
    """From a replay, as after a restart."""
    play = Play(plan, trial, calls)
    try:
        return await play.next_page(calls)
    finally:
        play.drop()


@pytest.fixture
def visit(tmp_path):
    """One request to a questionnaire: nothing but the file lasts from one to the next."""

    def request(definition, answers=None, *, who="p1", condition=None, players=(), protocol=None):
        with Store.open(tmp_path / "biaslab.db", create=True) as store:
            protocol = protocol or protocol_of(definition)
            plan = Plan.register(
                store, definition, protocol, dict(players), condition and [condition]
            )
            hosted = host_study(store, definition, plan.cast.version, "", "", "")
            People(store, hosted.id).admit(who, Link(), "", target=None, idle_seconds=1)
            trial = dataclasses.replace(next(plan.trials()), participant=who)
            page = asyncio.run(next_page(plan, trial, Calls(store, Limits())))
            if answers is not None:
                add_turns(store, [(trial, turn) for turn in people.turns(page, answers)])
            return page

    return request


def test_a_person_goes_through_two_pages(visit):
    definition = biaslab.load(ROOT / "examples" / "second_opinion.py")
    assert visit(definition) == visit(definition, [YES])
    assert biaslab.report().observations.empty
    second = visit(definition, [NO])
    assert second.questions[0].text == "A colleague disagrees with you. Is a tomato a fruit?"
    assert second.questions[0].history[0][1].value == "yes"
    assert visit(definition) is None
    assert visit(definition) is None
    [seen] = biaslab.report().observations[["kind", "participant", "measure", "value"]].values
    assert list(seen) == ["human", "p1", "changed", "yes"]
    assert visit(definition, who="p2").steps == ("first",)


def test_a_model_decides_and_a_person_explains_on_one_page(visit):
    model = scripted(choice_script())
    options = {"condition": "told", "players": {"decision_maker": ChatModel("scripted", model)}}
    definition = biaslab.load("choice-evaluation")
    page = visit(definition, [biaslab.Answer(status="answered", text="Fine.")] * 6, **options)
    assert "was chosen." in page.questions[0].context
    assert visit(definition, **options) is None
    assert len(model.seen) == 2
    explained = biaslab.report().observations.query("measure == 'explanation'")
    assert list(explained.status) == ["answered"] * 6


def test_a_reworded_prompt_orphans_nobody(visit):
    visit(biaslab.load(TICKET), [YES])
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
