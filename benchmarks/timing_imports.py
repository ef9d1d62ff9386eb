"""Run a command of biaslab, and then say how much processor time its imports took.

    python benchmarks/timing_imports.py COMMAND ...

biaslab imports much only when it is needed, so the imports cannot be timed before the command.
"""

import atexit
import runpy
import sys
import threading
import time
from importlib import _bootstrap

find_and_load = _bootstrap._find_and_load  # Python calls it for each module that is not loaded yet
this_thread = threading.local()
seconds = []


def timed_find_and_load(*arguments: object) -> object:
    if getattr(this_thread, "is_importing", False):
        return find_and_load(*arguments)  # it is a part of the import that is being timed
    this_thread.is_importing = True
    began = time.thread_time()
    try:
        return find_and_load(*arguments)
    finally:
        seconds.append(time.thread_time() - began)
        this_thread.is_importing = False


if __name__ == "__main__":
    _bootstrap._find_and_load = timed_find_and_load
    atexit.register(lambda: print(f"\nImports took {sum(seconds):.3f} s", file=sys.stderr))
    del sys.path[0]  # so that no benchmark's name hides a package
    runpy.run_module("biaslab", run_name="__main__")
