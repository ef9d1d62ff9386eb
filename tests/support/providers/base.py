"""What all stand-ins share: the HTTP server, the record of requests, and a toy model.

A token is a word. Streaming, images and prompt caching are not copied. Tools are in tool_use.py.
"""

import json
import re
import threading
import traceback
import uuid
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from tests.support.server import DROP

# How long a model thinks at each effort, as a multiple of `reasoning_tokens`.
EFFORT_SCALE = {"none": 0, "minimal": 0.1, "low": 0.5, "medium": 1, "high": 2, "xhigh": 3, "max": 4}
INT64 = (-(2**63), 2**63 - 1)


class Rejection(Exception):
    """Ends the handling of a request with the provider's error."""

    def __init__(self, response):
        self.response = response


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: Message
    raw: bytes


@dataclass(eq=False)
class Received:
    """One request for a generation. Its status is None until answered, and if it was dropped."""

    path: str
    raw: bytes
    body: dict
    batched: bool
    status: int | None = None
    input_tokens: int = 0
    output_tokens: int = 0


@dataclass
class Generation:
    text: str
    input_tokens: int
    thinking_tokens: int
    cut_off: bool
    stop_sequence: str | None = None

    @property
    def output_tokens(self):
        return self.thinking_tokens + len(tokenize(self.text))

    @property
    def thoughts(self):
        return " ".join(["hmm"] * self.thinking_tokens)


def tokenize(text):
    return re.findall(r"\s*\S+", text)


def prompt_tokens(conversation):
    return sum(len(tokenize(text)) for _, text in conversation)


def text_of(content):
    """The text of a message's content, which is a string or a list of parts."""
    if isinstance(content, str):
        return content
    return "".join(part.get("text", "") for part in content or [])


def without_nulls(body):
    return {name: value for name, value in body.items() if value is not None}


def new_id(prefix):
    return prefix + uuid.uuid4().hex[:24]


class StandIn:
    """A provider's server. Tests may set these at any time:

    answer: from the conversation, a list of (role, text), to the answer's text. The roles are
        "system", "user" and "assistant", whatever the provider calls them.
    interrupt: from the body of a valid request to None, a Response to send instead, or DROP.
    reasoning_tokens: how long the model thinks at medium effort. See EFFORT_SCALE.
    first_token_odds: from the conversation to {token: probability}, for the first logprobs.
    key: the key that is accepted.

    A subclass gives `routes`, `check_key`, `check`, `reply`, `billed` and `error`.
    """

    key = "loopback-key"
    url_suffix = ""

    def __init__(self, model):
        self.model = model
        self.answer = lambda conversation: "yes"
        self.interrupt = lambda body: None
        self.first_token_odds = lambda conversation: {}
        self.reasoning_tokens = 300
        self.received = []
        self.lock = threading.RLock()
        self._crashes = []
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.stand_in = self
        self.url = f"http://127.0.0.1:{self._server.server_port}{self.url_suffix}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
        if self._crashes:
            raise RuntimeError(f"The stand-in or one of its callbacks failed:\n{self._crashes[0]}")

    @property
    def accepted(self):
        return [request for request in self.received if request.status == 200]

    def dispatch(self, request):
        try:
            for method, pattern, handler in self.routes():
                match = re.fullmatch(pattern, request.path)
                if match and method == request.method:
                    if handler != self.serve_generation:
                        self.check_key(request.headers)
                    return handler(request, *match.groups())
            return self.error(404, f"Invalid URL ({request.method} {request.path})")
        except Rejection as rejection:
            return rejection.response
        except Exception:
            # Kept for __exit__, or the client would take our bug for a passing outage.
            self._crashes.append(traceback.format_exc())
            return self.error(500, self._crashes[-1])

    def reject(self, message, status=400, **fields):
        raise Rejection(self.error(status, message, **fields))

    def parse(self, raw):
        try:
            body = json.loads(raw)
        except ValueError:
            body = None
        if not isinstance(body, dict):
            self.reject("The request body is not a valid JSON object.")
        return body

    def serve_generation(self, request):
        record = self.record(request.path, request.raw, batched=False)
        try:
            self.check_key(request.headers)
        except Rejection as rejection:
            return self.settle(record, rejection.response)
        return self.settle(record, self.respond(record))

    def record(self, path, raw, batched):
        record = Received(path, raw, self.parse(raw), batched)
        self.received.append(record)
        return record

    def respond(self, record):
        try:
            self.check(record.path, record.body)
            if record.body.get("stream"):
                self.reject("This stand-in does not stream.")
            return self.interrupt(record.body) or self.reply(record.path, record.body)
        except Rejection as rejection:
            return rejection.response

    def settle(self, record, response):
        """Notes the status, and bills the tokens that the response itself reports."""
        if response is not DROP:
            if response.status == 200 and isinstance(response.body, dict):
                record.input_tokens, record.output_tokens = self.billed(response.body)
            record.status = response.status
        return response

    def thinking_at(self, effort):
        return round(self.reasoning_tokens * EFFORT_SCALE[effort])

    def generate(self, conversation, cap, thinking=0, stop=None):
        """Thinks first, and answers with what is left of the cap."""
        text, stop_sequence = self.answer(conversation), None
        for sequence in [stop] if isinstance(stop, str) else stop or []:
            if sequence and sequence in text:
                text, stop_sequence = text.partition(sequence)[0], sequence
        tokens, input_tokens = tokenize(text), prompt_tokens(conversation)
        if thinking + len(tokens) <= cap:
            return Generation(text, input_tokens, thinking, False, stop_sequence)
        thinking = min(thinking, cap)
        return Generation("".join(tokens[: cap - thinking]), input_tokens, thinking, True)


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, request, client_address):
        """Clients that are killed reset their connections."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def serve(self):
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        request = Request(self.command, address.path, query, self.headers, self.read_body())
        response = self.server.stand_in.dispatch(request)
        if response is DROP:
            self.close_connection = True
            return
        data = response.body
        if not isinstance(data, bytes):
            data = json.dumps(data).encode()
        self.send_response(response.status)
        headers = {"content-type": "application/json", "content-length": str(len(data))}
        for name, value in (headers | response.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_DELETE = serve

    def read_body(self):
        if self.headers.get("transfer-encoding") != "chunked":
            return self.read_exactly(int(self.headers.get("content-length", 0)))
        data = b""
        while size := int(self.rfile.readline(), 16):
            data += self.read_exactly(size)
            self.rfile.readline()
        self.rfile.readline()
        return data

    def read_exactly(self, size):
        data = self.rfile.read(size)
        if len(data) < size:
            raise ConnectionError("The client left in the middle of its request")
        return data

    def log_message(self, *_):
        pass
