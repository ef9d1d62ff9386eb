"""The models of one live group. People are waiting, so a failed call is tried again at once."""

import asyncio
import logging
from collections.abc import Sequence

from biaslab.core.answers import Answer
from biaslab.core.live_groups import LiveGroup
from biaslab.core.participants import ErasedError
from biaslab.core.turns import Reply
from biaslab.errors import StoppedError
from biaslab.loading.code import cause_of
from biaslab.models.caller import Limits
from biaslab.runtime.calls import Calls
from biaslab.runtime.recording import Call
from biaslab.store.live_groups import LiveGroups

_FIRST_PAUSE_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 15
_log = logging.getLogger("biaslab")


class _GroupCalls(Calls):
    """Stores no turn whose prompt was written before a member was erased."""

    def __init__(self, groups: LiveGroups, group: LiveGroup, limits: Limits) -> None:
        super().__init__(groups.store, limits, _log.warning)
        self._groups = groups
        self._group = group

    def _store_turns(
        self, calls: list[Call], replies: Sequence[Reply], seconds: float | None
    ) -> list[Answer]:
        with self.store.writing():
            self._groups.check_nobody_was_erased(self._group)
            return super()._store_turns(calls, replies, seconds)


class ModelTurns:
    def __init__(self, groups: LiveGroups, group: LiveGroup, seconds_for_a_turn: float) -> None:
        self._groups = groups
        self._group = group
        # Half of the time, so that a request which hangs leaves room for another.
        self._limits = Limits(timeout=seconds_for_a_turn / 2, retries=0)
        self.calls = _GroupCalls(groups, group, self._limits)

    async def keep_asking(self, call: Call) -> Answer:
        """Ask until there is a reply. The caller sets the time limit."""
        pause = _FIRST_PAUSE_SECONDS
        while True:
            if self.calls.cause:  # a `Calls` that a failure has stopped starts no more calls
                self.calls = _GroupCalls(self._groups, self._group, self._limits)
            try:
                return await self.calls.answer(call)
            except ErasedError:
                raise
            except Exception as error:  # the group can only wait, and the researcher must know
                _log.error("Group %s is waiting for a model: %s", self._group.id, cause_of(error))
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    async def finish(self) -> None:
        """Drop the calls that nobody waits for any longer."""
        self.calls.stop(StoppedError("The group has ended."))
        await self.calls.drain()
