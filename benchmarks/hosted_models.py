"""Answers a second from a loopback server, beside other tools, and under a server's limit.

    python3 -m venv peers
    peers/bin/pip install inspect-ai 'lm-eval[api]' langgraph langchain-openai
    python benchmarks/hosted_models.py --peers peers/bin/python

The tools take turns, each in a new process and with 16 calls in flight. Each is timed in two ways:
from its first request until it returns, and as a whole process. biaslab's times include storing
every answer and reading them back, and its command also estimates and prints the effects.
"""

import argparse
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import httpx

import biaslab

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE))
from loopback import RATE, SLOTS  # noqa: E402

STUDY = "battery@1"
OUR_PROGRAM = """
import sys, time, biaslab
study, model, n, repeats, db = sys.argv[1:]
results = biaslab.run(study, model, n=int(n), repeats=int(repeats), db=db, progress=False)
assert results.complete
print(time.time())
"""


@dataclass(frozen=True)
class Case:
    n: int
    """The items of each study. One item of each makes 17 prompts."""
    repeats: int
    tools: tuple[str, ...]


CASES = {
    "distinct": Case(177, 1, ("biaslab", "command", "openai_name", "langgraph", "lm_eval")),
    "few": Case(18, 1, ("biaslab", "inspect")),
    "repeats": Case(10, 111, ("biaslab", "lm_eval")),
}
OUR_TOOLS = ("biaslab", "command", "openai_name")
LIMITS = ("rate", "silent", "slots")
UNDER_A_LIMIT = Case(120, 1, ("biaslab",))


@dataclass(frozen=True)
class Timing:
    requests: int
    answers: int
    from_first_request: float
    whole_process: float
    processor: float
    """The processor time of the whole process, which other work on the machine changes least."""
    server_busy: float
    """The seconds that the requests spent in a server with a limit, added up."""


@contextmanager
def serving(*limit: str) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    line = [sys.executable, str(HERE / "loopback.py"), str(port), *limit]
    with subprocess.Popen(line, stdout=subprocess.PIPE) as server:
        server.stdout.readline()
        try:
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def prompts_of(case: Case) -> list[str]:
    previews = biaslab.show(STUDY, n=case.n)
    return [prompt.messages[0].content for preview in previews for prompt in preview.prompts]


def command_line(tool: str, case: Case, url: str, folder: Path, peers: str | None) -> list[str]:
    model = f"openai:bench@{url}"
    if tool == "openai_name":  # LangChain words the requests to OpenAI's own models
        model = f"openai:gpt-4o-mini@{url}"
    n = str(case.n)
    repeats = str(case.repeats)
    db = str(folder / "results.db")
    if tool in ("biaslab", "openai_name"):
        return [sys.executable, "-c", OUR_PROGRAM, STUDY, model, n, repeats, db]
    if tool == "command":
        options = ["-m", model, "--n", n, "--repeats", repeats, "--db", db]
        return [sys.executable, "-m", "biaslab", "run", STUDY, *options]
    file = folder / "prompts.json"
    file.write_text(json.dumps(prompts_of(case) * case.repeats))
    return [str(peers), str(HERE / "peers.py"), tool, url, str(file)]


def processor_time_of_children() -> float:
    """Only those that have ended count, so the server does not."""
    times = os.times()
    return times.children_user + times.children_system


def timed(tool: str, case: Case, url: str, peers: str | None = None) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        line = command_line(tool, case, url, Path(folder), peers)
        processor_before = processor_time_of_children()
        started = time.time()
        process = subprocess.run(line, capture_output=True, text=True)
        ended = time.time()
    assert process.returncode == 0, process.stderr
    returned = ended if tool == "command" else float(process.stdout.split()[-1])
    counts = httpx.get(url, trust_env=False).json()
    return Timing(
        requests=counts["requests"],
        answers=counts["answers"],
        from_first_request=returned - counts["first"],
        whole_process=ended - started,
        processor=processor_time_of_children() - processor_before,
        server_busy=counts.get("busy_seconds", 0),
    )


def spread(values: list[float], digits: int) -> str:
    return f"{median(values):,.{digits}f} ({min(values):,.{digits}f} to {max(values):,.{digits}f})"


def compare(name: str, rounds: int, peers: str | None) -> None:
    case = CASES[name]
    tools = [tool for tool in case.tools if peers or tool in OUR_TOOLS]
    timings: dict[str, list[Timing]] = {tool: [] for tool in tools}
    with serving() as url:
        for _ in range(rounds):
            for tool in tools:
                timings[tool].append(timed(tool, case, url, peers))
    prompts = prompts_of(case)
    print(f"{name}: {len(prompts):,} prompts, of which {len(set(prompts)):,} differ")
    for tool, runs in timings.items():
        rates = [run.answers / run.from_first_request for run in runs]
        seconds = [run.whole_process for run in runs]
        processor = [run.processor for run in runs]
        print(
            f"  {tool}: {spread(rates, 0)} answers a second from the first request, "
            f"{spread(seconds, 1)} s as a process, {spread(processor, 1)} s of processor time. "
            f"{runs[0].answers:,} answers in {runs[0].requests:,} requests.",
            flush=True,
        )


def share_of_limit(limit: str) -> float:
    with serving(limit) as url:
        run = timed("biaslab", UNDER_A_LIMIT, url)
    if limit == "slots":
        return run.server_busy / (run.from_first_request * SLOTS)
    # A bucket starts with a second's worth of requests, which is not counted in our favour.
    return run.requests / (RATE * (run.from_first_request + 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", help="the Python of the other tools' environment")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--cases", nargs="*", choices=CASES, default=list(CASES))
    parser.add_argument("--limits", nargs="*", choices=LIMITS, default=LIMITS)
    options = parser.parse_args()
    for name in options.cases:
        compare(name, options.rounds, options.peers)
    for limit in options.limits:
        percentages = [100 * share_of_limit(limit) for _ in range(options.rounds)]
        print(f"limit {limit}: {spread(percentages, 1)}% of what the server allows", flush=True)


if __name__ == "__main__":
    main()
