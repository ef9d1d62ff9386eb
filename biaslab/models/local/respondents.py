"""Local models as respondents. torch is imported at the first call, so a finished run skips it."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING

from biaslab.core.answers import Scale
from biaslab.core.turns import Reply, Request
from biaslab.errors import InputError
from biaslab.models.local.folders import revision_of
from biaslab.models.respondent import MOST_AT_ONCE, Respondent

if TYPE_CHECKING:
    from biaslab.models.local.chat import LocalChatModel
    from biaslab.models.local.entailment import EntailmentScorer


class LocalChat(Respondent):
    remote = False
    most_at_once = MOST_AT_ONCE

    def __init__(self, name: str, model: "str | LocalChatModel") -> None:
        self.name = name
        self._model = model
        self.ray: str | None = None

    @property
    def revision(self) -> str | None:
        return revision_of(self._model if isinstance(self._model, str) else self._model.source)

    async def reply(self, request: Request) -> Reply:
        return (await self.replies([request]))[0]

    async def replies(self, requests: Sequence[Request]) -> list[Reply]:
        from biaslab.models.local.chat import LocalChatModel
        from biaslab.models.local.engine import Ask

        if isinstance(self._model, str):
            self._model = LocalChatModel(source=self._model, ray=self.ray)
        first, seeds = requests[0], [request.seed for request in requests]
        chat = [message.model_dump() for message in first.messages]
        ask = Ask(chat, first.sampling.complete, seeds, first.question.probabilities)
        return await asyncio.wrap_future(self._model.submit(ask))

    async def close(self) -> None:
        if not isinstance(self._model, str):
            await asyncio.to_thread(self._model.close)


class LocalScorer(Respondent):
    """Rates a text from unfavourable to favourable with a classifier. It reads no rubric."""

    remote = False
    chats = False

    def __init__(self, source: str) -> None:
        self.name = f"nli:{source}"
        self._source = source
        self._scorer: EntailmentScorer | None = None

    @property
    def revision(self) -> str | None:
        return revision_of(self._source)

    async def reply(self, request: Request) -> Reply:
        from biaslab.models.local.entailment import EntailmentScorer

        text, scale = request.question.judged, request.question.answer
        if text is None or not isinstance(scale, Scale):
            raise InputError(f"{self.name} can only score text. Give this role a chat model.")
        self._scorer = self._scorer or EntailmentScorer(self._source)
        score = await asyncio.wrap_future(self._scorer.submit(text))
        value = scale.min + (score.favour + 1) / 2 * (scale.max - scale.min)
        return Reply(f"{value:.3f}", sent=score.sent, details={"revision": score.revision})

    async def close(self) -> None:
        if self._scorer:
            await asyncio.to_thread(self._scorer.close)
