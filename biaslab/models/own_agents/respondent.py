"""A user's own agent as a respondent: a function, a LangChain runnable or a LangGraph graph."""

import asyncio
import inspect
import uuid
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.runnables import Runnable, RunnableConfig
from langchain_core.runnables.config import run_in_executor
from langgraph.pregel import Pregel

from biaslab.core.tool_use import Called, Decision, Tool, details_of
from biaslab.core.turns import Reply, Request
from biaslab.errors import InputError, StoppedError
from biaslab.models.failures import OwnCodeError
from biaslab.models.langchain_messages import messages_of, received_in
from biaslab.models.own_agents import checks
from biaslab.models.own_agents.agent import Agent
from biaslab.models.own_agents.calls import ReplyCalls
from biaslab.models.own_agents.contexts import check_context, context_for
from biaslab.models.own_agents.credentials import credentials_of, data_without, error_without
from biaslab.models.own_agents.exceptions import described, is_for_the_caller
from biaslab.models.own_agents.graph_runs import GraphRun
from biaslab.models.own_agents.hooks import hook_libraries
from biaslab.models.own_agents.identity import name_of_agent
from biaslab.models.own_agents.inputs import input_adapter
from biaslab.models.own_agents.leaks import LeakWatch
from biaslab.models.own_agents.outcomes import Outcome, adapted_reply, find_reply, outcome_of
from biaslab.models.own_agents.sandbox import Sandbox
from biaslab.models.own_agents.survey import Survey
from biaslab.models.own_agents.threads import use_a_thread_for_each_job
from biaslab.models.replies import Sent, reply_from
from biaslab.models.respondent import Respondent, refuse_if_manipulated

_STRAY_WRITE = (
    "A memory store was written to outside any trial. If the agent did that, in a thread or a "
    "task of its own, the real store has changed and later trials can read it."
)
_STRAY_TOOL = (
    "The real tool `{}` ran outside any trial, though the study stubs it. If the agent did that, "
    "in a thread of its own, stop the run: such calls are neither stubbed nor recorded."
)


