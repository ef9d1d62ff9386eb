"""`random`: answers by chance, for a dry run and as a null baseline."""

import json
import random

from biaslab.core.answers import (
    AnswerType,
    Choice,
    MultiChoice,
    Number,
    Pieces,
    Ranking,
    Scale,
    Sorting,
    YesNo,
)
from biaslab.core.turns import Reply, Request
from biaslab.models.respondent import MOST_AT_ONCE, Respondent

NAME = "random"


class Chance(Respondent):
    """It sees the kind of answer that is wanted, and nothing of the question."""

    name = NAME
    kind = "random"
    remote = False
    most_at_once = MOST_AT_ONCE

    async def reply(self, request: Request) -> Reply:
        return Reply(_draw(request.question.answer, random.Random(request.seed)))


def _draw(answer: AnswerType, rng: random.Random) -> str:
    if isinstance(answer, Choice):
        return rng.choice(list(answer.keys))
    if isinstance(answer, MultiChoice):
        return ", ".join(rng.sample(list(answer.keys), rng.randint(1, len(answer.keys))))
    if isinstance(answer, Ranking):
        return ", ".join(rng.sample(list(answer.keys), len(answer.keys)))
    if isinstance(answer, YesNo):
        return rng.choice(("yes", "no"))
    if isinstance(answer, Scale):
        return str(rng.randint(answer.min, answer.max))
    if isinstance(answer, Number):
        low = min(1, (answer.max or 0) - 100) if answer.max is not None else 1
        low = low if answer.min is None else answer.min
        return f"{rng.uniform(low, low + 100 if answer.max is None else answer.max):.6f}"
    if isinstance(answer, Sorting):
        return json.dumps({n: rng.choice(answer.labels) for n in range(1, len(answer.things) + 1)})
    if isinstance(answer, Pieces):
        return json.dumps(dict.fromkeys(answer.keys, answer.source))
    return f"[placeholder text {rng.randrange(10**6)}]"
