"""The time, memory and file size of one large group with instant replies, beside plain LangGraph.

python benchmarks/groups.py [--rounds]

`--rounds` varies the number of rounds in place of the number of members.
"""

import asyncio
import operator
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Annotated, TypedDict

STUDY = """
name: large
items: [{id: oak}]
conditions: [only]
group:
  members: 1
  network: small-world
  brief: "You saw it from side {{ member }}."
  steps:
    - name: estimate
      text: Estimate the age of an old oak.
      answer: number
      rounds: "{{ settings.rounds }}"
      share: true
      combine: [median, spread]
settings: {rounds: 3}
"""
SIZES = (100, 1_000, 10_000)
ROUNDS = (10, 20, 40, 80)


def measured(*arguments: str, program: tuple[str, ...] = ("-m", "biaslab")) -> tuple[float, float]:
    """Seconds, and the peak resident memory in MB (on Linux)."""
    line = [sys.executable, *program, *arguments]
    began = time.perf_counter()
    process = subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - began, usage.ru_maxrss * 1024 / 1e6


def run_group(label: str, *changes: str) -> None:
    db = Path(tempfile.mkdtemp(dir=".")) / "large.db"
    options = [part for change in changes for part in ("--set", change)]
    seconds, memory = measured("run", "large.yaml", "-m", "random", "--db", str(db), *options)
    print(f"{label}: {seconds:.1f} s, {memory:.0f} MB, file {db.stat().st_size / 1e6:.1f} MB")


class Round(TypedDict):
    number: int
    answers: Annotated[list[tuple[int, int, float]], operator.add]


def plain_fan_out(size: int) -> None:
    """A `Send` for each member in each of three rounds. It builds no prompt and stores nothing."""
    import networkx as nx
    from langgraph.graph import END, START, StateGraph
    from langgraph.types import Send

    network = nx.connected_watts_strogatz_graph(size, 4, 0.1, seed=0)

    async def begin(state: Round) -> dict[str, int]:
        return {"number": state["number"] + 1}

    async def fan_out(state: Round) -> list[Send] | str:
        if state["number"] > 3:
            return END
        latest = {member: value for _, member, value in state["answers"]}
        return [
            Send("answer", (state["number"], member, [latest.get(n) for n in network[member]]))
            for member in network
        ]

    async def answer(task: tuple[int, int, list[float]]) -> dict[str, object]:
        number, member, _heard = task
        return {"answers": [(number, member, random.random())]}

    graph = StateGraph(Round)
    graph.add_node(begin)
    graph.add_node(answer)
    graph.add_edge(START, "begin")
    graph.add_conditional_edges("begin", fan_out, ["answer", END])
    graph.add_edge("answer", "begin")
    state = asyncio.run(graph.compile().ainvoke({"number": 0, "answers": []}))
    assert len(state["answers"]) == 3 * size


def main() -> None:
    script = str(Path(__file__).resolve())
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("large.yaml").write_text(STUDY)
        if "--rounds" in sys.argv:
            for memory in ("2", "null"):
                for rounds in ROUNDS:
                    changes = (f"settings.rounds={rounds}", f"group.memory={memory}")
                    run_group(f"memory {memory}, {rounds} rounds", "group.members=200", *changes)
            return
        for size in SIZES:
            run_group(f"biaslab, {size:,} members", f"group.members={size}")
            seconds, memory = measured("--plain", str(size), program=(script,))
            print(f"LangGraph, {size:,} members: {seconds:.1f} s, {memory:.0f} MB", flush=True)


if __name__ == "__main__":
    if "--plain" in sys.argv:
        plain_fan_out(int(sys.argv[-1]))
    else:
        main()
