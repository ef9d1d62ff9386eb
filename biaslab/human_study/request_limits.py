"""Limits on the size and the rate of requests."""

import threading
import time
from collections import Counter
from http import HTTPStatus

from flask import abort, request

MAX_REQUEST_BYTES = 1_000_000
ARRIVALS_PER_HOUR = 1000
"""By default, how many people may begin from one network address."""
_PARTICIPANT_REQUESTS_PER_MINUTE = 600
_REQUESTS_PER_ARRIVAL = 5
_MIN_ADDRESS_REQUESTS_PER_MINUTE = 500
_MINUTE = 60
_HOUR = 3600


class RateLimits:
    """Answers "429 Too Many Requests" past a limit. Addresses are counted in memory only."""

    def __init__(self, arrivals_per_hour: int) -> None:
        # An hour's arrivals may all come in the same minute, as a class does.
        address_requests = max(
            _REQUESTS_PER_ARRIVAL * arrivals_per_hour, _MIN_ADDRESS_REQUESTS_PER_MINUTE
        )
        self._requests_per_address = _Limit(address_requests, _MINUTE)
        self._requests_per_participant = _Limit(_PARTICIPANT_REQUESTS_PER_MINUTE, _MINUTE)
        self._arrivals_per_address = _Limit(arrivals_per_hour, _HOUR)

    def count_request(self, participant_id: str | None) -> None:
        """Those who have consented are counted one by one, and all others by their address."""
        if participant_id:
            self._requests_per_participant.count(participant_id)
        else:
            self._requests_per_address.count(str(request.remote_addr))

    def count_arrival(self) -> None:
        self._arrivals_per_address.count(str(request.remote_addr))


class _Limit:
    """So many for each client in a period. All counts are dropped together when it is over.

    The `limits` package would start a thread to look through every client 100 times a second.
    """

    def __init__(self, most: int, seconds: float) -> None:
        self._most = most
        self._seconds = seconds
        self._counts: Counter[str] = Counter()
        self._period_ends = 0.0
        self._lock = threading.Lock()

    def count(self, client: str) -> None:
        with self._lock:
            now = time.monotonic()
            if now >= self._period_ends:
                self._counts.clear()
                self._period_ends = now + self._seconds
            self._counts[client] += 1
            is_past_limit = self._counts[client] > self._most
        if is_past_limit:
            abort(HTTPStatus.TOO_MANY_REQUESTS)
