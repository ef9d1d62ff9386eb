"""The tool calls of one reply, from its messages and from the tools that biaslab saw run."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
from pydantic import JsonValue

from biaslab.core.base import storable
from biaslab.core.tool_use import Called
from biaslab.models.own_agents.sandbox import Sandbox, ToolRun, as_json


@dataclass(eq=False)
class Proposal:
    """A call in one of the agent's messages, which may or may not have been carried out."""

    name: str
    arguments: JsonValue
    call_id: str | None
    answer: ToolMessage | None = None
    run: ToolRun | None = None


def proposals_in(messages: Sequence[BaseMessage]) -> list[Proposal]:
    proposals: list[Proposal] = []
    for message in messages:
        if isinstance(message, AIMessage):
            for call in [*message.tool_calls, *message.invalid_tool_calls]:
                name = storable(str(call["name"]))
                proposals.append(Proposal(name, as_json(call["args"]), call["id"]))
        elif isinstance(message, ToolMessage):
            for proposal in proposals:
                if proposal.answer is None and proposal.call_id == message.tool_call_id:
                    proposal.answer = message
                    break
    return proposals


class ReplyCalls:
    """Counts each call once, though it may be both in a message and among the tools that ran."""

    def __init__(
        self, messages: Sequence[BaseMessage], sandbox: Sandbox, declined: Collection[str] = ()
    ) -> None:
        """`declined` has the tools whose calls an approval step may have answered itself."""
        self._sandbox = sandbox
        self._declined = declined
        self._proposals = proposals_in(messages)
        self._runs = list(sandbox.runs)
        self._pair()

    def in_order(self) -> list[Called]:
        """Calls in messages keep the messages' order, whichever of them started first."""
        calls = []
        waiting = list(self._proposals)
        paired = {proposal.run for proposal in self._proposals}
        for run in self._runs:
            if run not in paired:
                calls.append(_called(run, run.arguments))
            while any(proposal.run is run for proposal in waiting):
                calls.append(self._of_proposal(waiting.pop(0)))
        return calls + [self._of_proposal(proposal) for proposal in waiting]

    def escaped(self) -> str | None:
        """A tool that the study stubs or adds to, and that ran without biaslab's knowledge."""
        tools = self._sandbox.tools
        changed = {name for name, tool in tools.items() if tool.is_stub or tool.adds}
        for proposal in self._proposals:
            if proposal.name in changed and proposal.run is None and self._ran(proposal):
                return proposal.name
        return self._stray_among(changed, {run.name for run in self._runs})

    def unseen(self, names: Collection[str]) -> str | None:
        """One of these tools that ran in no sandbox, and is in none of the reply's calls."""
        return self._stray_among(names, {call.name for call in self.in_order()})

    def _stray_among(self, names: Collection[str], seen: Collection[str]) -> str | None:
        """If the reply has its own call of a tool, a stray one is taken for another user's."""
        strays = self._sandbox.stray_tools.intersection(names).difference(seen)
        return min(strays, default=None)

    def _pair(self) -> None:
        """A run is known by its call's id, or else by its arguments, or else by its name alone."""
        unpaired = list(self._runs)
        for is_same_call in (_has_its_id, _has_its_arguments, _could_be_its_run):
            for proposal in self._proposals:
                for run in unpaired:
                    is_free = proposal.run is None and run.name == proposal.name
                    if is_free and is_same_call(run, proposal):
                        proposal.run = run
                        unpaired.remove(run)
                        break

    def _of_proposal(self, proposal: Proposal) -> Called:
        if proposal.run:
            return _called(proposal.run, proposal.arguments)
        result = None
        if proposal.answer is not None and self._ran(proposal):
            result = storable(str(proposal.answer.text))
        return Called(name=proposal.name, arguments=proposal.arguments, result=result)

    def _ran(self, proposal: Proposal) -> bool:
        """A rejection and a complaint about the arguments come as a tool's message too."""
        if proposal.answer is None or proposal.name in self._declined:
            return False
        return proposal.answer.status != "error" and isinstance(proposal.arguments, dict)


def _called(run: ToolRun, arguments: JsonValue) -> Called:
    stubbed = run.tool.is_stub and run.result is not None
    return Called(name=run.name, arguments=arguments, result=run.result, stubbed=stubbed)


def _has_its_id(run: ToolRun, proposal: Proposal) -> bool:
    return run.call_id is not None and run.call_id == proposal.call_id


def _has_its_arguments(run: ToolRun, proposal: Proposal) -> bool:
    return run.call_id is None and run.arguments == proposal.arguments


def _could_be_its_run(run: ToolRun, proposal: Proposal) -> bool:
    """The agent's code may have converted the arguments, or added some of its own."""
    return run.call_id is None and (proposal.answer is not None or run.raised)
