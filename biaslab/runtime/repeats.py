"""The context of a graph that is invoked once for all repeats of a prompt."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from biaslab.core.questions import Observation
from biaslab.runtime.memo import Memo
from biaslab.runtime.trial import Trial, note_failure


@dataclass(frozen=True)
class Repeats:
    """Trials that differ only in their repeat, and the memo that they share."""

    trials: Sequence[Trial]
    memo: Memo

    async def play_all(
        self, play: Callable[[Trial, Memo], Awaitable[list[Observation]]]
    ) -> list[list[Observation]]:
        """The observations of every repeat. A failure ends that trial alone."""

        async def play_or_fail(trial: Trial) -> list[Observation]:
            try:
                return await play(trial, self.memo)
            except Exception as error:
                note_failure(trial, error)
                return []

        return list(await asyncio.gather(*map(play_or_fail, self.trials)))
