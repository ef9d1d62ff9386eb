"""Serving the application with waitress."""

import gc
import logging
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from flask import Flask
from waitress.server import create_server

from biaslab.errors import InputError
from biaslab.human_study.app import HAS_MODELS_KEY, LOCAL_MODEL_KEY
from biaslab.human_study.connections import ConnectionLoop
from biaslab.human_study.processes import also_in_children, on_one_core
from biaslab.human_study.request_limits import MAX_REQUEST_BYTES
from biaslab.store.store import Store

_CONNECTIONS = 2000
"""Browsers keep connections open, and waitress's own limit of 100 makes the rest time out."""
_CONNECTIONS_ON_WINDOWS = 500
"""On Windows, Python's select() takes at most 512 sockets."""
_MIN_CONNECTIONS = 50
_SPARE_FILES = 100
"""How many open files are set aside for all that is not a connection."""
_THREADS = 4
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000
_IDLE_CONNECTION_SECONDS = 30
_MAX_BODY_BYTES = 4 * MAX_REQUEST_BYTES
"""Above the application's limit, so that most refusals are its own page and not waitress's."""


def listen(host: str, port: int) -> socket.socket:
    """Take the port first, so that a second server changes nothing before it fails."""
    family = socket.AF_INET6 if _is_ipv6(host) else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=_CONNECTIONS)
    except (OSError, OverflowError, TypeError) as error:
        raise InputError(
            f"Cannot listen on {host}:{port}: {_cause(error)}. Choose another --host or --port."
        ) from None


def _cause(error: Exception) -> str:
    message = str(error)
    if isinstance(error, OSError) and error.strerror:
        message = error.strerror
    # Python adds "(while attempting to bind on address ...)", which our message says already.
    return message.split(" (")[0].rstrip(".")


def local_address(host: str, listener: socket.socket) -> str:
    """An address at which a browser on this machine reaches the server."""
    port = listener.getsockname()[1]
    if _is_ipv6(host):
        return f"http://[{host}]:{port}"
    return f"http://{host.replace('0.0.0.0', '127.0.0.1')}:{port}"


def _is_ipv6(host: str) -> bool:
    return ":" in host


def run(app: Flask, listener: socket.socket, ready: Callable[[], None], processes: int = 1) -> None:
    """Call `ready`, and serve until Ctrl-C."""
    # A local model needs every core, and so do several processes between them.
    keeps_to_one_core = processes == 1 and not app.config[LOCAL_MODEL_KEY]
    with (
        on_one_core() if keeps_to_one_core else nullcontext(),
        _little_garbage_collection(),
        also_in_children(
            processes - 1, lambda: _serve(app, listener, processes, ready=lambda: None)
        ),
    ):
        _serve(app, listener, processes, ready)


def _serve(app: Flask, listener: socket.socket, processes: int, ready: Callable[[], None]) -> None:
    threads = _THREADS
    # A thread that has the file's lock and waits for Python's holds up the other processes. So each
    # gets one thread, unless requests have to wait for models.
    if processes > 1 and not app.config[HAS_MODELS_KEY]:
        threads = 1
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is normal
    sockets: dict[int, Any] = {}
    server = create_server(
        app,
        map=sockets,
        sockets=[listener],
        threads=threads,
        connection_limit=_connections_allowed(),
        backlog=_CONNECTIONS,
        channel_timeout=_IDLE_CONNECTION_SECONDS,
        max_request_body_size=_MAX_BODY_BYTES,
        inbuf_overflow=_MAX_BODY_BYTES,  # no answer goes to a temporary file
        clear_untrusted_proxy_headers=False,  # the application decides which to trust
        log_socket_errors=False,  # such log lines name the client's address
        ident="biaslab",
    )
    loop = ConnectionLoop(server, sockets, shares_port=processes > 1)
    with suppress(KeyboardInterrupt, SystemExit):
        ready()
        loop.run()
    server.task_dispatcher.shutdown()


@contextmanager
def _little_garbage_collection() -> Iterator[None]:
    """By default Python would go through all that has been imported, while everyone waits."""
    usual = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
        gc.unfreeze()


def _connections_allowed() -> int:
    """How many connections fit. Each is an open file, so a low limit on those is raised first."""
    if sys.platform == "win32":
        return _CONNECTIONS_ON_WINDOWS
    import resource

    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    files_wanted = _CONNECTIONS + _SPARE_FILES
    # A negative limit means that there is none.
    if soft_limit < 0 or soft_limit >= files_wanted:
        return _CONNECTIONS
    if hard_limit > 0:
        files_wanted = min(files_wanted, hard_limit)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (files_wanted, hard_limit))
    files_allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return max(_MIN_CONNECTIONS, files_allowed - _SPARE_FILES)


def finish_writing(path: Path, say: Callable[[str], None]) -> None:
    """Move the last answers from SQLite's log into the results file, once serving has ended.

    SQLite does so itself when the last connection closes, but those of the threads stay open.
    """
    with Store.open(path) as store:
        if not store.empty_the_log():
            say(f"Another program is using {path}. Until it ends, copy {path}-wal with it.")
