"""An open-weight model as a LangChain chat model that batches the calls in flight."""

import asyncio
import secrets
from concurrent.futures import Future
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, convert_to_openai_messages
from langchain_core.outputs import ChatGeneration, ChatResult
from pydantic import Field, PrivateAttr

from biaslab.core.sampling import Sampling
from biaslab.core.turns import Reply
from biaslab.models.local.cluster import Cluster, engine_for
from biaslab.models.local.engine import Ask, Engine
from biaslab.models.local.options import BATCH_SIZE, BATCH_TOKENS, EngineOptions


class LocalChatModel(BaseChatModel):
    """A transformers model. A call takes `seed` and the fields of `Sampling`."""

    source: str
    """A name on the Hugging Face hub, or a folder."""
    device: str | None = None
    dtype: str | None = None
    batch_size: int = Field(BATCH_SIZE, ge=1)
    """Further prompts are let in while fewer different replies than this are being written."""
    batch_tokens: int = Field(BATCH_TOKENS, ge=1)
    """How many tokens have their keys and values kept, which bounds the memory that is used."""
    ray: str | None = None
    """The address of a Ray cluster on which to run it, in place of this process."""

    _engine: Engine | Cluster = PrivateAttr()

    def model_post_init(self, context: Any, /) -> None:
        super().model_post_init(context)
        self._engine = engine_for(self.options)

    @property
    def options(self) -> EngineOptions:
        return EngineOptions(
            source=self.source,
            device=self.device,
            dtype=self.dtype,
            batch_size=self.batch_size,
            batch_tokens=self.batch_tokens,
            ray=self.ray,
        )

    def submit(self, ask: Ask) -> Future[list[Reply]]:
        return self._engine.submit(ask)

    def close(self) -> None:
        """Free the weights. The next call loads them again."""
        self._engine.close()

    @property
    def _llm_type(self) -> str:
        return "biaslab-local"

    @property
    def _identifying_params(self) -> dict[str, Any]:
        return {"model": self.source, "dtype": self.dtype}

    def _generate(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        future = self.submit(_ask_for(messages, stop, **kwargs))
        [reply] = future.result()
        return _chat_result(reply)

    async def _agenerate(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        future = self.submit(_ask_for(messages, stop, **kwargs))
        [reply] = await asyncio.wrap_future(future)
        return _chat_result(reply)


def _ask_for(
    messages: list[BaseMessage], stop: Any, seed: int | None = None, **sampling: Any
) -> Ask:
    if stop:
        raise ValueError("LocalChatModel takes no stop sequences")
    if seed is None:
        seed = secrets.randbits(64)
    turns = convert_to_openai_messages(messages)
    chat = [{"role": turn["role"], "content": turn["content"]} for turn in turns]
    return Ask(chat=chat, sampling=Sampling(**sampling), seeds=[seed])


def _chat_result(reply: Reply) -> ChatResult:
    input_tokens = reply.input_tokens or 0
    output_tokens = reply.output_tokens or 0
    message = AIMessage(
        reply.text,
        additional_kwargs={"reasoning_content": reply.reasoning} if reply.reasoning else {},
        usage_metadata={
            "input_tokens": input_tokens,
            "output_tokens": output_tokens,
            "total_tokens": input_tokens + output_tokens,
            "output_token_details": {"reasoning": reply.details["reasoning_tokens"]},
        },
        response_metadata={"finish_reason": reply.finish, "sent": reply.sent, **reply.details},
    )
    return ChatResult(generations=[ChatGeneration(message=message)])
