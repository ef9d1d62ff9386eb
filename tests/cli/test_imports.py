"""A command imports only the libraries that it uses, since imports are most of a short one's time.

`benchmarks/startup.py` measures the time itself.
"""

import subprocess
import sys

import pytest

import biaslab

NEVER = {
    *("flask", "genai_prices", "matplotlib", "networkx", "statsmodels", "torch", "transformers"),
    *("langchain_openai", "openai", "scipy.optimize", "scipy.sparse", "scipy.stats"),
}
ANALYSIS = {"pandas", "pyarrow", "scipy"}
GRAPHS = {"langchain_core", "langgraph"}
STUDIES = {"biaslab.core.study", "biaslab.scenarios", "jinja2"}

UNUSED = {
    "--help": ANALYSIS | GRAPHS | STUDIES | {"numpy", "pydantic"},
    "list": ANALYSIS | GRAPHS | STUDIES | {"numpy"},
    "export": ANALYSIS | GRAPHS | {"numpy"},
    "show framing --n 3": ANALYSIS | {"langgraph", "langsmith", "numpy"},
    "report": GRAPHS,
    "run framing anchoring bandwagon -m random -m {hosted} --n 3 --repeats 2": {
        "langgraph",
        "langsmith",
    },
}

PROBE = """
import atexit, gc, sys
from biaslab.cli.main import main
atexit.register(lambda: print(gc.isenabled(), *sys.modules))
main()
"""


@pytest.mark.parametrize("command", UNUSED)
def test_a_command_imports_nothing_that_it_does_not_use(command, tmp_path, server):
    if command in ("export", "report"):
        db = tmp_path / "biaslab.db"
        biaslab.run("framing", "random", n=3, repeats=1, db=db, progress=False)
    line = [sys.executable, "-c", PROBE, *command.format(hosted=server.model).split()]
    printed = subprocess.run(line, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True)
    collects_garbage, *modules = printed.stdout.splitlines()[-1].split()
    assert (NEVER | UNUSED[command]) & set(modules) == set()
    assert collects_garbage == "True"


AGENT = """
class Log:
    file = open("agent.log", "w")  # never closed

def agent(messages):
    Log.file.write("asked ")
    return "A"
"""


def test_a_file_that_a_users_code_leaves_open_is_written_to_its_end(tmp_path):
    (tmp_path / "mine.py").write_text(AGENT)
    command = "run framing -m agent:mine.py:agent --n 1 --repeats 1 --conditions gain"
    subprocess.run([sys.executable, "-m", "biaslab", *command.split()], cwd=tmp_path, check=True)
    assert (tmp_path / "agent.log").read_text() == "asked "
