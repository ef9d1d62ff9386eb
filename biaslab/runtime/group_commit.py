"""Committing together the writes that become due at the same moment."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from biaslab.errors import BiaslabError
from biaslab.store.store import Store


class _Due(NamedTuple):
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
        self._due: list[_Due] = []

    async def write(self, write: Callable[[], None]) -> None:
        """Return once the write is committed. It is made even if the caller is cancelled.

        `write` must do nothing but write to the store, since it may be rolled back and repeated.
        """
        loop = asyncio.get_running_loop()
        if not self._due:
            loop.call_soon(self.commit_now)
        committed: asyncio.Future[None] = loop.create_future()
        self._due.append(_Due(write, committed))
        await committed

    def commit_now(self) -> None:
        due = self._due
        self._due = []
        if due:
            self._commit(due)

    def _commit(self, due: list[_Due]) -> None:
        try:
            with self._store.writing():
                for each in due:
                    each.write()
        except BiaslabError as error:  # a full disk or a locked file befalls them all
            self._stop(error)
            _tell(due, error)
        except Exception as error:
            # The fault lies in one write, which must not take the others with it.
            if len(due) == 1:
                _tell(due, error)
                return
            for each in due:
                self._commit([each])
        else:
            _tell(due, None)


def _tell(due: list[_Due], error: Exception | None) -> None:
    for each in due:
        if each.committed.done():  # its caller was cancelled
            continue
        if error is None:
            each.committed.set_result(None)
        else:
            each.committed.set_exception(error)
