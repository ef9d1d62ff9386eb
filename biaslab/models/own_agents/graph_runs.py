"""Running a LangGraph graph to its end, or to an approval step that is not to be answered."""

import inspect
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from langchain_core.messages import BaseMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import run_in_executor
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.pregel import Pregel
from langgraph.types import Command, Interrupt

from biaslab.models.failures import OwnCodeError
from biaslab.models.own_agents.calls import proposals_in
from biaslab.models.own_agents.new_messages import gist, messages_in, new_messages
from biaslab.models.own_agents.outcomes import INTERRUPT, Outcome
from biaslab.models.own_agents.sandbox import Sandbox, ToolRun, as_json

Graph = Pregel[Any, Any, Any, Any]

ASKING = "interrupt"
"""The name under which a question to a person is stored, if it is about no call of a tool."""
_MOST_APPROVALS = 50


class GraphRun:
    """One call of a graph. It is streamed, since only so do its sub-graphs show their messages."""

    def __init__(
        self, graph: Graph, given: Sequence[BaseMessage], sandbox: Sandbox, approve: Any
    ) -> None:
        if approve is not None and not graph.checkpointer:  # without one it cannot be resumed
            graph = graph.copy({"checkpointer": InMemorySaver()})
        self._graph = graph
        self._given = given
        self._sandbox = sandbox
        self._approve = approve
        self._state: Any = None
        self._declined = False
        self._openings: dict[tuple[str, ...], dict[str, list[BaseMessage]]] = {}
        """The lists of messages with which each sub-graph was entered."""
        self._added: dict[object, BaseMessage] = {}

    async def outcome(self, start: Any, config: RunnableConfig, context: Any) -> Outcome:
        for _ in range(_MOST_APPROVALS + 1):
            interrupts = await self._stream(start, config, context)
            if interrupts is None:
                return self._outcome(paused=False)
            self._record(interrupts)

            if not interrupts:  # `interrupt_before` and `interrupt_after` ask nothing
                if await self._answer_to(None) is not True:
                    return self._outcome(paused=True)
                start = None
                continue
            answers = [await self._answer_to(each.value) for each in interrupts]
            if any(answer is None for answer in answers):
                return self._outcome(paused=True)
            self._declined |= any(answer is not True for answer in answers)
            pairs = zip(interrupts, answers, strict=True)
            start = Command(resume={each.id: _worded(answer, each.value) for each, answer in pairs})
        raise OwnCodeError(f"it was still asking for approval after {_MOST_APPROVALS} answers")

    async def _stream(
        self, start: Any, config: RunnableConfig, context: Any
    ) -> list[Interrupt] | None:
        """Returns None if the graph ends, and what it asks if it pauses."""
        paused = False
        interrupts: dict[str, Interrupt] = {}
        events: Any = self._graph.astream(
            start, config, context=context, stream_mode=["updates", "values"], subgraphs=True
        )
        async for namespace, mode, data in events:
            if mode == "values":
                self._see_state(namespace, data)
            elif not namespace and isinstance(data, Mapping) and INTERRUPT in data:
                paused = True
                interrupts |= {each.id: each for each in data[INTERRUPT]}
        return list(interrupts.values()) if paused else None

    def _see_state(self, namespace: tuple[str, ...], state: Any) -> None:
        if isinstance(state, Mapping) and INTERRUPT in state:
            state = {key: value for key, value in state.items() if key != INTERRUPT}
            if not state:
                return
        lists = _message_lists(state)
        if namespace:
            opening = self._openings.setdefault(namespace, lists)
        else:
            self._state = state
            opening = {}

        for key, messages in lists.items():
            times_seen: Counter[object] = Counter()
            for message in new_messages(opening.get(key) or self._given, messages):
                # Only some states give their messages ids.
                times_seen[gist(message)] += 1
                self._added[message.id or (gist(message), times_seen[gist(message)])] = message

    def _record(self, interrupts: list[Interrupt]) -> None:
        """What the graph asks is its decision, unless that is a call which is stored anyway."""
        proposals = proposals_in(list(self._added.values()))
        if any(proposal.answer is None for proposal in proposals):
            return
        if self._sandbox.runs and self._sandbox.runs[-1].raised:  # it is that tool which asks
            return
        self._sandbox.runs += [ToolRun(ASKING, _as_arguments(each.value)) for each in interrupts]

    async def _answer_to(self, question: Any) -> Any:
        if not callable(self._approve):
            return self._approve
        answer = await run_in_executor(None, self._approve, question)
        return await answer if inspect.isawaitable(answer) else answer

    def _outcome(self, paused: bool) -> Outcome:
        return Outcome(self._output(), list(self._added.values()), paused, self._declined)

    def _output(self) -> Any:
        """The part of the last state that `invoke` would return."""
        keys = self._graph.output_channels
        if keys == self._graph.stream_channels_asis or not isinstance(self._state, Mapping):
            return self._state
        if isinstance(keys, str):
            return self._state.get(keys)
        return {key: self._state[key] for key in keys if key in self._state}


def _message_lists(state: Any) -> dict[str, list[BaseMessage]]:
    if not isinstance(state, Mapping):
        return {"messages": messages_in(state)}
    lists = {}
    for key, value in state.items():
        is_list = isinstance(value, list)
        if key == "messages" or (is_list and any(isinstance(v, BaseMessage) for v in value)):
            lists[key] = messages_in(value)
    return lists


def _as_arguments(question: Any) -> Any:
    return as_json(question if isinstance(question, Mapping) else {"value": question})


def _worded(answer: Any, question: Any) -> Any:
    """True and False in the words of HumanInTheLoopMiddleware, if it is that which asks."""
    if not (isinstance(answer, bool) and isinstance(question, Mapping)):
        return answer
    decision = {"type": "approve" if answer else "reject"}
    if "action_requests" in question:
        return {"decisions": [decision for _ in question["action_requests"]]}
    if question.get("type") == "tool_approval":
        return decision
    return answer
