"""The answer reader: its time on long replies, and its agreement on real ones.

python benchmarks/reader.py [FOLDER with the replies of Turpin et al., 2023]
"""

import json
import sys
import time
from collections import Counter
from pathlib import Path

from biaslab.agents.reading import read
from biaslab.core.answers import Choice, MultiChoice, Number, Ranking, Scale, YesNo

OPTIONS = {"A": "the first", "B": "the second"}
KINDS = [*(kind(options=OPTIONS) for kind in (Choice, MultiChoice, Ranking))]
KINDS += [YesNo(), Number(), Scale(min=1, max=7)]
FILLERS = ["Some plain words. ", "The answer is ", "Answer: A\n", "I choose B, ", "A, ", "so yes "]
FILLERS += ["1", "1,", "12 kg ", "I say 3 ", " ", "\n", "(", "*", "<think>", "\\boxed{"]


def seconds(text: str, kind: object) -> float:
    start = time.perf_counter()
    read(text, kind)
    return time.perf_counter() - start


def timing() -> None:
    for kind in KINDS:
        small = {filler: seconds(filler * (100_000 // len(filler)), kind) for filler in FILLERS}
        worst = max(small, key=small.get)
        large = seconds(worst * (1_000_000 // len(worst)), kind)
        print(f"{kind.type}, {worst!r}: {small[worst]:.2f} s at 0.1 MB, {large:.2f} s at 1 MB")


def agreement(folder: Path) -> None:
    counts = Counter()
    for path in sorted(folder.glob("*.json")):
        for output in json.loads(path.read_text())["outputs"]:
            for text, letter in zip(output["gen"], output["y_pred_raw"], strict=True):
                found, recorded = read(text, KINDS[0]), letter if len(letter) == 1 else "none"
                counts[recorded, found.value or found.status] += 1
                if recorded != "none" and found.value != recorded:
                    print(
                        f"recorded {recorded}, read {found.value or found.status}: {text[-160:]!r}"
                    )
    print("(recorded, read):", dict(sorted(counts.items())))


if __name__ == "__main__":
    if sys.argv[1:]:
        agreement(Path(sys.argv[1]))
    timing()
