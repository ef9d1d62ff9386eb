"""Local models as respondents.

torch is slow to import, so it is imported at the first call. A run with no calls left is spared it.
"""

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
        """`model` is a model object, or the source from which one is made at the first call."""
        self.name = name
        self._model = model
        self.ray: str | None = None
        """The address of the Ray cluster on which a model that is made from its source runs."""

    @property
    def revision(self) -> str | None:
        source = self._model if isinstance(self._model, str) else self._model.source
        return revision_of(source)

    async def reply(self, request: Request) -> Reply:
        replies = await self.replies([request])
        return replies[0]

    async def replies(self, requests: Sequence[Request]) -> list[Reply]:
        from biaslab.models.local.chat import LocalChatModel
        from biaslab.models.local.engine import Ask

        if isinstance(self._model, str):
            self._model = LocalChatModel(source=self._model, ray=self.ray)
        first = requests[0]
        ask = Ask(
            chat=[message.model_dump() for message in first.messages],
            settings=first.sampling.complete,
            seeds=[request.seed for request in requests],
            probabilities=first.question.probabilities,
        )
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

        text = request.question.judged
        scale = request.question.answer
        if text is None or not isinstance(scale, Scale):
            raise InputError(f"{self.name} can only score text. Give this role a chat model.")
        if self._scorer is None:
            self._scorer = EntailmentScorer(self._source)
        score = await asyncio.wrap_future(self._scorer.submit(text))
        share_of_scale = (score.favour + 1) / 2
        rating = scale.min + share_of_scale * (scale.max - scale.min)
        return Reply(f"{rating:.3f}", sent=score.sent, details={"revision": score.revision})

    async def close(self) -> None:
        if self._scorer:
            await asyncio.to_thread(self._scorer.close)
