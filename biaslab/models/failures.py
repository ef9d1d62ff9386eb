"""What a failed call means: wait and try again, give up on this trial, or stop the run."""

import contextlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, Literal

from langchain_core import exceptions

from biaslab.core.turns import Finish

Action = Literal["retry", "slow-down", "filtered", "overlong", "cut-off", "cap-too-large", "stop"]

QUOTED_CHARACTERS = 300
"""How much of a response with no answer is quoted in the error."""
INVALID_REQUEST = (400, 422)
"""The statuses with which servers refuse a request for what is in it."""
TOO_MANY_REQUESTS = 429
FIRST_SERVER_ERROR = 500
_FIRST_CLIENT_ERROR = 400
FORBIDDEN = 403
_CONTENT_TOO_LARGE = 413
_TEMPORARY_CLIENT_ERRORS = (408, 409, 425)  # timeout, conflict, too early

# The words in which providers give each cause. Many causes share the status 400.
_FILTERED = re.compile(
    r"content[_ ]filter|content[_ ]policy|ResponsibleAIPolicy|flagged|data_inspection_failed"
    r"|Content Exists Risk|limited access to this content",
    re.IGNORECASE,
)
_OVERLONG = re.compile(
    r"context[_ ](?:length|size|window)|(?:prompt|input) is too long|string_above_max_length"
    r"|maximum model length|`inputs` tokens|exceeds the maximum number of tokens",
    re.IGNORECASE,
)
_CUT_OFF = re.compile(r"Could not finish the message", re.IGNORECASE)
_CAP_TOO_LARGE = re.compile(
    r"max_(?:completion_)?tokens'? is too large|maximum allowed number of output tokens"
    r"|valid range of max_tokens|maxOutputTokens value|cannot be greater than max_model_len"
    r"|and `max_tokens` exceed context limit"
    r"|max_(?:completion_)?tokens.{0,60}(?:less than|at most|no more than|<=)",
    re.IGNORECASE,
)
_CONTEXT_SIZE = re.compile(r"maximum context length is (?:only )?(\d+)")
_PROMPT_SIZE = re.compile(r"(\d+) (?:in the messages|input tokens)")
_OUT_OF_CREDIT = re.compile(
    r"credit balance|insufficient[_ ](?:quota|balance|credit|funds)|billing[_ ]hard[_ ]limit",
    re.IGNORECASE,
)
_BAD_KEY = re.compile(
    r"api[_ ]key[_ ](?:not valid|invalid|expired)|(?:invalid|incorrect)[_ ]api[_ ]key"
    r"|authentication (?:failed|method)",
    re.IGNORECASE,
)
_RETRY_DELAY = re.compile(r"retryDelay\W+(\d+(?:\.\d+)?)s")  # Gemini's, in the body

