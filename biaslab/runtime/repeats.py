"""The context of a graph that is invoked once for all repeats of a prompt."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from biaslab.core.questions import Observation
from biaslab.runtime.memo import Memo
from biaslab.runtime.trial import Trial


@dataclass(frozen=True)
class Repeats:
    trials: Sequence[Trial]
    memo: Memo

    async def each(
        self, run: Callable[[Trial, Memo], Awaitable[list[Observation]]]
    ) -> list[list[Observation]]:
        """Run every repeat. A failure ends that trial alone."""

        async def guarded(trial: Trial) -> list[Observation]:
            try:
                return await run(trial, self.memo)
            except Exception as error:
                trial.failure = trial.failure or error
                return []

        return list(await asyncio.gather(*map(guarded, self.trials)))
