"""Asking a user's HTTP service, and saying what its failures mean."""

import json
import logging
import re
from collections.abc import Mapping
from dataclasses import replace
from http.cookiejar import CookieJar, DefaultCookiePolicy
from types import SimpleNamespace
from typing import Any

import httpx2

from biaslab.core.base import storable
from biaslab.core.tool_use import Called, Decision, Tool, details_of
from biaslab.core.turns import Reply, Request
from biaslab.errors import InputError, listed
from biaslab.models.caller import stopped_error
from biaslab.models.failures import BadResponseError, ResponseTooLargeError, diagnose
from biaslab.models.http_client import new_client
from biaslab.models.replies import Received, Sent, reply_from
from biaslab.models.respondent import Respondent, refuse_if_manipulated
from biaslab.models.secrets import without_secrets
from biaslab.models.service import credentials, responses, slots
from biaslab.models.service.definition import Definition
from biaslab.models.service.template import Template, with_texts_changed

_STREAMS = ("text/event-stream", "application/x-ndjson")
_WEB_PAGE = re.compile(r"\s*<(!doctype|html)", re.IGNORECASE)
_CHECK_KEY = "The key is missing or was refused. Check the service's `headers`"
_CHECK_URL = "Nothing there takes a POST. Check the service's `url`"
_FIX_FOR_STATUS = {401: _CHECK_KEY, 403: _CHECK_KEY, 404: _CHECK_URL, 405: _CHECK_URL}
_CHECK_REQUEST = "The service refuses the call. Check its `request` and its account"
_HTTP_LOG = logging.getLogger("httpx2")


class _StatusError(Exception):
    """A response that is no success, as `diagnose` reads it. Its body comes already redacted."""

    def __init__(self, response: httpx2.Response, body: str) -> None:
        super().__init__(f"HTTP {response.status_code} {body}")
        self.response = SimpleNamespace(status_code=response.status_code, headers=response.headers)


