"""Rate limits, response headers, and serving behind a proxy."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import abort, request
from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.middleware.proxy_fix import ProxyFix

from biaslab.errors import InputError

MAX_REQUEST_BYTES = 1_000_000
ARRIVALS_PER_HOUR = 1000
_PER_PARTICIPANT = RateLimitItemPerMinute(600)
_REQUESTS_PER_ARRIVAL = 5

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src data:; form-action 'self'; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "no-referrer",  # the address can hold a recruiter's id
    "X-Robots-Tag": "noindex",
}


@dataclass(frozen=True)
class RateLimits:
    """Addresses are counted in memory only. Those who have consented are counted one by one."""

    arrivals_per_hour: int
    _limiter: FixedWindowRateLimiter = field(
        default_factory=lambda: FixedWindowRateLimiter(MemoryStorage())
    )

    def request(self, participant: str | None) -> None:
        if participant:
            self._hit(_PER_PARTICIPANT, participant)
        else:
            limit = RateLimitItemPerMinute(_REQUESTS_PER_ARRIVAL * max(self.arrivals_per_hour, 100))
            self._hit(limit, str(request.remote_addr))

    def arrival(self) -> None:
        self._hit(RateLimitItemPerHour(self.arrivals_per_hour), str(request.remote_addr))

    def _hit(self, limit: RateLimitItem, who: str) -> None:
        if not self._limiter.hit(limit, who):
            abort(429)


def public_root(url: str) -> str:
    """The address as participants see it, ending in a slash."""
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
        raise InputError(f"'{url}' is no public address. Write it as https://example.edu/study.")
    return url.rstrip("/") + "/"


def behind_proxy(app: WSGIApplication, root: str) -> WSGIApplication:
    """Works whether or not the proxy strips the sub-path. It trusts one X-Forwarded-For entry."""
    parts = urlsplit(root)
    prefix, forwarded = parts.path.rstrip("/"), ProxyFix(app, x_for=1, x_proto=0)

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if prefix and f"{path}/".startswith(f"{prefix}/"):
            path = path.removeprefix(prefix)
        environ.update({"SCRIPT_NAME": prefix, "PATH_INFO": path, "HTTP_HOST": parts.netloc})
        environ["wsgi.url_scheme"] = parts.scheme
        return forwarded(environ, start_response)

    return mounted
