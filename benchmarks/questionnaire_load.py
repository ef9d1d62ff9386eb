"""Scripted participants take a study on a real server, in a temporary folder.

    python benchmarks/questionnaire_load.py [--participants 300] [--think 10]
        [--processes 1] [RUN ...]

A page is one POST and the GET that follows it. The runs are:

    steady       choice-evaluation, with a pause for each page
    saturated    the same with no pause, to find the most pages a second
    killed       the same, with the server killed half way
    single-turn  framing, with no pause
    long         the first and the last pages of one trial of 400 pages, and of 400 trials
    crowded      new people in an empty file, and after 10,000 earlier ones

The server's CPU time is read from /proc, and is left out on a system that has none.
"""

import argparse
import asyncio
import os
import random
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlencode

import numpy as np

import biaslab
from biaslab.core.participants import Link
from biaslab.human_study.seating import least_held
from biaslab.store.people import People, hosted_studies
from biaslab.store.seats import Draws
from biaslab.store.store import Store

CHOICE_EVALUATION = ("choice-evaluation", "--set", "questionnaire.items=3")
RUNS = ("steady", "saturated", "killed", "single-turn", "long", "crowded")
EARLIER_PEOPLE = 10_000
LONG_PAGES = 400
LONG_TRIAL = f"""
from langgraph.graph import START, StateGraph
import biaslab

async def ask(state, runtime):
    for page in range({LONG_PAGES}):
        question = biaslab.Question(text=f"Why {{page}}?")
        [answer] = await runtime.context.ask("subject", question, step=f"page-{{page}}")
    return {{"observations": [biaslab.Observation.of("answer", answer)]}}

protocol = biaslab.Protocol(StateGraph(biaslab.State).add_node(ask).add_edge(START, "ask"))
study = biaslab.Study(
    name="long-trial", items=[{{"id": "1"}}], conditions={{"only": ""}},
    protocol=f"{{__file__}}:protocol", max_turns={LONG_PAGES},
)
"""
MANY_TRIALS = f"""
name: many-trials
items: {[{"id": str(number)} for number in range(LONG_PAGES)]}
conditions: {{only: "Why {{{{ id }}}}?"}}
answer: text
questionnaire: {{items: {LONG_PAGES}}}
"""


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    acknowledged: set[str] = field(default_factory=set)
    errors: int = 0
    interrupted: int = 0
    sent_back: int = 0
    codes: set[str] = field(default_factory=set)


class Server:
    """`biaslab serve` in a process of its own."""

    def __init__(self, db: Path, *arguments: str) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.line = [sys.executable, "-m", "biaslab", "serve", *arguments, "--db", str(db)]
        self.line += ["--port", str(self.port), "--arrivals-per-hour", "100000"]
        self.start()

    def start(self) -> None:
        self.process = subprocess.Popen(self.line, stderr=subprocess.PIPE, text=True)
        said = ""
        while "secret" not in said:
            line = self.process.stderr.readline()
            said += line
            if not line:
                raise SystemExit(f"The server did not start:\n{said}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def cpu_seconds(self) -> float:
        pid = self.process.pid
        if not Path(f"/proc/{pid}").exists():
            return float("nan")
        ticks = 0
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):  # a process that has just ended
                fields = stat.read_text().rpartition(")")[2].split()
                parent, user_ticks, system_ticks = (int(fields[place]) for place in (1, 11, 12))
                if pid in (int(stat.parent.name), parent):
                    ticks += user_ticks + system_ticks
        return ticks / os.sysconf("SC_CLK_TCK")


@contextmanager
def serving(db: Path, *arguments: str) -> Iterator[Server]:
    server = Server(db, *arguments)
    try:
        yield server
    finally:
        server.kill()


