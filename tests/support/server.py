"""A real HTTP server on loopback that speaks the chat-completions protocol from a script."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DROP = object()


@dataclass
class Response:
    status: int
    body: object
    headers: dict = field(default_factory=dict)


def completion(text, finish="stop", tokens=3, **message):
    choice = {"index": 0, "message": {"role": "assistant", "content": text, **message}}
    usage = {"prompt_tokens": 11, "completion_tokens": tokens, "total_tokens": 11 + tokens}
    body = {"id": "1", "object": "chat.completion", "created": 1, "model": "scripted"}
    return Response(200, body | {"choices": [choice | {"finish_reason": finish}], "usage": usage})


def error(status, message="It failed", headers=None, **fields):
    return Response(status, {"error": {"message": message, **fields}}, headers or {})


def last_message(body):
    return body["messages"][-1]["content"]


class Server(ThreadingHTTPServer):
    """`script` maps a request's body to a text, a Response, or DROP."""

    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = lambda body: "yes"
        self.bodies, self.headers, self.paths, self.times = [], [], [], []
        self.active = self.peak = 0
        self.lock = threading.Lock()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.model = f"openai:scripted@{self.url}"

    def first(self, *responses, then="yes"):
        queue = list(responses)
        self.script = lambda body: queue.pop(0) if queue else then

    def handle_error(self, request, client_address):
        """Clients that are killed reset their connections."""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        with server.lock:
            server.bodies.append(body)
            server.headers.append({name.lower(): value for name, value in self.headers.items()})
            server.paths.append(self.path)
            server.times.append(time.monotonic())
            server.active += 1
            server.peak = max(server.peak, server.active)
        response = server.script(body)
        with server.lock:
            server.active -= 1
        if response is DROP:
            self.close_connection = True
            return
        response = completion(response) if isinstance(response, str) else response
        raw = isinstance(response.body, bytes)
        data = response.body if raw else json.dumps(response.body).encode()
        with suppress(OSError):
            self.send_response(response.status)
            fixed = {"content-type": "application/json", "content-length": str(len(data))}
            for name, value in (fixed | response.headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass
