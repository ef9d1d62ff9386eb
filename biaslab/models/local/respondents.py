"""Local models as respondents. torch is imported at the first call, so a finished run skips it."""

import asyncio
from typing import TYPE_CHECKING

from biaslab.errors import InputError
from biaslab.models.chat_model import messages_of, reply_of
from biaslab.models.respondent import Respondent
from biaslab.scenarios.answers import Scale
from biaslab.scenarios.turns import Reply, Request

if TYPE_CHECKING:
    from biaslab.models.local.chat import LocalChatModel
    from biaslab.models.local.entailment import EntailmentScorer


class LocalChat(Respondent):
    remote = False

    def __init__(self, name: str, model: "str | LocalChatModel") -> None:
        self.name = name
        self._model = model

    async def reply(self, request: Request) -> Reply:
        from biaslab.models.local.chat import LocalChatModel

        if isinstance(self._model, str):
            self._model = LocalChatModel(source=self._model)
        model = self._model.model_copy(update={"cache": False})
        settings = request.sampling.requested
        message = await model.ainvoke(messages_of(request), seed=request.seed, **settings)  # type: ignore[arg-type]
        if not request.question.probabilities:
            del message.response_metadata["logprobs"]
        return reply_of(message, message.response_metadata["sent"])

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
