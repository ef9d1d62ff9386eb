"""Serving the application with waitress."""

import logging
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

from flask import Flask
from waitress.server import create_server

from biaslab.errors import InputError
from biaslab.human_study.guards import MAX_REQUEST_BYTES

CONNECTIONS = 2000
"""Browsers keep connections open, and waitress's own limit of 100 makes the rest time out."""
_THREADS = 4


def listen(host: str, port: int) -> socket.socket:
    """Take the port first, so that a second server changes nothing before it fails."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=CONNECTIONS)
    except (OSError, OverflowError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).split(" (")[0].rstrip(".")
        raise InputError(
            f"Cannot listen on {host}:{port}: {cause}. Choose another --host or --port."
        ) from None


def run(app: Flask, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Returns at Ctrl-C."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is normal
    server = create_server(
        app,
        sockets=[listener],
        threads=_THREADS,
        connection_limit=_connections_allowed(),
        backlog=CONNECTIONS,
        asyncore_use_poll=True,  # select() fails past 1,024 files
        channel_timeout=30,
        max_request_body_size=4 * MAX_REQUEST_BYTES,  # below this, the refusal is a page of ours
        inbuf_overflow=4 * MAX_REQUEST_BYTES,  # no answer goes to a temporary file
        clear_untrusted_proxy_headers=False,  # the application decides which to trust
        log_socket_errors=False,  # they name the client's address
        ident="biaslab",
    )
    ready()
    server.run()


def _connections_allowed() -> int:
    if sys.platform == "win32":
        return 500  # its select() takes no more
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = CONNECTIONS + 100
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (min(wanted, hard) if hard > 0 else wanted, hard)
            )
        return max(50, resource.getrlimit(resource.RLIMIT_NOFILE)[0] - 100)
    return CONNECTIONS