_ADD_CREDIT = "The account is out of credit or quota. Top it up"
_CHECK_KEY = (
    "The key is missing or was refused. Check it (see docs/models.md in biaslab's repository)"
)
_CHANGE_REQUEST = "The server refuses this request. Change the setting that it names with --set"
_FIX_FOR_STATUS = {
    401: _CHECK_KEY,
    402: _ADD_CREDIT,
    403: "The key has no access to this model. Check its permissions",
    404: "The server does not know this model or address. Check the name, and that the URL "
    "ends in /v1",
}
_FINISH_OF_ACTION: dict[Action, Finish] = {
    "filtered": "filtered",
    "overlong": "error",
    "cut-off": "length",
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


class CapTooLargeError(CallFailedError):
    """The prompt fits the model, but not together with the cap. A lower cap would do."""


class RefusedByLibraryError(Exception):
    """The provider's library will not send the request, and would not on another try."""

    status_code = INVALID_REQUEST[0]


class BadResponseError(Exception):
    """The server said 200, but sent no answer."""


class ConnectionFailedError(Exception):
    """The server could not be reached, or broke off."""


class OwnCodeError(Exception):
    """A user's own agent failed. The message says how, and is shown as it is."""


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
    may_be_billed: bool = False
    """Whether the provider may have done the work, and so may charge for it."""

    @property
    def finish(self) -> Finish | None:
        """Set if the prompt itself is at fault. The failure is then stored as its reply."""
        return _FINISH_OF_ACTION.get(self.action)

    @property
    def is_about_request(self) -> bool:
        """Whether the server objects to something in the request, and not to the account."""
        return self.fix == _CHANGE_REQUEST


def diagnose(error: Exception) -> Failure:
    if isinstance(error, ResponseTooLargeError):
        return Failure("stop", str(error), "Check that the server keeps to max_tokens")
    status = status_of(error)
    cause = _cause_of(error, status)
    message = full_message(error)
    if status is not None and _OUT_OF_CREDIT.search(message):
        return Failure("stop", cause, _ADD_CREDIT)
    if status == TOO_MANY_REQUESTS:
        return Failure("slow-down", cause, wait=_wait_asked_for(error))
    if status in INVALID_REQUEST and _is_cap_too_large(message):
        return Failure("cap-too-large", cause)
    if isinstance(error, exceptions.ContextOverflowError) or status == _CONTENT_TOO_LARGE:
        return Failure("overlong", cause)
    if status is None or _is_temporary(status):
        may_be_billed = isinstance(error, TimeoutError | BadResponseError)
        return Failure("retry", cause, wait=_wait_asked_for(error), may_be_billed=may_be_billed)
    if status in (*INVALID_REQUEST, FORBIDDEN) and _FILTERED.search(message):
        return Failure("filtered", cause)
    if status in INVALID_REQUEST:
        return _invalid_request(message, cause)
    return Failure("stop", cause, _FIX_FOR_STATUS.get(status, _CHANGE_REQUEST))


def _invalid_request(message: str, cause: str) -> Failure:
    if _CUT_OFF.search(message):
        return Failure("cut-off", cause)
    if _OVERLONG.search(message):
        return Failure("overlong", cause)
    if _BAD_KEY.search(message):
        return Failure("stop", cause, _CHECK_KEY)
    return Failure("stop", cause, _CHANGE_REQUEST)


def _is_cap_too_large(message: str) -> bool:
    """Some servers use one wording for a long prompt and a large cap. Its numbers tell which."""
    context = _CONTEXT_SIZE.search(message)
    prompt = _PROMPT_SIZE.search(message)
    if context and prompt:
        return int(prompt[1]) < int(context[1])
    return bool(_CAP_TOO_LARGE.search(message))


def status_of(error: BaseException) -> int | None:
    """The HTTP status, wherever a provider's library keeps it."""
    for holder in (error, _response_of(error)):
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
    return f"{error} {_body_of(error)}"


def _response_of(error: BaseException) -> Any:
    """LangChain raises some errors of its own from the SDK's, which has the response."""
    response = getattr(error, "response", None)
    if response is None and type(error).__module__.startswith("langchain"):
        return getattr(error.__cause__, "response", None)
    return response


def _body_of(error: Exception) -> str:
    try:
        return str(_response_of(error).text)
    except Exception:  # there is no response, or its body was never read
        return ""


def _is_temporary(status: int) -> bool:
    """Whether the same request may succeed later, as it may unless the client is at fault."""
    is_client_error = _FIRST_CLIENT_ERROR <= status < FIRST_SERVER_ERROR
    return not is_client_error or status in _TEMPORARY_CLIENT_ERRORS


def _cause_of(error: Exception, status: int | None) -> str:
    """What went wrong, on one line and with no full stop."""
    if type(error) is TimeoutError:
        return "no reply within the timeout"
    if isinstance(error, RefusedByLibraryError | OwnCodeError):
        return " ".join(str(error).split()).rstrip(":. ")
    cause = " ".join(str(error).split())
    body = " ".join(_body_of(error).split())
    is_plain_text = not body.startswith(("{", "["))
    if is_plain_text and body not in cause:  # an SDK quotes only a body that is JSON
        cause = f"{cause} {body}"
    names_its_status = status and str(status) in cause
    if not names_its_status:
        cause = f"{type(error).__name__}: {cause}"
    is_about_connection = isinstance(error, ConnectionFailedError | exceptions.ModelConnectionError)
    if is_about_connection or "APIConnectionError" in cause:
        return "the connection failed. Check the address, and that the server is running"
    return cause.rstrip(":. ")


def _wait_asked_for(error: Exception) -> float | None:
    """The seconds in the Retry-After header, which holds a duration or a date, or in the body."""
    response = _response_of(error)
    headers: Mapping[str, str] = getattr(response, "headers", None) or {}
    for header, seconds_per_unit in _SECONDS_PER_UNIT_OF_HEADER.items():
        with contextlib.suppress(KeyError, ValueError):
            return max(0.0, float(headers[header]) * seconds_per_unit)
    with contextlib.suppress(KeyError, ValueError, TypeError):
        until = parsedate_to_datetime(headers["retry-after"])
        return max(0.0, (until - datetime.now(UTC)).total_seconds())
    delay = _RETRY_DELAY.search(full_message(error))
    return float(delay[1]) if delay else None
