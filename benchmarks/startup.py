"""The processor time of short commands, beside that of importing LangGraph and pandas.

    python benchmarks/startup.py [--rounds 3] [--only WORD ...] [--beside FOLDER]

Each time is of a whole process, and each figure is the median of the rounds. A machine's speed can
change within a round, so the baseline runs between any two commands, and a ratio is to the mean of
the baselines on either side. `--beside` names another checkout of biaslab, to be timed in turn.
"""

import argparse
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

CHECKOUT = Path(__file__).resolve().parents[1]
BASELINE = "import langgraph.graph, pandas"
# The command pauses the garbage collector while it imports, and any program could do that.
PAUSED_BASELINE = f"import gc; gc.disable(); {BASELINE}; gc.freeze()"
THREE_ITEMS = "--n 3 --repeats 1"


class Times(NamedTuple):
    processor: float
    wall: float


class Job(NamedTuple):
    label: str
    arguments: list[str]
    checkout: Path = CHECKOUT


BASELINE_JOB = Job(BASELINE, ["-c", BASELINE])


def commands(url: str) -> dict[str, str]:
    """In this order, since `export` and `report` read the file of the first."""
    return {
        "run framing": f"run framing -m random {THREE_ITEMS}",
        "run framing, hosted": f"run framing -m openai:m@{url} {THREE_ITEMS} --db hosted.db",
        "run choice-evaluation": "run choice-evaluation -m random --n 3 --db choice.db",
        "report": "report",
        "export": "export",
        "show framing": "show framing",
        "show screen": "show screen",
        "list": "list",
        "--help": "--help",
    }


@contextmanager
def loopback_server() -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        _, free_port = probe.getsockname()
    line = [sys.executable, CHECKOUT / "benchmarks" / "loopback.py", str(free_port)]
    with subprocess.Popen(line, stdout=subprocess.PIPE) as server:
        try:
            server.stdout.readline()  # It prints a line when it is ready.
            yield f"http://127.0.0.1:{free_port}/v1"
        finally:
            server.terminate()


def timed(job: Job, folder: str) -> Times:
    environment = os.environ | {"PYTHONPATH": str(job.checkout)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    began = time.perf_counter()
    with tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen(
            [sys.executable, *job.arguments],
            cwd=folder,
            env=environment,
            stdout=subprocess.DEVNULL,
            stderr=errors,
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            errors.seek(0)
            sys.exit(f"{job.label} failed:\n{errors.read()}")
    return Times(usage.ru_utime + usage.ru_stime, time.perf_counter() - began)


def jobs_for(url: str, only: list[str] | None, beside: Path | None) -> list[Job]:
    jobs = [Job("  with the collector paused", ["-c", PAUSED_BASELINE])]
    for name, command in commands(url).items():
        if only and set(name.split()).isdisjoint(only):
            continue
        arguments = ["-m", "biaslab", *command.split()]
        jobs.append(Job(name, arguments))
        if beside:
            jobs.append(Job(f"  {name}, in {beside.name}", arguments, beside.resolve()))
    return jobs


def one_round(jobs: list[Job]) -> list[Times]:
    """Each checkout starts in an empty folder, so that no run finds stored replies."""
    with tempfile.TemporaryDirectory() as root:
        checkouts = {job.checkout for job in jobs}
        folders = {checkout: tempfile.mkdtemp(dir=root) for checkout in checkouts}
        return [timed(job, folders[job.checkout]) for job in jobs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", nargs="+", metavar="WORD", help="Commands with such a word.")
    parser.add_argument("--beside", type=Path, metavar="FOLDER")
    options = parser.parse_args()

    all_times: dict[str, list[Times]] = defaultdict(list)
    ratios: dict[str, list[float]] = defaultdict(list, {BASELINE: [1.0]})
    with loopback_server() as url:
        jobs = jobs_for(url, options.only, options.beside)
        one_round(jobs)  # It compiles the bytecode, and is not counted.
        turns = [BASELINE_JOB]
        for job in jobs:
            turns += [job, BASELINE_JOB]
        for _ in range(options.rounds):
            times = one_round(turns)
            for place, job in enumerate(turns):
                all_times[job.label].append(times[place])
                if job is not BASELINE_JOB:
                    baseline = mean([times[place - 1].processor, times[place + 1].processor])
                    ratios[job.label].append(times[place].processor / baseline)

    print(f"{'':44} processor    wall  ratio  range")
    for label, times in all_times.items():
        processor = median(each.processor for each in times)
        wall = median(each.wall for each in times)
        print(
            f"{label:44} {processor:7.2f} s {wall:5.2f} s {median(ratios[label]):6.2f}"
            f"  {min(ratios[label]):.2f} to {max(ratios[label]):.2f}"
        )


if __name__ == "__main__":
    main()
