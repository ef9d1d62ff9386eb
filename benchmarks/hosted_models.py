"""Answers a second from a loopback server, beside other tools, and under a rate limit.

    python3 -m venv peers
    peers/bin/pip install inspect-ai 'lm-eval[api]' langgraph langchain-openai
    python benchmarks/hosted_models.py --peers peers/bin/python

The tools take turns, each with 16 calls in flight. Each is timed from its first request until it
returns, so biaslab's time includes storing every answer and reading them back.
"""

import argparse
import json
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import httpx

import biaslab

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE))
from loopback import LATENCY, RATE, SLOTS  # noqa: E402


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


def counted(url: str, ended: float) -> dict[str, float]:
    stats = httpx.get(url, trust_env=False).json()
    return stats | {"seconds": ended - stats["first"]}


def ours(url: str, **options: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder) / "results.db"
        assert biaslab.run(
            "battery@1", f"openai:bench@{url}", db=db, progress=False, **options
        ).complete
        return counted(url, time.time())


def theirs(python: str, name: str, url: str, n: int, repeats: int) -> dict[str, float]:
    prompts = [
        p.messages[0].content for each in biaslab.show("battery@1", n=n) for p in each.prompts
    ]
    with tempfile.NamedTemporaryFile("w") as file:
        print(json.dumps(prompts * repeats), file=file, flush=True)
        line = [python, str(HERE / "peers.py"), name, url, file.name]
        done = subprocess.run(line, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return counted(url, float(done.stdout.split()[-1]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", help="the Python of the other tools' environment")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--limits", nargs="*", default=["rate", "silent", "slots"])
    options, found = parser.parse_args(), {}
    cases = {"distinct": (60, 1, ["langgraph", "inspect"]), "repeats": (10, 111, ["lm_eval"])}
    with serving() as url:
        for case, (n, repeats, peers) in [*cases.items()] * options.rounds:
            found.setdefault((case, "biaslab"), []).append(ours(url, n=n, repeats=repeats))
            for name in peers if options.peers else ():
                found.setdefault((case, name), []).append(
                    theirs(options.peers, name, url, n, repeats)
                )
    for (case, name), runs in found.items():
        rates, counts = [run["answers"] / run["seconds"] for run in runs], runs[0]
        pairs = zip(runs, found[case, "biaslab"], strict=True)
        ratios = [other["seconds"] / own["seconds"] for other, own in pairs]
        print(
            f"{case}, {name}: {median(rates):,.0f} answers a second ({min(rates):,.0f} to "
            f"{max(rates):,.0f}). {counts['answers']:,} answers, {counts['requests']:,} requests, "
            f"{counts['prompt_tokens']:,} prompt tokens. Time against biaslab's in the same round: "
            f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f}).",
            flush=True,
        )
    for limit in options.limits:
        with serving(limit) as url:
            run = ours(url, n=120, repeats=1)
        # A bucket starts full, and that allowance is not counted in our favour.
        most = run["seconds"] * SLOTS / LATENCY if limit == "slots" else RATE * (run["seconds"] + 1)
        print(f"limit {limit}: {run['requests'] / most:.0%} of what the server allows", flush=True)


if __name__ == "__main__":
    main()
