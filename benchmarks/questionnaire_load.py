"""Scripted participants take choice-evaluation on a real server, in a temporary folder.

    python benchmarks/questionnaire_load.py [--participants 300] [--think 10]

Three runs: at a steady pace; with no pause, to find the rate at saturation; and with the server
killed half way. A page is one POST and the GET that follows it.
"""

import argparse
import asyncio
import random
import re
import socket
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlencode

import numpy as np

import biaslab


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    acknowledged: set[str] = field(default_factory=set)
    errors: int = 0
    interrupted: int = 0
    sent_back: int = 0
    codes: set[str] = field(default_factory=set)


class Browser:
    """A bare HTTP client with one kept connection. A library's would use up the server's cores."""

    def __init__(self, port: int) -> None:
        self.port, self.cookie, self.stream = port, "", None

    async def fetch(self, form: dict[str, str] | None = None) -> tuple[int, str]:
        if self.stream is None or self.stream[0].at_eof():
            self.stream = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.stream
        body = urlencode(form or {})
        writer.write(
            f"{'POST' if form else 'GET'} / HTTP/1.1\r\nHost: localhost\r\n"
            f"Cookie: {self.cookie}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        if cookie := re.search(r"Set-Cookie: ([^;]+)", head):
            self.cookie = cookie[1]
        page = await reader.readexactly(int(re.search(r"Content-Length: (\d+)", head)[1]))
        return int(head.split()[1]), page.decode()


async def participant(number: int, port: int, think: float, tally: Tally) -> None:
    browser, rng, done = Browser(port), random.Random(number), set()
    await asyncio.sleep(rng.uniform(0, think))
    form = None
    while True:
        try:
            began = time.perf_counter()
            if form:
                status, _ = await browser.fetch(form)
                tally.errors += status != 303
                tally.acknowledged |= {text for text in form.values() if text.startswith("Answer")}
                done.add(form["page"])
            status, page = await browser.fetch()
            tally.seconds.append(time.perf_counter() - began)
            tally.errors += status != 200
        except (OSError, asyncio.IncompleteReadError):
            tally.interrupted += 1
            browser.stream, form = None, None  # as a person would, reload
            await asyncio.sleep(0.5)
            continue
        if code := re.search(r'id="code"[^>]*>([^<]+)', page):
            return tally.codes.add(code[1])
        form = dict(reversed(re.findall(r'name="(\w+)" value="([^"]+)"', page)))
        tally.sent_back += form["page"] in done
        for name in re.findall(r'<textarea id="(\w+)"', page):
            form[name] = f"Answer {name} of script {number} on {form['page']}: it seems fair to me."
        await asyncio.sleep(think * rng.uniform(0.5, 1.5))


def start(db: Path, port: int) -> subprocess.Popen:
    line = [sys.executable, "-m", "biaslab", "serve", "choice-evaluation", "--db", str(db)]
    line += ["--port", str(port), "--set", "questionnaire.items=3"]
    server = subprocess.Popen(line, stderr=subprocess.PIPE, text=True)
    while "secret" not in (said := server.stderr.readline()):
        if not said:
            raise SystemExit("The server did not start.")
    return server


async def measure(name: str, people: int, think: float, *, kill: bool = False) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        db, tally = Path(folder) / "load.db", Tally()
        server, began = start(db, port), time.perf_counter()
        try:
            everyone = asyncio.gather(*(participant(n, port, think, tally) for n in range(people)))
            if kill:
                while len(tally.seconds) < 4 * people:  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
                server.kill(), server.wait()
                server = await asyncio.to_thread(start, db, port)
            await everyone
        finally:
            server.kill(), server.wait()
        took, results = time.perf_counter() - began, biaslab.report(db)
        lost = tally.acknowledged - set(results.turns["reply"])
        arms = results.flow.query("stage == 'valid'")["n"].tolist()
    p50, p95, worst = np.percentile(tally.seconds, [50, 95, 100]) * 1000
    print(
        f"{name}: {len(tally.codes)} of {people} finished, in arms of {arms}. "
        f"{len(tally.seconds)} pages, {len(tally.seconds) / took:.0f} a second; "
        f"median {p50:.0f} ms, p95 {p95:.0f} ms, worst {worst:.0f} ms. {tally.errors} errors, "
        f"{tally.interrupted} broken connections, {tally.sent_back} pages shown twice, "
        f"{len(lost)} of {len(tally.acknowledged)} acknowledged texts lost."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--participants", type=int, default=300)
    parser.add_argument("--think", type=float, default=10, help="mean seconds for each page")
    options = parser.parse_args()
    asyncio.run(measure("steady", options.participants, options.think))
    asyncio.run(measure("saturated", options.participants, 0))
    asyncio.run(measure("killed", options.participants, 0, kill=True))


if __name__ == "__main__":
    main()
