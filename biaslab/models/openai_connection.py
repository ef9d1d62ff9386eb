"""Posting to an OpenAI-compatible server with aiohttp.

OpenAI's SDK and its HTTP client take ten times as long for a call, so a fast server would wait for
them. This does only the usual case, and whatever is unusual is left to the SDK.
"""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode, urlsplit
from urllib.request import getproxies

from biaslab.models.address import Address
from biaslab.models.failures import BadResponseError, ConnectionFailedError
from biaslab.models.response_limit import check_size

if TYPE_CHECKING:
    import aiohttp

_VARIABLES_OF_THE_SDK = ("OPENAI_CUSTOM_HEADERS", "OPENAI_LOG", "OPENAI_PROXY")
_SUCCESS = range(200, 300)
_REDIRECTS = (301, 302, 303, 307, 308)
_IDLE_SECONDS = 4
"""We give up an idle connection before the server does, which vLLM does after 5 seconds."""
_LONGEST_HEADER = 100_000


class RedirectedError(Exception):
    """The server names another address. The SDK knows which credentials may go there."""


class IrregularResponseError(BadResponseError):
    """aiohttp refuses some headers that gateways send and the SDK takes, such as two lengths."""


@dataclass(frozen=True)
class _Response:
    status_code: int
    headers: Mapping[str, str]
    text: str


class StatusError(Exception):
    """The server refuses or fails. This has the words and the `response` of the SDK's errors."""

    def __init__(self, response: _Response) -> None:
        words = f"Error code: {response.status_code}"
        message = _message_in(response.text)
        if message:
            words += f" - {message}"
        super().__init__(words)
        self.response = response


def needs_the_sdk(address: Address) -> bool:
    """Whether there is a login in the URL, a proxy on the way, or a variable for the SDK."""
    url = urlsplit(address.base)
    if "@" in url.netloc or any(os.environ.get(name) for name in _VARIABLES_OF_THE_SDK):
        return True
    proxies = getproxies()
    exempt_hosts = {host.strip() for host in proxies.get("no", "").split(",")}
    if url.hostname in exempt_hosts or "*" in exempt_hosts:
        return False
    return bool(proxies.get(url.scheme) or proxies.get("all"))


class Connection:
    """It opens at the first call, and again after `close`. It has no timeout: `Caller` has that."""

    def __init__(self, address: Address, key: str, *, official: bool) -> None:
        self._base = address.base
        self._query = f"?{urlencode(address.query)}" if address.query else ""
        self._headers = {
            "Authorization": f"Bearer {key}",
            "Accept": "application/json",
            "Content-Type": "application/json",
            "User-Agent": "biaslab",
        }
        if official:  # they are for OpenAI alone
            self._headers |= _account_headers()
        self._session: aiohttp.ClientSession | None = None

    async def post(self, path: str, body: dict[str, Any]) -> Any:
        """The response's JSON, or its text if it is not JSON."""
        import aiohttp

        if self._session is None:
            self._session = self._new_session()
        url = f"{self._base}{path}{self._query}"
        data = json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode()
        try:
            async with self._session.post(url, data=data, allow_redirects=False) as response:
                if response.status in _REDIRECTS:
                    raise RedirectedError
                content = await _read_within_limit(response)
        except aiohttp.ClientResponseError as error:
            raise IrregularResponseError("the response is not regular HTTP") from error
        except (aiohttp.ClientError, OSError) as error:
            raise ConnectionFailedError from error  # its message may quote the URL's query

        if response.status not in _SUCCESS:
            text = content.decode(errors="replace")
            raise StatusError(_Response(response.status, response.headers, text))
        try:
            return json.loads(content)
        except ValueError:
            return content.decode(errors="replace")

    def _new_session(self) -> "aiohttp.ClientSession":
        import aiohttp

        certificates: Any = True
        if self._base.startswith("https:"):
            import httpx2

            # Those that the SDK trusts: the system's, or SSL_CERT_FILE or SSL_CERT_DIR.
            certificates = httpx2.create_ssl_context()
        connector = aiohttp.TCPConnector(
            limit=0,
            keepalive_timeout=_IDLE_SECONDS,
            ssl=certificates,
            # The system's. aiohttp would prefer aiodns, which misses some names on a local network.
            resolver=aiohttp.ThreadedResolver(),
        )
        return aiohttp.ClientSession(
            connector=connector,
            headers=self._headers,
            timeout=aiohttp.ClientTimeout(),
            # A load balancer may set a cookie. `unsafe` takes it from a bare IP address too.
            cookie_jar=aiohttp.CookieJar(unsafe=True, quote_cookie=False),
            max_line_size=_LONGEST_HEADER,
            max_field_size=_LONGEST_HEADER,
        )

    async def close(self) -> None:
        if self._session is not None:
            await self._session.close()
        self._session = None


def _account_headers() -> dict[str, str]:
    organization = os.environ.get("OPENAI_ORG_ID") or os.environ.get("OPENAI_ORGANIZATION")
    headers = {
        "OpenAI-Organization": organization,
        "OpenAI-Project": os.environ.get("OPENAI_PROJECT_ID"),
    }
    return {name: value for name, value in headers.items() if value}


async def _read_within_limit(response: "aiohttp.ClientResponse") -> bytearray:
    content = bytearray()
    while chunk := await response.content.readany():
        content += chunk
        check_size(len(content))
    return content


def _message_in(text: str) -> str | None:
    """OpenAI puts it under `error`, and some servers at the top."""
    try:
        body = json.loads(text)
    except ValueError:
        return None
    error = body.get("error", body) if isinstance(body, dict) else None
    message = error.get("message") if isinstance(error, dict) else None
    return message if isinstance(message, str) else None
