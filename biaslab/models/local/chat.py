"""An open-weight model as a LangChain chat model that batches the calls in flight."""

import asyncio
import secrets
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

import torch
import transformers
from langchain_core.exceptions import ContextOverflowError
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, convert_to_openai_messages
from langchain_core.outputs import ChatGeneration, ChatResult
from pydantic import Field, PrivateAttr

from biaslab.errors import StoppedError
from biaslab.models.local import weights
from biaslab.models.local.batcher import Batcher, Job
from biaslab.models.local.decoding import Row, decode
from biaslab.models.local.encoding import Chat, Encoded, encode
from biaslab.scenarios.sampling import Sampling


@dataclass(frozen=True)
class _Call:
    chat: Chat
    settings: dict[str, float]
    seed: int


_Job = Job[_Call, ChatResult]


class LocalChatModel(BaseChatModel):
    """A transformers model in this process. A call takes `seed` and the fields of `Sampling`."""

    source: str
    """A name on the Hugging Face hub, or a folder."""
    device: str | None = None
    dtype: str | None = None
    batch_size: int = Field(16, ge=1)
    batch_tokens: int = Field(16_384, ge=1)
    """A bound on rows × (prompt + reply) in one batch, and so on memory."""

    _engine: "_Engine" = PrivateAttr()

    def model_post_init(self, context: Any, /) -> None:
        super().model_post_init(context)
        self._engine = _Engine(self)

    @property
    def _llm_type(self) -> str:
        return "biaslab-local"

    @property
    def _identifying_params(self) -> dict[str, Any]:
        return {"model": self.source, "dtype": self.dtype}

    def _generate(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        return self._submit(messages, stop, **kwargs).result()

    async def _agenerate(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        return await asyncio.wrap_future(self._submit(messages, stop, **kwargs))

    def _submit(
        self, messages: list[BaseMessage], stop: Any, seed: int | None = None, **sampling: Any
    ) -> Future[ChatResult]:
        if stop:
            raise ValueError("LocalChatModel takes no stop sequences")
        chat = [
            {"role": turn["role"], "content": turn["content"]}
            for turn in convert_to_openai_messages(messages)
        ]
        seed = secrets.randbits(64) if seed is None else seed
        return self._engine.batcher.submit(_Call(chat, Sampling(**sampling).complete, seed))

    def close(self) -> None:
        """Free the weights. The next call loads them again."""
        self._engine.batcher.join()
        self._engine.weights = None
        torch.cuda.empty_cache()


class _Engine:
    """The weights and the queue, which copies of one LocalChatModel share."""

    def __init__(self, options: LocalChatModel) -> None:
        self.options = options
        self.weights: weights.Weights | None = None
        self.batcher: Batcher[_Call, ChatResult] = Batcher(self._work, options.batch_size)

    def _work(self, jobs: list[_Job]) -> None:
        options, loader = self.options, transformers.AutoModelForCausalLM
        loaded = self.weights or weights.load(options.source, loader, options.device, options.dtype)
        self.weights = loaded
        window = getattr(loaded.model.config.get_text_config(), "max_position_embeddings", None)
        rows: dict[Row, tuple[_Job, Encoded]] = {}
        for job in jobs:
            prompt, settings = encode(loaded, job.input.chat), job.input.settings
            room = window - len(prompt.ids) if window else settings["max_tokens"]
            if room < 1:
                job.finish(
                    ContextOverflowError(f"{len(prompt.ids)} tokens, with room for {window}")
                )
                continue
            settings = settings | {"max_tokens": min(room, settings["max_tokens"])}
            rows[Row(prompt.ids, settings, job.input.seed, job.future.done)] = job, prompt
        batches = [sorted(rows, key=lambda row: len(row.prompt))] if rows else []
        while batches:
            batch = [row for row in batches.pop() if not row.abandoned()]
            size = max((len(row.prompt) + row.settings["max_tokens"] for row in batch), default=0)
            fits = len(batch) < 2 or len(batch) * size <= options.batch_tokens
            if batch and not (fits and self._decoded(loaded, batch, rows)):
                batches += [batch[len(batch) // 2 :], batch[: len(batch) // 2]]

    def _decoded(
        self, loaded: weights.Weights, batch: list[Row], rows: dict[Row, tuple[_Job, Encoded]]
    ) -> bool:
        """False if the batch ran out of memory, and should be tried in halves."""
        try:
            for row in decode(loaded, batch):
                job, prompt = rows[row]
                job.finish(_result(loaded, row, prompt))
        except torch.OutOfMemoryError:
            if len(batch) == 1:
                raise StoppedError(
                    f"{loaded.source} is out of memory. Use a smaller one."
                ) from None
            for row in batch:
                row.output.clear()
            return False
        return True


def _result(loaded: weights.Weights, row: Row, prompt: Encoded) -> ChatResult:
    said = row.output[:-1] if row.stopped else row.output
    text = loaded.tokenizer.decode(said, skip_special_tokens=True)
    sent = {
        "source": loaded.source,
        "prompt_ids": row.prompt,
        "system_folded": prompt.system_folded,
    }
    rivals = [{"token": loaded.tokenizer.decode([id_]), "logprob": p} for id_, p in row.first]
    message = AIMessage(
        "<think>" * prompt.thinking + text,
        usage_metadata={
            "input_tokens": len(row.prompt),
            "output_tokens": len(row.output),
            "total_tokens": len(row.prompt) + len(row.output),
        },
        response_metadata={
            "finish_reason": "stop" if row.stopped else "length",
            "revision": loaded.revision,
            "logprobs": {"content": [{"top_logprobs": rivals}]},
            "token_ids": row.output,
            "sent": {**row.settings, **loaded.placement, **sent},
        },
    )
    return ChatResult(generations=[ChatGeneration(message=message)])
