"""The processor time of short commands, beside that of importing LangGraph and pandas.

    python benchmarks/startup.py [--rounds 3] [--only WORD ...] [--beside FOLDER]

Each time is of a whole process. The commands take turns, and each figure is the median of the
rounds. `--beside` names another checkout of biaslab, whose commands then take their turns too.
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
from statistics import median
from typing import NamedTuple

CHECKOUT = Path(__file__).resolve().parents[1]
BASELINE = "import langgraph.graph, pandas"
BASELINES = {
    BASELINE: BASELINE,
    # The command pauses the garbage collector while it imports, and any program could do that.
    "  the same with no garbage collection": f"import gc; gc.disable(); {BASELINE}; gc.freeze()",
}
THREE_ITEMS = "--n 3 --repeats 1"


class Times(NamedTuple):
    processor: float
    wall: float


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


def timed(arguments: list[str], checkout: Path, folder: str) -> Times:
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    began = time.perf_counter()
    with tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=folder,
            env=environment,
            stdout=subprocess.DEVNULL,
            stderr=errors,
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            errors.seek(0)
            sys.exit(f"{' '.join(arguments)} failed:\n{errors.read()}")
    return Times(usage.ru_utime + usage.ru_stime, time.perf_counter() - began)


def one_round(wanted: dict[str, str], checkouts: list[Path]) -> dict[tuple[str, Path], Times]:
    """Each checkout starts in an empty folder, so that no run finds stored replies."""
    with tempfile.TemporaryDirectory() as root:
        folders = {checkout: tempfile.mkdtemp(dir=root) for checkout in checkouts}
        times = {}
        for name, program in BASELINES.items():
            times[name, CHECKOUT] = timed(["-c", program], CHECKOUT, root)
        for name, command in wanted.items():
            for checkout, folder in folders.items():
                times[name, checkout] = timed(["-m", "biaslab", *command.split()], checkout, folder)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", nargs="+", metavar="WORD", help="Commands with such a word.")
    parser.add_argument("--beside", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    checkouts = [CHECKOUT]
    if options.beside:
        checkouts.append(options.beside.resolve())

    rounds: dict[tuple[str, Path], list[Times]] = defaultdict(list)
    with loopback_server() as url:
        wanted = commands(url)
        if options.only:
            wanted = {
                name: command
                for name, command in wanted.items()
                if set(name.split()) & set(options.only)
            }
        one_round(wanted, checkouts)  # It compiles the bytecode, and is not counted.
        for _ in range(options.rounds):
            for key, times in one_round(wanted, checkouts).items():
                rounds[key].append(times)

    baseline = median(times.processor for times in rounds[BASELINE, CHECKOUT])
    print(f"{'':44} processor   wall  ratio  range")
    for (name, checkout), all_times in rounds.items():
        label = name if checkout == CHECKOUT else f"  the same in {checkout.name}"
        seconds = [times.processor for times in all_times]
        wall = median(times.wall for times in all_times)
        print(
            f"{label:44} {median(seconds):7.2f} s {wall:5.2f} s {median(seconds) / baseline:5.2f}"
            f"  {min(seconds):.2f} to {max(seconds):.2f} s"
        )


if __name__ == "__main__":
    main()
