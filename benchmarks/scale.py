"""How the processor time and the memory of whole commands grow with the data.

    python benchmarks/scale.py [--rounds 3] [--keep FOLDER] [WORKLOAD ...]

Each workload is run at the least size, at a usual one, and at ten times that. The sizes take turns.

    items      framing on one model, with 221 items and 10 repeats, and then 2,210 items
    repeats    framing on one model, with 20 items and 111 repeats, and then 1,110 repeats
    models     framing, with 30 items and 5 repeats, on 3 models and then on 30
    free-text  choice-evaluation by chance, with its 50 items and then 500
    people     choice-evaluation as a questionnaire, with 100 scripted people and then 1,000
    battery    the whole of battery@1 by chance, once, and only if it is named

A model is the loopback server, whose own time is not counted. Growth is the work at ten times the
size over that at the usual size, each less the work at the least size. So 10 is in proportion to
the data, whatever a process takes to start. Work is the time that is not spent on imports. This
needs Linux, for its unit of memory.
"""

import argparse
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
SIZES = ("least", "usual", "tenfold")
FREE_TEXT = ("choice-evaluation", "-m", "random")
# Another setting makes another scoring, so every text is scored anew.
SCORE_ANEW = ("score", "--scorer", "random", "--set", "roles.scorer.max_tokens=99")
# The transcripts stop at a fixed size, and so would hide how the rest of the page grows.
READING_COMMANDS = {
    "report": ("report", "--html", "report.html", "--transcripts", "0"),
    "export": ("export", "--out", "observations.csv"),
    "merge": ("merge", "biaslab.db", "--db", "merged.db"),
}

Commands = dict[str, Sequence[str]]
"""The arguments of each command, in the order in which they are run."""


class Cost(NamedTuple):
    seconds: float
    """The processor time of the whole process, in user and system mode."""
    work: float
    """The part of it that was not spent on imports."""
    megabytes: float
    """The peak of its resident memory."""


class Workload(NamedTuple):
    counts: tuple[int, int, int]
    """How many there are, at each of the `SIZES`, of whatever grows."""
    commands: Callable[[int], Commands]
    has_people: bool = False


def workloads(server: str) -> dict[str, Workload]:
    def on_models(*, models: int = 1, items: int, repeats: int) -> Commands:
        run = ["run", "framing", "--n", str(items), "--repeats", str(repeats)]
        for number in range(models):
            run += ["-m", f"openai:model-{number}@{server}"]
        return {"run": run, "resume": run, "score": ["score"], **READING_COMMANDS}

    def items(count: int) -> Commands:
        return on_models(items=count, repeats=10)

    def repeats(count: int) -> Commands:
        return on_models(items=20, repeats=count)

    def models(count: int) -> Commands:
        if count == 0:  # there must be a model, so it gets next to nothing to do
            commands = on_models(items=2, repeats=1)
        else:
            commands = on_models(models=count, items=30, repeats=5)
        return commands | {"compare": ["compare"]}

    def free_text(count: int) -> Commands:
        run = ["run", *FREE_TEXT, "--n", str(count)]
        return {"run": run, "resume": run, "score": SCORE_ANEW, **READING_COMMANDS}

    def people(_count: int) -> Commands:
        return {"score": SCORE_ANEW, **READING_COMMANDS}

    return {
        "items": Workload((2, 221, 2_210), items),
        "repeats": Workload((1, 111, 1_110), repeats),
        "models": Workload((0, 3, 30), models),
        "free-text": Workload((2, 50, 500), free_text),
        "people": Workload((2, 100, 1_000), people, has_people=True),
    }


def cost_of(arguments: Sequence[str], folder: Path) -> Cost:
    line = [sys.executable, str(HERE / "timing_imports.py"), *arguments]
    log = folder / "stderr.txt"
    with log.open("w") as errors:
        process = subprocess.Popen(line, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors)
    _, status, usage = os.wait4(process.pid, 0)
    said = log.read_text()
    if status != 0:
        raise SystemExit(f"biaslab {' '.join(arguments)} failed:\n{said}")
    [imports] = re.findall(r"^Imports took ([\d.]+) s", said, re.MULTILINE)
    seconds = usage.ru_utime + usage.ru_stime
    return Cost(seconds, seconds - float(imports), usage.ru_maxrss * 1024 / 1e6)


