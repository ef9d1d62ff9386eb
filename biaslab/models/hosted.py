"""What all hosted models share: a request is made again without whatever the model refuses."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from biaslab.core.sampling import Sampling
from biaslab.core.tool_use import Decision, Tool
from biaslab.core.turns import Reply, Request
from biaslab.errors import InputError
from biaslab.models import tool_steps
from biaslab.models.dialect import Dialect
from biaslab.models.failures import (
    FORBIDDEN,
    INVALID_REQUEST,
    Failure,
    diagnose,
    full_message,
    status_of,
)
from biaslab.models.langchain_messages import messages_of
from biaslab.models.negotiation import EFFORT, Negotiation, Offer
from biaslab.models.replies import Sent, reply_to_refused_prompt, shows_reasoning
from biaslab.models.respondent import Respondent, refuse_if_manipulated
from biaslab.models.secrets import with_credentials_hidden

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langchain_core.messages import AIMessage, BaseMessage


@dataclass
class Exchange:
    """One try at a request."""

    request: Request
    offer: Offer
    count: int
    """How many replies it asks for."""
    sent: Sent = field(default_factory=Sent)
    sent_names: Collection[str] = ()
    """The dialect's names that are in the request. Until that is made, those of the offer."""
    tools: Sequence[dict[str, Any]] = ()
    """The tools that the model is offered, in OpenAI's format."""
    steps: Sequence[BaseMessage] = ()
    """The model's calls so far in this reply, and their results."""
    received: AIMessage | None = None
    """What `invoke` got back. The next step returns it whole, with any signed reasoning."""

    @property
    def messages(self) -> list[BaseMessage]:
        return [*messages_of(self.request), *self.steps]

    def tool_arguments(self, model: BaseChatModel) -> dict[str, Any]:
        """The tools as the model's own class passes them to its provider."""
        if not self.tools:
            return {}
        bound: Any = model.bind_tools(self.tools)
        return dict(bound.kwargs)

    async def invoke(self, model: BaseChatModel, /, **arguments: Any) -> AIMessage:
        """Have LangChain make the call."""
        runnable = model.bind_tools(self.tools) if self.tools else model
        self.received = await runnable.ainvoke(self.messages, **arguments)
        return self.received


