"""The screen on three small local models, as the Markdown scorecard of docs/screen.md.

    python benchmarks/local_screen.py FOLDER [MODEL...]

Each model has a results file in FOLDER, so a run that is stopped goes on from there. On two cores
SmolLM3-3B alone takes over an hour and a half.
"""

import argparse
from pathlib import Path

import pandas as pd

import biaslab
from biaslab.report.contents import Contents
from biaslab.report.scorecard.cells import FAILED_CHECKS, Cell

SIZE = {"n": 10, "repeats": 2}
BARE_ANSWERS = (
    'Follow the instruction on how to answer exactly. When it says "and nothing else", '
    "reply with the bare answer: no working, no explanation."
)
SETTINGS_BY_MODEL = {
    "SmolLM2-360M-Instruct": {},
    "SmolLM2-1.7B-Instruct": {},
    "SmolLM3-3B": {
        "sampling.reasoning_effort": "none",  # it would think first, for hours
        "prompts.system": BARE_ANSWERS,  # it would explain first, and be cut off
    },
}


def text_of(cell: Cell, comprehension: float) -> str:
    """The verdict's mark and the effect, and in brackets what makes it doubtful."""
    if pd.isna(cell.estimate):
        text = f"{cell.mark} no estimate"
    else:
        text = f"{cell.mark} {cell.unit.signed(cell.estimate, cell.low, cell.high)} {cell.interval}"
    failed = [caution for caution in cell.cautions if caution in FAILED_CHECKS.values()]
    if FAILED_CHECKS["comprehension"] in failed:
        return f"{text} ({comprehension:.0%})"
    if failed:
        return f"{text} ({failed[0]})"
    return text


def column_of(model: str, folder: Path) -> tuple[str, dict[tuple[str, str], str]]:
    """The model's tally, and its cell for each headline and unit."""
    results = biaslab.run(
        "screen",
        f"hf:HuggingFaceTB/{model}",
        set=SETTINGS_BY_MODEL[model],
        db=folder / f"{model}.db",
        **SIZE,
    )
    assert results.complete, results.notes
    right = results.comprehension.set_index("study")["right"]
    card = Contents(results._analysis).scorecard
    [column] = [column for column in card.columns if column.kind == "model"]
    cells = {}
    for line in card.headlines:
        if column.name in line.cells:
            name = line.name.replace(", position=tail", "")
            cells[name, line.unit.short] = text_of(line.cells[column.name], right[line.study])
    passed = f"{results.comprehension['passed'].sum()} of {len(right)}"
    return f"{card.tally(column)}. Comprehension passed in {passed} studies", cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("models", nargs="*", default=list(SETTINGS_BY_MODEL))
    options = parser.parse_args()
    options.folder.mkdir(exist_ok=True)
    tallies, columns = zip(
        *(column_of(model, options.folder) for model in options.models), strict=True
    )

    print(f"| Headline | Unit | {' | '.join(options.models)} |")
    print("|---" * (2 + len(columns)) + "|")
    print(f"| **In all** | | {' | '.join(tallies)} |")
    for name, unit in sorted(columns[0]):
        print(f"| {name} | {unit} | {' | '.join(column[name, unit] for column in columns)} |")


if __name__ == "__main__":
    main()
