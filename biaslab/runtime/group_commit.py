"""Committing together the writes that become due at the same moment."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from biaslab.errors import BiaslabError
from biaslab.store.store import Store


class _PendingWrite(NamedTuple):
    write: Callable[[], None]
    committed: "asyncio.Future[None]"


class GroupCommit:
    """A commit costs more than the rows in it, so a fast server's replies share one.

    No write waits for company: it is committed in the event loop's next round.
    """

    def __init__(self, store: Store, stop: Callable[[BiaslabError], None]) -> None:
        """`stop` is told at once if the file cannot be written, before any further call leaves."""
        self._store = store
        self._stop = stop
        self._pending: list[_PendingWrite] = []

    async def write(self, write: Callable[[], None]) -> None:
        """Return once the write is committed. It is made even if the caller is cancelled.

        `write` must do nothing but write to the store, since it may be rolled back and repeated.
        """
        loop = asyncio.get_running_loop()
        if not self._pending:
            loop.call_soon(self.commit_now)
        committed: asyncio.Future[None] = loop.create_future()
        self._pending.append(_PendingWrite(write, committed))
        await committed

    def commit_now(self) -> None:
        pending = self._pending
        self._pending = []
        if pending:
            self._commit(pending)

    def _commit(self, pending: list[_PendingWrite]) -> None:
        try:
            with self._store.writing():
                for each in pending:
                    each.write()
        except BiaslabError as error:  # a full disk or a locked file, so no write can succeed
            self._stop(error)
            _wake_writers(pending, error)
        except Exception as error:
            # The fault lies in one write, which must not take the others with it.
            if len(pending) == 1:
                _wake_writers(pending, error)
                return
            for each in pending:
                self._commit([each])
        else:
            _wake_writers(pending, None)


def _wake_writers(pending: list[_PendingWrite], error: Exception | None) -> None:
    for each in pending:
        if each.committed.done():  # its caller was cancelled
            continue
        if error is None:
            each.committed.set_result(None)
        else:
            each.committed.set_exception(error)