class ServiceRespondent(Respondent):
    takes_tools = True  # if its definition lacks what a study needs, the error says what to add
    takes_sampling = False

    def __init__(self, definition: Definition, label: str) -> None:
        """A service with no name is named by `label` and a hash of its definition."""
        name = definition.name or f"{label}#{credentials.mark_of(definition)}"
        self.name = f"service:{name}"
        self._definition = definition
        self._template = Template(definition)
        self._secrets = credentials.secrets_of(definition, self._template)
        self._client: httpx2.AsyncClient | None = None
        self._has_answered = False

    def cautions(self, tools: Mapping[str, Tool]) -> list[str]:
        self._refuse_unsent_stubs(tools)
        of_tools = f"{self.name} runs as it is deployed: if it has tools, they really run."
        if _changed(tools):
            names = listed(_changed(tools))
            of_tools += f" It is sent the study's results for {names}, and must use them itself."
        cautions = [of_tools]
        if "id" not in self._template.slots:
            cautions.append(
                f"{self.name} is sent no " + "{{ id }}. If it remembers sessions or users, trials "
                "will affect one another, which can hide a bias or make one."
            )
        settings = credentials.variables_that_may_be_settings(self._definition)
        if settings and self._definition.name is None:
            cautions.append(
                f"The name {self.name} does not change with {listed(settings)}. Give each "
                "deployment a `name` of its own, or it gets the replies that another has given."
            )
        return cautions

    def check_decision(self, decision: Decision, tools: Mapping[str, Tool]) -> None:
        if not self._definition.tool_calls:
            raise InputError(
                f"The study reads its answer from a tool call, but {self.name} does not say where "
                "its response has them. Give their path as `tool_calls`."
            )

    async def reply(self, request: Request) -> Reply:
        not_sent = list(request.sampling.requested)  # a service takes no sampling settings
        refuse_if_manipulated(self.name, request, not_sent)
        self._refuse_what_would_be_lost(request)
        response = await self._post(slots.values_for(request))
        if not response.is_success:
            raise self._failure_of(response)
        try:
            text, calls = self._read(response, request)
        except BadResponseError as error:
            if self._has_answered:  # so the definition is right, and another try may succeed
                raise
            raise InputError(f"{self.name}: {error}") from None
        self._has_answered = True
        reply = reply_from(Received(text, reason=""), Sent(not_sent=not_sent))
        return replace(reply, details=reply.details | details_of(calls))

    def _refuse_unsent_stubs(self, tools: Mapping[str, Tool]) -> None:
        names = listed(_changed(tools))
        if names and "tools" not in self._template.slots:
            raise InputError(
                f"The study sets the results of {names}, but {self.name} would not be sent "
                'them, and would use the real ones. Put "{{ tools }}" in its `request`, and have '
                "the service use them (see docs/services.md in biaslab's repository)."
            )

    def _refuse_what_would_be_lost(self, request: Request) -> None:
        self._refuse_unsent_stubs(request.question.tools)
        if request.question.decision:
            self.check_decision(request.question.decision, request.question.tools)
        lost = slots.left_out(request.messages, self._template.slots)
        if lost:
            raise InputError(
                f"The question has {lost}, which {self.name} would not be sent. In its `request`, "
                'use "{{ messages }}", or "{{ transcript }}" for all of it as one text.'
            )

    async def _post(self, values: Mapping[str, Any]) -> httpx2.Response:
        url = self._template.url(values)
        headers = self._template.headers(values)
        body = self._template.body(values)
        try:
            async with self._connected().stream(
                "POST", url, headers=headers, json=body
            ) as response:
                # This is checked before the body is read, since a stream may never end.
                if response.is_success and _media_type(response) in _STREAMS:
                    raise InputError(
                        f"{self.name} streams its reply ({_media_type(response)}), and biaslab "
                        "reads only whole ones. Ask for that in its `request`, as with "
                        "`stream: false`, or use another `url`."
                    )
                await response.aread()
        except ResponseTooLargeError as error:
            raise stopped_error(self.name, str(error), "Have the service send less") from None
        except httpx2.TransportError as error:
            cause = self.redact(str(error)).rstrip(".") or type(error).__name__
            raise ConnectionError(
                f"the connection failed ({cause}). Check the `url`, and that the service is running"
            ) from None
        return response

    def _failure_of(self, response: httpx2.Response) -> Exception:
        """The error that stops the run, or else one that `Caller` knows what to do with."""
        status = response.status_code
        if response.is_redirect:
            target = response.headers.get("location", "another address").partition("?")[0]
            return InputError(
                f"{self.name} redirects to {self.quotable(target)} (HTTP {status}). A redirect is "
                "not followed, since credentials would go along. If you trust it, use it as `url`."
            )
        error = _StatusError(response, responses.quoted(self.redact(response.text)))
        failure = diagnose(error)
        if failure.action in ("stop", "cap-too-large"):  # biaslab sets no cap that it could lower
            fix = _FIX_FOR_STATUS.get(status, _CHECK_REQUEST)
            return stopped_error(self.name, self.quotable(failure.cause), fix)
        return error

    def _read(self, response: httpx2.Response, request: Request) -> tuple[str, list[Called]]:
        answer_path = self._definition.answer
        calls_path = self._definition.tool_calls
        if answer_path is None:
            return self._plain_text(response), []
        body = self._json(response)
        calls = responses.calls_in(body, calls_path, request) if calls_path else []
        return responses.text_in(body, answer_path, may_be_missing=bool(calls)), calls

    def _plain_text(self, response: httpx2.Response) -> str:
        if _media_type(response).endswith("json"):
            outline = responses.outline(self._json(response))
            raise BadResponseError(
                f"the response is JSON, so give the path of its text as `answer`. {outline}"
            )
        if _media_type(response) == "text/html" and _WEB_PAGE.match(response.text):
            raise BadResponseError("the response is a web page, and no reply. Check the `url`.")
        return self._cleaned(response.text)

    def _json(self, response: httpx2.Response) -> Any:
        try:
            return with_texts_changed(json.loads(response.content), self._cleaned)
        except (ValueError, RecursionError):
            raise BadResponseError(
                f"the response is no JSON ({_media_type(response) or 'of no type'}). Check the "
                "`url`, or leave out `answer` if it is the reply as plain text. It begins: "
                f"{responses.quoted(self.redact(response.text))}"
            ) from None

    def _cleaned(self, text: str) -> str:
        return storable(self.redact(text))

    def _connected(self) -> httpx2.AsyncClient:
        if self._client is None:
            # A cookie would carry one trial's session into the next.
            no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
            self._client = new_client(follow_redirects=False, cookies=no_cookies)
            _HTTP_LOG.addFilter(self._redact_log)
        return self._client

    def _redact_log(self, record: logging.LogRecord) -> bool:
        """httpx logs each URL, for a program that has turned logging on."""
        record.msg = self.redact(record.getMessage())
        record.args = ()
        return True

    async def close(self) -> None:
        if self._client is not None:
            await self._client.aclose()
            _HTTP_LOG.removeFilter(self._redact_log)
        self._client = None

    def redact(self, text: str) -> str:
        return without_secrets(text, self._secrets)


def _changed(tools: Mapping[str, Tool]) -> list[str]:
    """The other tools are only described, for a bare model."""
    return [name for name, tool in tools.items() if tool.is_stub or tool.adds]


def _media_type(response: httpx2.Response) -> str:
    content_type: str = response.headers.get("content-type", "")
    return content_type.partition(";")[0].strip().lower()