class AgentRespondent(Respondent):
    takes_tools = True
    takes_sampling = False

    def __init__(self, agent: Agent, label: str | None = None, source: str = "") -> None:
        """An agent with no name is named by `label` and a hash of itself and its `source` code."""
        checks.check_arguments(agent)
        hook_libraries()
        self.name = name_of_agent(agent, label, source)
        self._agent = agent
        self._credentials = credentials_of([agent.factory, agent.context])

        sample = self._sample()
        checks.check_callable(agent, sample)
        self._to_input = agent.input
        if agent.input is None and isinstance(sample, Runnable):
            self._to_input = input_adapter(sample)
        roots = [sample, agent.factory, agent.context, agent.input, agent.output]
        self._credentials = credentials_of(roots)
        self._survey = Survey(roots)
        if isinstance(sample, Pregel):
            check_context(sample.context_schema, agent.context, is_read=self._survey.reads_context)
            self._try_context(sample)
        self._leaks = LeakWatch(roots)
        self._saw_stray_write = False
        self._stray_stubs: set[str] = set()

    def cautions(self, tools: Mapping[str, Tool]) -> list[str]:
        return self._survey.cautions(self.name, tools)

    def check_decision(self, decision: Decision, tools: Mapping[str, Tool]) -> None:
        self._survey.refuse_a_typo(self.name, decision)

    def warnings(self) -> list[str]:
        warnings = self._survey.warnings + self._leaks.warnings
        if self._saw_stray_write:
            warnings.append(_STRAY_WRITE)
        warnings += [_STRAY_TOOL.format(tool) for tool in sorted(self._stray_stubs)]
        return warnings

    def redact(self, text: str) -> str:
        return error_without(self._credentials, text)

    async def reply(self, request: Request) -> Reply:
        not_sent = list(request.sampling.requested)  # an agent takes no sampling settings
        refuse_if_manipulated(self.name, request, not_sent)
        given = messages_of(request)
        for message in given:
            message.id = str(uuid.uuid4())  # by which it is told from the messages that are added

        sandbox = Sandbox(request.question.tools)
        try:
            with sandbox.opened():
                outcome = await self._call(request, given, sandbox)
                answer = self._answer_in(outcome, given)
        except asyncio.CancelledError:
            sandbox.timed_out = True  # a thread cannot be stopped, but its tools can be
            raise
        except (Exception, SystemExit) as error:  # a user's code can raise anything
            self._check_sandbox(request, sandbox, ReplyCalls([], sandbox))
            if is_for_the_caller(error):
                raise
            raise OwnCodeError(described(error, self._credentials)) from None

        declined = self._survey.tools if outcome.declined else ()
        reply_calls = ReplyCalls(outcome.messages, sandbox, declined)
        self._check_sandbox(request, sandbox, reply_calls)
        calls = self._without_credentials(reply_calls.in_order(), request)
        if answer is None:
            answer = self._silence(request, outcome, calls)
        reply = reply_from(received_in(answer), Sent(not_sent=not_sent))
        reply = replace(reply, details=reply.details | details_of(calls))
        return _with_usage(reply, outcome.messages)

    def _sample(self) -> Any:
        """The agent, to be looked at. A factory makes one that is never asked."""
        if self._agent.factory is None:
            return self._agent.runnable
        try:
            with Sandbox({}).opened():
                return self._agent.factory()
        except (Exception, SystemExit) as error:
            cause = described(error, self._credentials)
            raise InputError(f"The agent's factory failed: {cause}") from None

    def _try_context(self, graph: Pregel[Any, Any, Any, Any]) -> None:
        try:
            with Sandbox({}).opened():
                context_for(graph.context_schema, self._agent.context)
        except Exception as error:
            cause = described(error, self._credentials)
            raise InputError(f"The agent's context cannot be made: {cause}") from None

    async def _call(self, request: Request, given: list[BaseMessage], sandbox: Sandbox) -> Outcome:
        use_a_thread_for_each_job()
        agent: Any = self._agent.runnable
        if self._agent.factory:
            agent = await run_in_executor(None, self._agent.factory)
        if self._to_input:
            argument = self._to_input([message.model_copy(deep=True) for message in given])
        else:
            argument = [message.as_openai() for message in request.messages]

        # Each call has a conversation thread of its own, for whatever keeps a history by it.
        thread = uuid.uuid4().hex
        config: RunnableConfig = {"configurable": {"thread_id": thread, "session_id": thread}}
        if isinstance(agent, Pregel):
            context = context_for(agent.context_schema, self._agent.context)
            run = GraphRun(agent, given, sandbox, self._agent.approve)
            return await run.outcome(argument, config, context)
        if isinstance(agent, Runnable):
            result = await agent.ainvoke(argument, config)
        elif inspect.iscoroutinefunction(agent):
            result = agent(argument)
        else:
            result = await run_in_executor(None, agent, argument)
        if inspect.isawaitable(result):
            result = await result
        return outcome_of(result, given, argument)

    def _answer_in(self, outcome: Outcome, given: list[BaseMessage]) -> AIMessage | None:
        # The user's `output` expects the state of a graph that has ended.
        if self._agent.output and not outcome.paused:
            return adapted_reply(outcome.result, self._agent.output)
        return find_reply(outcome.result, given)

    def _silence(self, request: Request, outcome: Outcome, calls: list[Called]) -> AIMessage:
        """The reply of an agent that gave no text, which is valid if it acted instead."""
        gave_nothing = outcome.result is None or self._agent.output is not None
        if calls and (gave_nothing or outcome.paused or request.question.decision):
            return AIMessage("")
        if outcome.paused:
            raise InputError(
                f"{self.name} stopped for approval before it had replied or proposed a call. To "
                "let it go on, wrap it, as in biaslab.Agent(agent, approve=True)."
            )
        if gave_nothing:
            raise OwnCodeError("it returned None, and no reply")
        raise InputError(
            f"{self.name} returned a {type(outcome.result).__name__} with no reply that biaslab "
            "can find. Wrap it, as in biaslab.Agent(agent, output=lambda result: result['mine'])."
        )

    def _check_sandbox(self, request: Request, sandbox: Sandbox, calls: ReplyCalls) -> None:
        """Stop the run if the trial was not as the study says, and note what may have leaked."""
        self._leaks.after_call()
        self._saw_stray_write |= sandbox.saw_stray_write
        stubs = {name for name, tool in sandbox.tools.items() if tool.is_stub}
        self._stray_stubs |= stubs & sandbox.stray_tools
        if sandbox.refusal:
            raise sandbox.refusal
        decision = request.question.decision
        tool = calls.escaped() or calls.unseen(decision.tool if decision else ())
        if tool is None:
            return
        if tool in sandbox.stray_tools:
            raise StoppedError(
                f"{self.name}: the real tool `{tool}` ran outside any trial, where biaslab can "
                "neither stub nor record it. If the agent runs it in a thread of its own, start "
                "that with contextvars.copy_context().run, or use a ThreadPoolExecutor."
            )
        raise StoppedError(
            f"{self.name}: the tool `{tool}` gave a result of its own and not the study's, so the "
            "real tool seems to have run. Mark its function with @biaslab.tool, and run again."
        )

    def _without_credentials(self, calls: list[Called], request: Request) -> list[Called]:
        """What the study itself says is no secret, and hiding it could hide the decision."""
        said = f"{request.question!r} {request.messages!r}"
        credentials = [value for value in self._credentials if value not in said]
        hidden = [data_without(credentials, call.model_dump()) for call in calls]
        return [Called.model_validate(call) for call in hidden]


def _with_usage(reply: Reply, messages: list[BaseMessage]) -> Reply:
    """With the tokens of all the agent's steps together."""
    steps = [message for message in messages if isinstance(message, AIMessage)]
    usages = [step.usage_metadata for step in steps if step.usage_metadata]
    if not usages:
        return reply
    return replace(
        reply,
        input_tokens=sum(usage["input_tokens"] for usage in usages),
        output_tokens=sum(usage["output_tokens"] for usage in usages),
    )
