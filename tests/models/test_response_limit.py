import itertools
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import biaslab
from biaslab.models import response_limit
from tests.support.server import completion

STUDY = biaslab.Study(name="s", items=[{"id": "a"}], conditions={"a": "Go?"}, answer="yes-no")


@pytest.fixture(autouse=True)
def low_limit(monkeypatch):
    monkeypatch.setattr(response_limit, "MAX_MB", 1)


@pytest.mark.parametrize("status", [200, 500])
def test_a_reply_that_never_ends_stops_the_run(run, status):
    class Endless(BaseHTTPRequestHandler):
        def do_POST(self):
            self.send_response(status)
            self.end_headers()
            with suppress(OSError):
                for chunk in itertools.repeat(b"a" * 65_536):
                    self.wfile.write(chunk)

    with ThreadingHTTPServer(("127.0.0.1", 0), Endless) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        with pytest.raises(biaslab.StoppedError, match="larger than the limit of 1 MB"):
            run(STUDY, f"openai:endless@http://127.0.0.1:{server.server_port}/v1")
        server.shutdown()


def test_repeats_that_are_too_large_together_are_asked_for_apart(run, server):
    server.script = lambda body: completion("yes", padding="a" * 600_000 * body.get("n", 1))
    results = run(STUDY, server.model, repeats=2)
    assert list(results.observations["value"]) == ["yes", "yes"]
