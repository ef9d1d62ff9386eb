"""Limits on the size and the rate of requests."""

from flask import abort, request
from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

MAX_REQUEST_BYTES = 1_000_000
ARRIVALS_PER_HOUR = 1000
"""By default, how many people may begin from one network address."""
_PARTICIPANT_REQUESTS_PER_MINUTE = 600
_REQUESTS_PER_ARRIVAL = 5
_MIN_ADDRESS_REQUESTS_PER_MINUTE = 500


class RateLimits:
    """Answers "429 Too Many Requests" past a limit. Addresses are counted in memory only."""

    def __init__(self, arrivals_per_hour: int) -> None:
        # An hour's arrivals may all come in the same minute, as a class does.
        address_requests = max(
            _REQUESTS_PER_ARRIVAL * arrivals_per_hour, _MIN_ADDRESS_REQUESTS_PER_MINUTE
        )
        self._requests_per_address = RateLimitItemPerMinute(address_requests)
        self._requests_per_participant = RateLimitItemPerMinute(_PARTICIPANT_REQUESTS_PER_MINUTE)
        self._arrivals_per_address = RateLimitItemPerHour(arrivals_per_hour)
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def count_request(self, participant_id: str | None) -> None:
        """Those who have consented are counted one by one, and all others by their address."""
        if participant_id:
            self._count(self._requests_per_participant, participant_id)
        else:
            self._count(self._requests_per_address, str(request.remote_addr))

    def count_arrival(self) -> None:
        self._count(self._arrivals_per_address, str(request.remote_addr))

    def _count(self, limit: RateLimitItem, client: str) -> None:
        if not self._limiter.hit(limit, client):
            abort(429)
