"""Scripted people play hidden-profile in groups of four on a real server, in a temporary folder.

    python benchmarks/live_groups.py [--people 600] [--think 10] [--kill]

All arrive within one pause for thought, and so all play at once. Four in five keep their page up to
date as its script does. The others load it again every few seconds, as without scripts.
"""

import argparse
import asyncio
import json
import random
import re
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from questionnaire_load import Browser, Server, serving

import biaslab

WAITING_SECONDS = 1.5
ANSWERING_SECONDS = 5
REFRESH_SECONDS = 3
MESSAGE = re.compile(r"Words (\d+)-\w+\.")


@dataclass
class Tally:
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    sent: set[str] = field(default_factory=set)
    writers_seen: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    codes: dict[int, str] = field(default_factory=dict)
    errors: int = 0
    interrupted: int = 0


class Person:
    def __init__(self, number: int, port: int, think: float, tally: Tally) -> None:
        self.number = number
        self.browser = Browser(port)
        self.think = think
        self.tally = tally
        self.rng = random.Random(number)
        self.runs_scripts = number % 5 != 0
        self.page = ""

    async def take_part(self) -> None:
        await asyncio.sleep(self.rng.uniform(0, self.think))
        while self.number not in self.tally.codes:
            try:
                await self.act()
            except (OSError, asyncio.IncompleteReadError):
                self.tally.interrupted += 1
                self.browser.stream = None
                self.page = ""  # as a person would, reload
                await asyncio.sleep(WAITING_SECONDS)

    async def act(self) -> None:
        if not self.page:
            await self.load("a page that is loaded again")
        elif 'name="page"' in self.page:
            await self.ponder()
            await self.answer()
        else:
            await self.wait_for_news()
            await self.load("a page that is loaded again")

    async def ponder(self) -> None:
        seconds = self.think * self.rng.uniform(0.5, 1.5)
        if not (self.runs_scripts and "data-pulse" in self.page):
            await asyncio.sleep(seconds)
            return
        while seconds > 0:
            await asyncio.sleep(min(seconds, ANSWERING_SECONDS))
            seconds -= ANSWERING_SECONDS
            await self.has_news()  # the last of these is the call before a form is sent

    async def wait_for_news(self) -> None:
        if not self.runs_scripts:
            await asyncio.sleep(REFRESH_SECONDS)
            return
        await asyncio.sleep(WAITING_SECONDS)
        while not await self.has_news():  # noqa: ASYNC110
            await asyncio.sleep(WAITING_SECONDS)

    async def has_news(self) -> bool:
        address, stamp = re.search(r'data-pulse="(.+?)" data-stamp="(.+?)"', self.page).groups()
        began = time.perf_counter()
        status, news = await self.browser.fetch(address=address)
        self.tally.seconds["a pulse"].append(time.perf_counter() - began)
        self.tally.errors += status != 200
        return json.loads(news).get("stamp", stamp) != stamp

    async def answer(self) -> None:
        form = dict(reversed(re.findall(r'name="(\w+)" value="([^"]+)"', self.page)))
        message = f"Words {self.number}-{form['page']}."
        if "<textarea" in self.page:
            form["q1"] = f"{message} I think that the second option suits us best, given the facts."
        began = time.perf_counter()
        address = re.search(r'action="(.+?)"', self.page)[1]
        status, _ = await self.browser.fetch(form, address=address)
        self.tally.errors += status != 303
        if "<textarea" in self.page:
            self.tally.sent.add(message)
        await self.load("an answer and the next page", began)

    async def load(self, kind: str, began: float | None = None) -> None:
        began = began or time.perf_counter()
        status, self.page = await self.browser.fetch()
        self.tally.seconds[kind].append(time.perf_counter() - began)
        self.tally.errors += status != 200
        self.tally.writers_seen[self.number] |= set(map(int, MESSAGE.findall(self.page)))
        if code := re.search(r'id="code"[^>]*>([^<]+)', self.page):
            self.tally.codes[self.number] = code[1]


async def kill_half_way(server: Server, tally: Tally, people: int) -> None:
    while len(tally.sent) < people // 2:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    server.kill()
    await asyncio.to_thread(server.start)


def check_results(db: Path, tally: Tally) -> None:
    results = biaslab.report(db)
    participants = results.participants.set_index("code")
    group_of = {number: participants.loc[code, "group"] for number, code in tally.codes.items()}
    strangers = mates_missed = 0
    for reader, writers in tally.writers_seen.items():
        mates = {number for number, group in group_of.items() if group == group_of[reader]}
        strangers += len(writers - mates)
        mates_missed += len(mates - writers)
    stored = {match[0] for match in map(MESSAGE.match, results.turns["reply"]) if match}
    print(
        f"{participants['outcome'].value_counts().to_dict()} in {len(set(group_of.values()))} "
        f"groups. {len(tally.sent - stored)} of {len(tally.sent)} messages lost; {strangers} seen "
        f"in another group; {mates_missed} members never heard by one of their own. "
        f"{tally.errors} errors, {tally.interrupted} broken connections."
    )


async def measure(db: Path, options: argparse.Namespace) -> None:
    tally = Tally()
    with serving(db, "hidden-profile", "--people", "4") as server:
        began, cpu_before = time.perf_counter(), server.cpu_seconds()
        people = [Person(n, server.port, options.think, tally) for n in range(options.people)]
        work = [person.take_part() for person in people]
        if options.kill:
            work.append(kill_half_way(server, tally, options.people))
        await asyncio.gather(*work)
        took, cpu = time.perf_counter() - began, server.cpu_seconds() - cpu_before

    for kind, seconds in tally.seconds.items():
        median, p95, worst = np.percentile(seconds, [50, 95, 100]) * 1000
        print(
            f"{kind}: {len(seconds):,} times; median {median:.0f} ms, p95 {p95:.0f} ms, "
            f"worst {worst:.0f} ms."
        )
    if not options.kill:
        print(f"In {took:.0f} s the server used {cpu / took:.0%} of one core.")
    check_results(db, tally)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--people", type=int, default=600, help="a multiple of four")
    parser.add_argument("--think", type=float, default=10, help="mean seconds for each page")
    parser.add_argument("--kill", action="store_true", help="kill the server once, in mid-round")
    options = parser.parse_args()
    if options.people % 4:
        parser.error("--people must be a multiple of four")
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder) / "groups.db", options))


if __name__ == "__main__":
    main()
