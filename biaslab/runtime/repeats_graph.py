"""The graph of one node that plays all repeats of a prompt."""

from collections.abc import Awaitable, Callable
from typing import Any, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime

from biaslab.core.questions import Observation
from biaslab.runtime.memo import Memo
from biaslab.runtime.repeats import Repeats
from biaslab.runtime.trial import Trial


class State(TypedDict, total=False):
    observations: list[list[Observation]]
    """A list of observations for each repeat."""


def graph_of(
    play: Callable[[Trial, Memo], Awaitable[list[Observation]]],
) -> "StateGraph[Any, Any, Any, Any]":
    async def ask_each_repeat(state: State, runtime: Runtime[Repeats]) -> State:
        return {"observations": await runtime.context.play_all(play)}

    graph = StateGraph(State, context_schema=Repeats)
    graph.add_node("answer", ask_each_repeat)
    graph.add_edge(START, "answer")
    return graph
