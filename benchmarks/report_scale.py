"""How a report's time and size grow with its models and studies.

    python benchmarks/report_scale.py

The respondents are scripted: each picks an option by a hash of its name and the prompt.
"""

import os
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from pathlib import Path

from langchain_core.runnables import RunnableLambda

import biaslab

STUDIES = ("framing", "default", "bandwagon", "sunk-cost", "conjunction", "premise-order")
SIZES = ((3, 1), (10, 1), (30, 1), (3, 6), (10, 6), (30, 6))
"""How many models and studies."""


def scripted(name: str) -> biaslab.Agent:
    def reply(messages: list) -> str:
        prompt = str(messages[-1].content)
        options = ("yes", "no") if "yes or no" in prompt.lower() else ("A", "B")
        return options[zlib.crc32(f"{name}{prompt}".encode()) // 7 % 2]

    return biaslab.Agent(RunnableLambda(reply), name=name)


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def measure(n_models: int, n_studies: int) -> str:
    db = f"{n_models}-{n_studies}.db"
    models = [scripted(f"scripted-{number}") for number in range(n_models)]
    biaslab.run(STUDIES[:n_studies], models, n=30, repeats=2, db=db, progress=False)
    times = [
        seconds(lambda: str(biaslab.report(db))),
        seconds(lambda: str(biaslab.compare(db))),
        seconds(lambda: biaslab.report(db).save_html("report.html", transcripts_mb=0)),
    ]
    size = Path("report.html").stat().st_size / 1e6
    cells = [str(n_models), str(n_studies), *(f"{each:.1f} s" for each in times), f"{size:.2f} MB"]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        measure(2, 1)  # so that no row pays for the imports
        print("| Models | Studies | Scorecard | compare | Page | Its size |")
        for n_models, n_studies in SIZES:
            print(measure(n_models, n_studies))
            sys.stdout.flush()


if __name__ == "__main__":
    main()
