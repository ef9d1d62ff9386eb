"""Sparing the command from searching its libraries for garbage.

Imports make many objects and hardly any garbage. Python would search them again and again, and once
more at exit, which takes a quarter of a short run. So the command pauses the collector while it
imports, and then sets all that there is aside for good. A program that calls the API is left alone.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_may_set_aside = False


def start_command() -> None:
    global _may_set_aside
    _may_set_aside = True


def before_users_code() -> None:
    """Its objects must be collected at exit, or a file that it left open would lose its end."""
    global _may_set_aside
    _may_set_aside = False


@contextmanager
def importing() -> Iterator[None]:
    if not (_may_set_aside and gc.isenabled()):
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        if _may_set_aside:
            gc.freeze()
        gc.enable()
