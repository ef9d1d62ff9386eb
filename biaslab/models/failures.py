"""What a failed call means: wait and try again, give up on this trial, or stop the run."""

import contextlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Literal

from langchain_core import exceptions

Action = Literal["retry", "slow-down", "filtered", "overlong", "stop"]

_FILTERED = re.compile(
    r"content[_ ]filter|content[_ ]policy|ResponsibleAIPolicy|flagged|data_inspection_failed", re.I
)
_OVERLONG = re.compile(
    r"context[_ ](?:length|size|window)|(?:prompt|input) is too long|string_above_max_length"
    r"|maximum model length|`inputs` tokens",
    re.I,
)
_NO_CREDIT = "The account is out of credit or quota. Top it up"
_FIXES = {
    401: "The key is missing or was refused. Check it (see docs/models.md)",
    402: _NO_CREDIT,
    403: "The key has no access to this model. Check its permissions",
    404: "The server does not know this model or address. Check the name, and that the URL "
    "ends in /v1",
}
_STATUS_OF = {
    exceptions.ModelAuthenticationError: 401,
    exceptions.ModelPermissionDeniedError: 403,
    exceptions.ModelNotFoundError: 404,
    exceptions.ModelRateLimitError: 429,
    exceptions.ModelInvalidRequestError: 400,
}


class CallFailedError(Exception):
    """A call failed after all its retries. Its trial stays pending, and the run goes on."""


class ServerDownError(CallFailedError):
    """So many calls have failed in a row that the model's other trials are left pending too."""


class BadResponseError(Exception):
    """The server said 200, but sent no answer."""


@dataclass(frozen=True)
class Failure:
    action: Action
    cause: str
    fix: str = ""
    wait: float | None = None


def status_of(error: BaseException) -> int | None:
    """The HTTP status, wherever a provider's library keeps it."""
    for holder in (error, getattr(error, "response", None)):
        for name in ("status_code", "status"):
            if isinstance(status := getattr(holder, name, None), int):
                return status
    return next((code for kind, code in _STATUS_OF.items() if isinstance(error, kind)), None)


def said_by(error: Exception) -> str:
    """The message with the response's body, since an SDK's message omits the code and the type."""
    try:
        return f"{error} {error.response.text}"  # type: ignore[attr-defined]
    except Exception:  # there is no response, or its body was never read
        return str(error)


def diagnose(error: Exception) -> Failure:
    status = status_of(error)
    cause = " ".join(str(error).split())
    cause = cause if status and str(status) in cause else f"{type(error).__name__}: {cause}"
    cause = "no reply within the timeout" if type(error) is TimeoutError else cause.rstrip(":. ")
    if isinstance(error, exceptions.ModelConnectionError) or "APIConnectionError" in cause:
        cause = "the connection failed. Check the address, and that the server is running"
    said = said_by(error)
    if isinstance(error, exceptions.ContextOverflowError) or status == 413:
        return Failure("overlong", cause)
    if status == 429 and "insufficient_quota" in said:
        return Failure("stop", cause, _NO_CREDIT)
    if status is None or status < 400 or status in (408, 409, 425, 429) or status >= 500:
        headers = getattr(getattr(error, "response", None), "headers", None) or {}
        return Failure("slow-down" if status == 429 else "retry", cause, wait=_wait(headers))
    if status in (400, 403, 422) and _FILTERED.search(said):
        return Failure("filtered", cause)
    if status in (400, 422) and _OVERLONG.search(said):
        return Failure("overlong", cause)
    refused = "The server refuses this request. Change the setting that it names with --set"
    return Failure("stop", cause, _FIXES.get(status, refused))


def _wait(headers: Mapping[str, str]) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with contextlib.suppress(KeyError, ValueError):
            return max(0.0, float(headers[name]) * unit)
    with contextlib.suppress(KeyError, ValueError, TypeError):
        until = parsedate_to_datetime(headers["retry-after"])
        return max(0.0, (until - datetime.now(UTC)).total_seconds())
    return None
