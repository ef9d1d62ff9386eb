import gc
import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

import biaslab
from biaslab.models import caller
from biaslab.runtime import batch_tracking, batch_waves
from tests.support.hosted import serving
from tests.support.server import Server

PROVIDERS = ("OPENAI_", "AZURE_OPENAI_", "ANTHROPIC_", "GOOGLE_", "GEMINI_", "DEEPSEEK_")
PROVIDERS += ("LANGSMITH_", "LANGCHAIN_")

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.register_profile(
    "long", derandomize=False, max_examples=int(os.environ.get("EXAMPLES", 5000)), deadline=None
)
settings.load_profile("quick")

# A shell's background job ignores Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """Spare the garbage collector from walking every imported module again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """An empty folder, no real key, and no long waits between retries."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(PROVIDERS):
            monkeypatch.delenv(name)
    monkeypatch.setattr(caller, "FIRST_BACKOFF", 0.01)
    monkeypatch.setattr(batch_waves, "FIRST_POLL_SECONDS", 0.01)
    monkeypatch.setattr(batch_tracking, "SEARCH_SECONDS", 0.05)


@pytest.fixture
def test_data():
    if "BIASLAB_TEST_DATA" not in os.environ:
        pytest.skip("BIASLAB_TEST_DATA names no folder of public test data")
    folder = Path(os.environ["BIASLAB_TEST_DATA"])
    assert folder.is_dir()
    return folder


@pytest.fixture
def server():
    with Server() as running:
        yield running


@pytest.fixture
def serve(monkeypatch):
    """Starts a provider's stand-in, which runs until the test ends."""
    with ExitStack() as stack:
        yield lambda model, **options: stack.enter_context(serving(monkeypatch, model, **options))


def program(name, variable):
    """The test skips if the program is not on PATH, unless the variable names it."""
    found = shutil.which(os.environ.get(variable, name))
    if not found:
        assert variable not in os.environ
        pytest.skip(f"There is no {name} on PATH, and {variable} names no other")
    return found


@pytest.fixture
def rscript():
    """Runs R with these arguments."""
    found = program("Rscript", "BIASLAB_RSCRIPT")
    return lambda *args: subprocess.run([found, *args], capture_output=True, text=True, timeout=600)


@pytest.fixture
def pdflatex():
    return program("pdflatex", "BIASLAB_PDFLATEX")


@pytest.fixture(scope="module")
def browser():
    found = program("chromium", "BIASLAB_BROWSER")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=found, args=quiet)


@pytest.fixture
def run():
    return lambda *args, **options: biaslab.run(*args, progress=False, **options)


@pytest.fixture
def command():
    """Runs biaslab in a process of its own, as a user does."""

    def execute(*args, **options):
        line = [sys.executable, "-m", "biaslab", *map(str, args)]
        return subprocess.run(line, capture_output=True, text=True, timeout=300, **options)

    return execute
