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
from biaslab.models.local.cluster import Cluster
from biaslab.models.local.engine import Ask, Engine


class LocalChatModel(BaseChatModel):
    """A transformers model. A call takes `seed` and the fields of `Sampling`."""

    source: str
    """A name on the Hugging Face hub, or a folder."""
    device: str | None = None
    dtype: str | None = None
    batch_size: int = Field(64, ge=1)
    """Further prompts are let in while fewer different replies than this are being written."""
    batch_tokens: int = Field(16_384, ge=1)
    """The tokens whose keys and values are kept, and so a bound on memory."""
    ray: str | None = None
    """The address of a Ray cluster on which to run it, in place of this process."""

    _engine: Engine | Cluster = PrivateAttr()

    def model_post_init(self, context: Any, /) -> None:
        super().model_post_init(context)
        options = (self.source, self.device, self.dtype, self.batch_size, self.batch_tokens)
        self._engine = Cluster(self.ray, options) if self.ray else Engine(*options)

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
        return _result(self.submit(_ask(messages, stop, **kwargs)).result())

    async def _agenerate(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        return _result(await asyncio.wrap_future(self.submit(_ask(messages, stop, **kwargs))))


def _ask(messages: list[BaseMessage], stop: Any, seed: int | None = None, **sampling: Any) -> Ask:
    if stop:
        raise ValueError("LocalChatModel takes no stop sequences")
    turns = convert_to_openai_messages(messages)
    chat = [{"role": turn["role"], "content": turn["content"]} for turn in turns]
    return Ask(
        chat, Sampling(**sampling).complete, [secrets.randbits(64) if seed is None else seed]
    )


def _result(replies: list[Reply]) -> ChatResult:
    [reply] = replies
    read, written = reply.input_tokens or 0, reply.output_tokens or 0
    message = AIMessage(
        reply.text,
        usage_metadata={
            "input_tokens": read,
            "output_tokens": written,
            "total_tokens": read + written,
        },
        response_metadata={"finish_reason": reply.finish, "sent": reply.sent, **reply.details},
    )
    return ChatResult(generations=[ChatGeneration(message=message)])