def measure(name: str, workload: Workload, folder: Path, rounds: int) -> None:
    folders = [folder / f"{name}-{size}" for size in SIZES]
    files_of_people = [folder / f"{name}-{size}.db" for size in SIZES]
    if workload.has_people:
        for count, db in zip(workload.counts, files_of_people, strict=True):
            if not db.exists():
                line = [sys.executable, str(HERE / "scripted_people.py"), str(count), str(db)]
                subprocess.run(line, check=True)

    commands = [workload.commands(count) for count in workload.counts]
    costs: dict[str, list[list[Cost]]] = {command: [[] for _ in SIZES] for command in commands[0]}
    for _ in range(rounds):
        for own_folder, db in zip(folders, files_of_people, strict=True):
            shutil.rmtree(own_folder, ignore_errors=True)
            own_folder.mkdir()
            if workload.has_people:
                shutil.copy(db, own_folder / "biaslab.db")
        for command, by_size in costs.items():
            for place, own_folder in enumerate(folders):
                by_size[place].append(cost_of(commands[place][command], own_folder))
    for command, by_size in costs.items():
        print(row_of(name, command, [medians(each) for each in by_size]), flush=True)


def medians(costs: Sequence[Cost]) -> Cost:
    return Cost(*(median(values) for values in zip(*costs, strict=True)))


def row_of(name: str, command: str, costs: Sequence[Cost]) -> str:
    least, usual, tenfold = costs
    seconds = " / ".join(f"{cost.seconds:.1f}" for cost in costs)
    work = " / ".join(f"{cost.work:.2f}" for cost in costs)
    megabytes = " / ".join(f"{cost.megabytes:.0f}" for cost in costs)
    work_growth = growth(least.work, usual.work, tenfold.work, noise=0.05)
    memory_growth = growth(least.megabytes, usual.megabytes, tenfold.megabytes, noise=2)
    cells = [name, command, seconds, work, work_growth, megabytes, memory_growth]
    return f"| {' | '.join(cells)} |"


def growth(least: float, usual: float, tenfold: float, *, noise: float) -> str:
    """Empty if the usual size adds too little to be told from noise."""
    if usual - least < noise:
        return ""
    return f"{(tenfold - least) / (usual - least):.1f}"


def measure_battery(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    run = ("run", "battery@1", "-m", "random")
    commands = {"run": run, "resume": run, **READING_COMMANDS}
    commands["report"] = ("report", "--html", "report.html")
    for command, arguments in commands.items():
        cost = cost_of(arguments, folder)
        print(f"battery, {command}: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB", flush=True)
    for file in ("biaslab.db", "report.html"):
        print(f"{file}: {(folder / file).stat().st_size / 1e6:.1f} MB")


@contextmanager
def loopback_server() -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    line = [sys.executable, str(HERE / "loopback.py"), str(port)]
    with subprocess.Popen(line, stdout=subprocess.PIPE) as server:
        try:
            server.stdout.readline()  # it says when it is ready
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", help="by default, five")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the files there")
    options = parser.parse_args()
    with loopback_server() as server, tempfile.TemporaryDirectory() as temporary:
        known = workloads(server)
        if not set(options.workloads) <= {*known, "battery"}:
            parser.error(f"the workloads are: {', '.join(known)}, battery")
        folder = (options.keep or Path(temporary)).resolve()
        folder.mkdir(exist_ok=True)
        print("| Grown | Command | Seconds | Without imports | Growth | Peak MB | Growth |")
        for name in options.workloads or known:
            if name == "battery":
                measure_battery(folder / name)
            else:
                measure(name, known[name], folder, options.rounds)


if __name__ == "__main__":
    main()
