"""The HTTP client that biaslab gives to a provider's SDK."""

from collections.abc import Awaitable, Callable
from typing import Any

import httpx2

from biaslab.models.response_limit import limit_response

# A connection for each call in flight, however many the user allows.
_LIMITS = httpx2.Limits(max_connections=None, max_keepalive_connections=100)


def new_client(
    on_request: Callable[[httpx2.Request], Awaitable[None]] | None = None, **options: Any
) -> httpx2.AsyncClient:
    """A library's shared client would outlive the event loop that it is tied to.

    It has no timeout, since `Caller` has that.
    """
    hooks: dict[str, list[Any]] = {"response": [limit_response]}
    if on_request:
        hooks["request"] = [on_request]
    defaults: dict[str, Any] = {"timeout": None, "limits": _LIMITS, "follow_redirects": True}
    arguments = defaults | options
    arguments["event_hooks"] = hooks
    return httpx2.AsyncClient(**arguments)