class HostedChat(Respondent):
    takes_tools = True

    @abstractmethod
    def _dialect(self) -> Dialect: ...

    @abstractmethod
    async def _send(self, exchange: Exchange) -> list[Reply]:
        """Make the call, and tell `_record` what is in it before it leaves."""

    @cached_property
    def _negotiation(self) -> Negotiation:
        return Negotiation(self._dialect())

    def cautions(self, tools: Mapping[str, Tool]) -> list[str]:
        return tool_steps.cautions_on(self.name, tools)

    def check_decision(self, decision: Decision, tools: Mapping[str, Tool]) -> None:
        tool_steps.check_argument(self.name, decision, tools)

    def output_cap(self, sampling: Sampling) -> int:
        return self._negotiation.cap(sampling)

    def largest_cap(self, sampling: Sampling) -> int | None:
        return self._negotiation.largest_cap(sampling)

    def lacked_room(self, sampling: Sampling, reply: Reply) -> bool:
        if not shows_reasoning(reply):
            return False
        self._negotiation.note_reasoning(sampling)
        if reply.finish != "length" or reply.cap is None:
            return False
        return reply.cap < self.output_cap(sampling)

    async def reply(self, request: Request) -> Reply:
        replies = await self.replies([request])
        return replies[0]

    async def replies(self, requests: Sequence[Request]) -> list[Reply]:
        request = requests[0]
        if not tool_steps.has_tools(request.question):
            replies, _ = await self._negotiated(requests)
            return replies
        tools = tool_steps.offered(self.name, request.question)

        async def step(steps: Sequence[BaseMessage]) -> tuple[Reply, AIMessage | None]:
            [reply], message = await self._negotiated([request], tools, steps)
            return reply, message

        return [await tool_steps.reply_with_tools(request.question, step)]

    async def _negotiated(
        self,
        requests: Sequence[Request],
        tools: Sequence[dict[str, Any]] = (),
        steps: Sequence[BaseMessage] = (),
    ) -> tuple[list[Reply], AIMessage | None]:
        while True:
            exchange = replace(self._exchange(requests), tools=tools, steps=steps)
            try:
                replies = await self._send(exchange)
            except InputError:
                raise
            except Exception as error:  # each provider has exceptions of its own
                failure = diagnose(error)
                if failure.finish:
                    cause = self.quotable(failure.cause)
                    reply = reply_to_refused_prompt(failure.finish, cause, exchange.sent)
                    return [reply] * exchange.count, None
                if not self._adapt_to(error, failure, exchange):
                    raise
            else:
                self._negotiation.note_answer(exchange.request.sampling)
                return replies, exchange.received

    def _exchange(self, requests: Sequence[Request]) -> Exchange:
        request = requests[0]
        offer = self._negotiation.offer(request)
        count = min(len(requests), self.most_at_once)
        return Exchange(request, offer, count, sent_names=list(offer.values))

    def _record(
        self,
        exchange: Exchange,
        settings: dict[str, Any],
        names: Collection[str],
        *,
        has_effort: bool = True,
    ) -> None:
        """Note what a request holds, which a library may have changed. Raises if a factor is lost.

        `settings` is all of the request but its conversation. `names` are the dialect's in it.
        """
        request = exchange.request
        not_sent = self._negotiation.not_sent(request.sampling, names)
        if request.sampling.reasoning_effort and not (exchange.offer.effort and has_effort):
            not_sent.append(EFFORT)
        refuse_if_manipulated(self.name, request, not_sent)
        self._refuse_same_levels(request)
        cap = exchange.offer.cap if self._negotiation.has_cap(names) else None
        exchange.sent = Sent(with_credentials_hidden(settings), cap, not_sent)
        exchange.sent_names = names

    def _refuse_same_levels(self, request: Request) -> None:
        levels = self._negotiation.same_levels(request)
        if levels:
            raise InputError(
                f"{self.name} would get the same request at reasoning_effort {levels[0]} and "
                f"{levels[1]}, which this study compares. Use other levels, or another model."
            )

    def _adapt_to(self, error: Exception, failure: Failure, exchange: Exchange) -> bool:
        """Change what later offers hold. False if no change can help."""
        negotiation = self._negotiation
        sampling = exchange.request.sampling
        if failure.action == "cap-too-large":
            return negotiation.halve_room(sampling, exchange.offer)

        status = status_of(error)
        refusal = full_message(error)
        is_invalid = failure.action == "stop" and status in INVALID_REQUEST
        is_refused = is_invalid or status == FORBIDDEN
        if is_refused and negotiation.ask_for_fewer_tokens(sampling, exchange.offer, refusal):
            return True
        # Some libraries refuse a setting themselves, before anything is sent.
        is_refused_by_library = status is None and type(error) is ValueError
        if is_invalid or is_refused_by_library:
            return self._leave_out(refusal, failure.cause, exchange)
        return False

    def _leave_out(self, refusal: str, cause: str, exchange: Exchange) -> bool:
        request = exchange.request
        negotiation = self._negotiation
        setting = negotiation.leave_out(request, exchange.offer, exchange.sent_names, refusal)
        if setting is None:
            return False
        if setting in request.manipulated and self._is_lost(setting, request):
            value = request.sampling.requested[setting]
            raise InputError(
                f"{self.name} does not take {setting}={value}, which is a level of a factor in "
                f"this study. Use other levels, or another model. It says: "
                f"{self.quotable(cause)}"
            )
        is_asked_for = setting in request.sampling.requested
        if request.effort_levels and is_asked_for and self._is_lost(setting, request):
            raise InputError(
                f"{self.name} does not take {setting} at reasoning_effort="
                f"{request.sampling.reasoning_effort}, so the levels might differ in that too. "
                f"Take it out of all of them with --set sampling.{setting}=null."
            )
        return True

    def _is_lost(self, setting: str, request: Request) -> bool:
        """Whether the setting has no other name or form left to try."""
        offer = self._negotiation.offer(request)
        if setting == EFFORT:
            return not offer.effort
        return setting in self._negotiation.not_sent(request.sampling, offer.values)
