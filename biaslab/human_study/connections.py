"""Watching waitress's connections at a cost that does not grow with their number.

Waitress's own loop asks every open connection for its state, several times for each request, and
each browser keeps one open. This loop asks only those to which something has happened.
"""

import selectors
import threading
import time
from collections import deque
from typing import Any

from waitress import wasyncore
from waitress.channel import HTTPChannel

_PAUSE_AFTER_ACCEPTING_SECONDS = 0.002
_SWEEP_SECONDS = 1
"""How often every connection is asked, which finds those that waitress wants closed as idle."""


class ConnectionLoop:
    def __init__(self, server: Any, sockets: dict[int, Any], *, shares_port: bool = False) -> None:
        """`sockets` is the `map` with which the waitress server was made, by file descriptor."""
        self._server = server
        self._shares_port = shares_port
        self._sockets = sockets
        self._selector = selectors.DefaultSelector()
        self._watched: dict[int, tuple[object, int]] = {}
        """By descriptor, the connection that has it and the events for which it waits."""
        self._changed: deque[int] = deque()
        self._note_changes()

    def run(self) -> None:
        """Until an exception, such as that of Ctrl-C."""
        listener = self._server.socket.fileno()
        next_sweep = 0.0
        with self._selector:
            while True:
                self._changed.append(listener)  # it stops listening at the limit on connections
                if time.monotonic() >= next_sweep:
                    self._changed.extend(self._sockets)
                    next_sweep = time.monotonic() + _SWEEP_SECONDS
                while self._changed:
                    self._watch(self._changed.popleft())
                for key, events in self._selector.select(_SWEEP_SECONDS):
                    self._handle(key, events)

    def _note_changes(self) -> None:
        """Learn of each new connection, and of each that a request's thread wakes this loop for."""
        changed = self._changed
        this_thread = threading.local()
        wake_loop = self._server.pull_trigger

        class Connection(HTTPChannel):
            def __init__(self, server: Any, sock: Any, *arguments: Any, **options: Any) -> None:
                super().__init__(server, sock, *arguments, **options)
                self.descriptor = sock.fileno()
                changed.append(self.descriptor)

            def service(self) -> None:
                this_thread.descriptor = self.descriptor
                super().service()

        def note_and_wake() -> None:
            changed.append(this_thread.descriptor)
            wake_loop()

        self._server.channel_class = Connection
        self._server.pull_trigger = note_and_wake

    def _handle(self, key: selectors.SelectorKey, events: int) -> None:
        for event, handle in (
            (selectors.EVENT_READ, wasyncore.read),
            (selectors.EVENT_WRITE, wasyncore.write),
        ):
            is_still_open = self._sockets.get(key.fd) is key.data
            if events & event and is_still_open:
                handle(key.data)
        self._changed.append(key.fd)
        if self._shares_port and key.data is self._server:
            # Or one process would take all who arrive together, and keep them.
            time.sleep(_PAUSE_AFTER_ACCEPTING_SECONDS)

    def _watch(self, descriptor: int) -> None:
        """Wait for what the connection wants now. A closed one's descriptor may be reused."""
        connection = self._sockets.get(descriptor)
        events = 0
        if connection is not None and connection.readable():
            events |= selectors.EVENT_READ
        if connection is not None and connection.writable():
            events |= selectors.EVENT_WRITE
        if self._watched.get(descriptor) == (connection, events):
            return
        if self._watched.pop(descriptor, None):
            self._selector.unregister(descriptor)
        if events:
            self._selector.register(descriptor, events, connection)
            self._watched[descriptor] = (connection, events)