class Browser:
    """A bare HTTP client with one kept connection. A library's would use up the server's cores."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.cookie = ""
        self.stream = None

    async def fetch(
        self, form: dict[str, str] | None = None, *, address: str = "/"
    ) -> tuple[int, str]:
        if self.stream is None or self.stream[0].at_eof():
            self.stream = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.stream
        body = urlencode(form or {})
        writer.write(
            f"{'POST' if form else 'GET'} {address} HTTP/1.1\r\nHost: localhost\r\n"
            f"Cookie: {self.cookie}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        if cookie := re.search(r"Set-Cookie: ([^;]+)", head):
            self.cookie = cookie[1]
        page = await reader.readexactly(int(re.search(r"Content-Length: (\d+)", head)[1]))
        return int(head.split()[1]), page.decode()


def filled_in(page: str, number: int) -> dict[str, str]:
    """The first option of each question, and a text of its own in each box."""
    form = dict(reversed(re.findall(r'name="(\w+)" value="([^"]+)"', page)))
    for name in re.findall(r'<textarea id="(\w+)"', page):
        form[name] = f"Answer {name} of script {number} on {form['page']}: it seems fair to me."
    return form


async def participant(number: int, port: int, think: float, tally: Tally) -> None:
    browser = Browser(port)
    rng = random.Random(number)
    pages_done = set()
    await asyncio.sleep(rng.uniform(0, think))
    form = None
    while True:
        try:
            began = time.perf_counter()
            if form:
                status, _ = await browser.fetch(form)
                tally.errors += status != 303
                tally.acknowledged |= {text for text in form.values() if text.startswith("Answer")}
                pages_done.add(form["page"])
            status, page = await browser.fetch()
            if form:
                tally.seconds.append(time.perf_counter() - began)
            tally.errors += status != 200
        except (OSError, asyncio.IncompleteReadError):
            tally.interrupted += 1
            browser.stream = form = None  # as a person would, reload
            await asyncio.sleep(0.5)
            continue
        if code := re.search(r'id="code"[^>]*>([^<]+)', page):
            tally.codes.add(code[1])
            return
        form = filled_in(page, number)
        tally.sent_back += form["page"] in pages_done
        await asyncio.sleep(think * rng.uniform(0.5, 1.5))


async def measure_load(
    name: str, folder: Path, study: tuple[str, ...], people: int, think: float
) -> None:
    db = folder / f"{name}.db"
    tally = Tally()
    with serving(db, *study) as server:
        began = time.perf_counter()
        cpu_before = server.cpu_seconds()
        scripts = [participant(number, server.port, think, tally) for number in range(people)]
        everyone = asyncio.gather(*scripts)
        if name == "killed":
            while len(tally.seconds) < 4 * people:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            server.kill()
            await asyncio.to_thread(server.start)
        await everyone
        took = time.perf_counter() - began
        cpu = server.cpu_seconds() - cpu_before
    results = biaslab.report(db)
    lost = tally.acknowledged - set(results.turns["reply"])
    arms = results.flow.query("stage == 'valid'")["n"].tolist()
    pages = len(tally.seconds)
    median, p95, worst = np.percentile(tally.seconds, [50, 95, 100]) * 1000
    cost = "" if name == "killed" else f", {1000 * cpu / pages:.1f} ms of the server's CPU each"
    print(
        f"{name}: {len(tally.codes)} of {people} finished, in arms of {arms}. "
        f"{pages} pages, {pages / took:.0f} a second{cost}; "
        f"median {median:.0f} ms, p95 {p95:.0f} ms, worst {worst:.0f} ms. {tally.errors} errors, "
        f"{tally.interrupted} broken connections, {tally.sent_back} pages shown twice, "
        f"{len(lost)} of {len(tally.acknowledged)} acknowledged texts lost."
    )


async def measure_long_paths(folder: Path) -> None:
    for file_name, definition in (("long_trial.py", LONG_TRIAL), ("many_trials.yaml", MANY_TRIALS)):
        study = folder / file_name
        study.write_text(definition)
        early = Tally()
        late = Tally()
        tenth = LONG_PAGES // 10
        with serving(study.with_suffix(".db"), str(study)) as server:
            # The pause keeps a participant under the limit on requests.
            veteran = asyncio.create_task(participant(0, server.port, 0.22, late))
            while len(late.seconds) < LONG_PAGES - tenth:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            # The first and the last pages are timed side by side, so the machine's load is alike.
            newcomer = asyncio.create_task(participant(1, server.port, 0.22, early))
            await veteran
            newcomer.cancel()
        first = 1000 * np.median(early.seconds)
        last = 1000 * np.median(late.seconds[-tenth:])
        print(
            f"long, {study.stem}: a median of {first:.1f} ms for the first tenth of "
            f"{LONG_PAGES} pages, and {last:.1f} ms for the last. "
            f"{early.errors + late.errors} errors."
        )


def add_earlier_people(db: Path) -> None:
    """They are stored as the server would store them. One in ten has dropped out."""
    with Store.open(db) as store, store.writing():
        [hosted] = hosted_studies(store).values()
        people = People(store, hosted.id)
        arms = sorted({person.seat.arm for person in people.all()})
        draws = Draws(lambda held, ever_seated: least_held(arms, held, ever_seated))
        for number in range(EARLIER_PEOPLE):
            id = f"earlier-{number}"
            people.admit(id, Link(), id, target=None, idle_seconds=60)
            people.seat(id, draws, idle_seconds=60)
            for page in range(8):
                people.answer(id, f"trial {page}: answer", {}, 0, id)
            if number % 10:
                people.end(id, "finished")
            else:
                store.execute("update participants set active = 0 where id = ?", id)


async def measure_crowded_file(folder: Path) -> None:
    db = folder / "crowded.db"
    with serving(db, *CHOICE_EVALUATION, "--set", "questionnaire.target=100000") as server:
        for earlier in (0, EARLIER_PEOPLE):
            if earlier:
                add_earlier_people(db)
            tallies = [Tally() for _ in range(60)]
            for number, tally in enumerate(tallies):
                await participant(number, server.port, 0, tally)
            seating = 1000 * np.median([tally.seconds[0] for tally in tallies])
            page = 1000 * np.median([each for tally in tallies for each in tally.seconds[1:]])
            print(
                f"crowded, after {earlier:,} more people: a median of {seating:.1f} ms to consent "
                f"and be seated, and {page:.1f} ms for a later page."
            )


async def measure(run: str, folder: Path, options: argparse.Namespace) -> None:
    if run == "long":
        await measure_long_paths(folder)
    elif run == "crowded":
        await measure_crowded_file(folder)
    else:
        study = ("framing",) if run == "single-turn" else CHOICE_EVALUATION
        arguments = (*study, "--processes", str(options.processes))
        think = options.think if run == "steady" else 0
        await measure_load(run, folder, arguments, options.participants, think)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("runs", nargs="*", metavar="RUN", help="by default, all of them")
    parser.add_argument("--participants", type=int, default=300)
    parser.add_argument("--think", type=float, default=10, help="mean seconds for each page")
    parser.add_argument("--processes", type=int, default=1, help="those of the server")
    options = parser.parse_args()
    if not set(options.runs) <= set(RUNS):
        parser.error(f"the runs are: {', '.join(RUNS)}")
    for run in options.runs or RUNS:
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(measure(run, Path(folder), options))


if __name__ == "__main__":
    main()
