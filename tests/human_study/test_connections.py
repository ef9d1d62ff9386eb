"""The loop that watches waitress's connections."""

import socket
import sys
import threading
import time
from contextlib import ExitStack, suppress
from http.client import HTTPConnection

import pytest
from waitress.server import create_server

from biaslab.human_study.connections import ConnectionLoop


def as_many_bytes_as_asked(environ, start_response):
    size = int(environ["PATH_INFO"].strip("/"))
    start_response("200 OK", [("Content-Length", str(size))])
    return [b"x" * size]


@pytest.fixture
def address():
    listener = socket.create_server(("127.0.0.1", 0))
    sockets = {}
    limits = {"channel_timeout": 1, "cleanup_interval": 1, "connection_limit": 10}
    server = create_server(as_many_bytes_as_asked, map=sockets, sockets=[listener], **limits)
    loop = ConnectionLoop(server, sockets)

    def run():
        with suppress(SystemExit):
            loop.run()

    thread = threading.Thread(target=run)
    thread.start()
    yield listener.getsockname()
    server.readable = sys.exit
    thread.join()
    server.task_dispatcher.shutdown()
    for connection in list(sockets.values()):
        connection.close()


def test_a_slow_reader_of_a_large_file_gets_all_of_it_and_holds_nobody_up(address):
    slow, quick = (HTTPConnection(*address, timeout=10) for _ in range(2))
    slow.request("GET", "/20000000")
    time.sleep(0.1)
    for size in (1, 2, 3):
        quick.request("GET", f"/{size}")
        assert quick.getresponse().read() == b"x" * size
    assert len(slow.getresponse().read()) == 20_000_000
    slow.close(), quick.close()


def test_idle_connections_are_closed_to_make_room(address):
    with ExitStack() as stack:
        idle = [stack.enter_context(socket.create_connection(address, 10)) for _ in range(10)]
        last = HTTPConnection(*address, timeout=10)
        last.request("GET", "/1")
        assert last.getresponse().read() == b"x"
        assert idle[0].recv(1) == b""
        last.close()
