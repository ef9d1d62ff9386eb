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

QUOTED_CHARACTERS = 300
"""How much of a response with no answer is quoted in the error."""
INVALID_REQUEST = (400, 422)
"""The statuses with which servers refuse a request for what is in it."""
TOO_MANY_REQUESTS = 429
FIRST_SERVER_ERROR = 500
_FIRST_CLIENT_ERROR = 400
_FORBIDDEN = 403
_CONTENT_TOO_LARGE = 413
_TEMPORARY_CLIENT_ERRORS = (408, 409, 425)  # timeout, conflict, too early

# The words in which providers say that a prompt was filtered, or that it is too long.
_FILTERED = re.compile(
    r"content[_ ]filter|content[_ ]policy|ResponsibleAIPolicy|flagged|data_inspection_failed",
    re.IGNORECASE,
)
_OVERLONG = re.compile(
    r"context[_ ](?:length|size|window)|(?:prompt|input) is too long|string_above_max_length"
    r"|maximum model length|`inputs` tokens",
    re.IGNORECASE,
)
_NO_CREDIT = "The account is out of credit or quota. Top it up"
_DEFAULT_FIX = "The server refuses this request. Change the setting that it names with --set"
_FIX_FOR_STATUS = {
    401: "The key is missing or was refused. Check it (see docs/models.md)",
    402: _NO_CREDIT,
    403: "The key has no access to this model. Check its permissions",
    404: "The server does not know this model or address. Check the name, and that the URL "
    "ends in /v1",
}
_STATUS_OF_EXCEPTION = {
    exceptions.ModelAuthenticationError: 401,
    exceptions.ModelPermissionDeniedError: 403,
    exceptions.ModelNotFoundError: 404,
    exceptions.ModelRateLimitError: 429,
    exceptions.ModelInvalidRequestError: 400,
}
_SECONDS_PER_UNIT_OF_HEADER = {"retry-after-ms": 0.001, "retry-after": 1}


class CallFailedError(Exception):
    """A call failed after all its retries. Its trial stays pending, and the run goes on."""


class ServerDownError(CallFailedError):
    """So many prompts have failed in a row that the plan's other trials are left pending too."""


class BadResponseError(Exception):
    """The server said 200, but sent no answer."""


class ResponseTooLargeError(Exception):
    """The server sent more than any reply needs, and may never have stopped."""


@dataclass(frozen=True)
class Failure:
    action: Action
    cause: str
    fix: str = ""
    """What the user can do about a failure that stops the run."""
    wait: float | None = None
    """The seconds that the server asks us to wait before the next try."""


def diagnose(error: Exception) -> Failure:
    if isinstance(error, ResponseTooLargeError):
        return Failure("stop", str(error), "Check that the server keeps to max_tokens")
    status = status_of(error)
    cause = _cause_of(error, status)
    message = full_message(error)
    if isinstance(error, exceptions.ContextOverflowError) or status == _CONTENT_TOO_LARGE:
        return Failure("overlong", cause)
    if status == TOO_MANY_REQUESTS and "insufficient_quota" in message:
        return Failure("stop", cause, _NO_CREDIT)
    if status == TOO_MANY_REQUESTS:
        return Failure("slow-down", cause, wait=_wait_asked_for(error))
    if status is None or _is_temporary(status):
        return Failure("retry", cause, wait=_wait_asked_for(error))
    if status in (*INVALID_REQUEST, _FORBIDDEN) and _FILTERED.search(message):
        return Failure("filtered", cause)
    if status in INVALID_REQUEST and _OVERLONG.search(message):
        return Failure("overlong", cause)
    return Failure("stop", cause, _FIX_FOR_STATUS.get(status, _DEFAULT_FIX))


def status_of(error: BaseException) -> int | None:
    """The HTTP status, wherever a provider's library keeps it."""
    for holder in (error, getattr(error, "response", None)):
        for attribute in ("status_code", "status"):
            status = getattr(holder, attribute, None)
            if isinstance(status, int):
                return status
    for exception_class, status in _STATUS_OF_EXCEPTION.items():
        if isinstance(error, exception_class):
            return status
    return None


def full_message(error: Exception) -> str:
    """The message with the response's body, since an SDK's message omits the code and the type."""
    try:
        return f"{error} {error.response.text}"  # type: ignore[attr-defined]
    except Exception:  # there is no response, or its body was never read
        return str(error)


def _is_temporary(status: int) -> bool:
    """Whether the same request may succeed later, as it may unless the client is at fault."""
    is_client_error = _FIRST_CLIENT_ERROR <= status < FIRST_SERVER_ERROR
    return not is_client_error or status in _TEMPORARY_CLIENT_ERRORS


def _cause_of(error: Exception, status: int | None) -> str:
    """What went wrong, on one line and with no full stop."""
    if type(error) is TimeoutError:
        return "no reply within the timeout"
    cause = " ".join(str(error).split())
    names_its_status = status and str(status) in cause
    if not names_its_status:
        cause = f"{type(error).__name__}: {cause}"
    if isinstance(error, exceptions.ModelConnectionError) or "APIConnectionError" in cause:
        return "the connection failed. Check the address, and that the server is running"
    return cause.rstrip(":. ")


def _wait_asked_for(error: Exception) -> float | None:
    """The seconds in the response's Retry-After header, which holds a duration or a date."""
    response = getattr(error, "response", None)
    headers: Mapping[str, str] = getattr(response, "headers", None) or {}
    for header, seconds_per_unit in _SECONDS_PER_UNIT_OF_HEADER.items():
        with contextlib.suppress(KeyError, ValueError):
            return max(0.0, float(headers[header]) * seconds_per_unit)
    with contextlib.suppress(KeyError, ValueError, TypeError):
        until = parsedate_to_datetime(headers["retry-after"])
        return max(0.0, (until - datetime.now(UTC)).total_seconds())
    return None
