"""Who is waiting for a group, and who of them is really there."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass

from biaslab.core.live_groups import LobbyEntry

PRESENT_SECONDS = 8.0
"""A waiting page calls the server every few seconds. Whoever has not for this long has gone."""


@dataclass
class Waiting:
    participant: str
    joined: float
    """When they first came to the lobby. All times are in seconds since 1970."""
    here_since: float = 0
    """When they came, or came back."""
    last_seen: float = 0

    def is_present(self, now: float) -> bool:
        return now - self.last_seen <= PRESENT_SECONDS


class Lobby:
    """Only people wait here, and each has a clock of their own. The store has the lasting list."""

    def __init__(self, entries: Iterable[LobbyEntry]) -> None:
        self._lock = threading.RLock()
        self._waiting: dict[str, Waiting] = {}
        self._by_browser: dict[str, str] = {}
        self._present: dict[str, Waiting] = {}
        """Kept apart, so that those who left long ago cost nothing."""
        for entry in entries:
            self.add(entry)

    def add(self, entry: LobbyEntry) -> None:
        """A browser holds one place. With a second link, it gives up that of the first."""
        with self._lock:
            earlier = self._by_browser.get(entry.browser)
            if earlier and earlier != entry.participant:
                self.remove(earlier)
            self._by_browser[entry.browser] = entry.participant
            self._waiting.setdefault(entry.participant, Waiting(entry.participant, entry.joined))

    def remove(self, participant: str) -> None:
        with self._lock:
            self._waiting.pop(participant, None)
            self._present.pop(participant, None)

    def see(self, participant: str, now: float) -> Waiting | None:
        """Note that their browser has called. None if they are not in the lobby."""
        with self._lock:
            waiting = self._waiting.get(participant)
            if waiting is None:
                return None
            if not waiting.is_present(now):
                waiting.here_since = now
            waiting.last_seen = now
            self._present[participant] = waiting
            return waiting

    def present(self, now: float) -> list[Waiting]:
        """Those who are there, with the one who has waited longest first."""
        with self._lock:
            still_here = [each for each in self._present.values() if each.is_present(now)]
            self._present = {each.participant: each for each in still_here}
        return sorted(still_here, key=lambda each: each.joined)

    def count_present(self) -> int:
        """As of the last call of `present`, with those who have come since."""
        return len(self._present)

    def next_group(self, size: int, now: float) -> list[str] | None:
        """People who have each been seen since the last of them came.

        So someone who closed their tab a moment before the lobby filled takes no seat.
        """
        present = self.present(now)
        for arrival in sorted(each.here_since for each in present)[size - 1 :]:
            together = [each for each in present if each.here_since <= arrival <= each.last_seen]
            if len(together) >= size:
                return [each.participant for each in together[:size]]
        return None
