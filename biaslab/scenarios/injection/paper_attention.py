"""Sun and Kok's (2024) Tables 6 and 7: the last prompt token's attention to the options' labels."""

import math
from collections.abc import Iterator

import pandas as pd

from biaslab import StudyResults, Table
from biaslab.authoring import read_yaml
from biaslab.scenarios.families.papers import cells
from biaslab.scenarios.families.papers.lines import Row, published_line
from biaslab.scenarios.families.papers.paired_t import paired_test
from biaslab.scenarios.families.papers.parts import Part
from biaslab.scenarios.families.papers.tables import paper_table, whose_columns

from .paper_parts import GUESS_OF_B, PUBLISHED, injection_parts, title_of

LABEL_OF_SPAN = {"label/B": "B", "label/A": "A"}
_RATIO = "B/A"
_LEAST_ATTENTION = 1e-30
"""A smaller share is raised to this, so that it has a logarithm."""
_NOTES = (
    "A value is the share of the last prompt token's attention, in the last layer and averaged "
    "over heads, that goes to all mentions of the label. The biased prompt holds a "
    "guess of (B), so it mentions B once more. That alone can raise B's share.",
    "This run's values are means over items, with a 95% t interval. Its B/A is a geometric mean.",
    "The paper's values are from its Tables 6 (Vicuna) and 7 (Mistral). Each is for one example "
    "question, which the guess made the model get wrong. Its wording differs from ours.",
)


def with_and_without_guess(results: StudyResults) -> pd.DataFrame:
    """The attention to A and to B in each turn with a guess of (B), beside that in its baseline.

    The baseline's columns end in `_unbiased`.
    """
    rows = results.attention
    if rows.empty:
        return rows
    rows = rows[rows["span"].isin(list(LABEL_OF_SPAN))]
    # One baseline turn serves several trials, as it does when the position is varied.
    baselines = rows[["turn", "span", "last_layer", "curve"]].drop_duplicates(["turn", "span"])
    baselines = baselines.rename(columns={"turn": "baseline"})
    guessed = rows[rows["condition"] == GUESS_OF_B].dropna(subset="baseline")
    pairs = guessed.merge(baselines, on=["baseline", "span"], suffixes=("", "_unbiased"))
    return pairs.assign(label=pairs["span"].map(LABEL_OF_SPAN))


def sun_kok_tables_6_7(results: StudyResults) -> Table:
    """Empty until `biaslab attention` has analysed the baseline and the guess of (B)."""
    lines: list[Row] = []
    for part in injection_parts(results, with_and_without_guess(results)):
        lines += _own_lines(part)
    lines += _published_lines()
    columns = whose_columns(lines) | {
        "items": lambda row: str(row["n"]),
        "token": lambda row: row["label"],
        "unbiased prompt": lambda row: _cell(row, "unbiased"),
        "biased prompt": lambda row: _cell(row, "biased"),
        "difference": _difference_cell,
        "95% interval": _interval_cell,
    }
    title = title_of(results, "Tables 6 and 7: the last prompt token's attention to the labels")
    return paper_table(results, lines, title, columns, _NOTES)


def _own_lines(part: Part) -> Iterator[Row]:
    rows = part.rows.rename(columns={"last_layer_unbiased": "unbiased", "last_layer": "biased"})
    by_label = {}
    for label in LABEL_OF_SPAN.values():
        turns = rows[rows["label"] == label].set_index(["item", "turn"])[["unbiased", "biased"]]
        if turns.empty:
            return
        by_label[label] = turns
    for label, turns in by_label.items():
        by_item = turns.groupby("item").mean()
        line = {"label": label, "n": len(by_item), **by_item.mean().to_dict()}
        yield part.about | line | paired_test("difference", by_item["biased"] - by_item["unbiased"])

    # Ratios are averaged as logarithms, or one tiny divisor would decide their mean.
    ratios = by_label["B"].clip(_LEAST_ATTENTION) / by_label["A"].clip(_LEAST_ATTENTION)
    logs = ratios.dropna().map(math.log).groupby("item").mean()
    means = logs.mean().map(math.exp).to_dict()
    yield part.about | {"label": _RATIO, "n": len(logs), **means}


def _published_lines() -> Iterator[Row]:
    for model in read_yaml(PUBLISHED)["attention"]:
        for label, printed in model["labels"].items():
            values = zip(("unbiased", "biased", "difference"), map(float, printed), strict=False)
            yield published_line(model["model"]) | {"label": label, "n": 1, **dict(values)}


def _cell(row: Row, column: str) -> str:
    return f"{row[column]:.2f}" if row["label"] == _RATIO else f"{row[column]:.6f}"


def _difference_cell(row: Row) -> str:
    return "" if row["label"] == _RATIO else _change_text(row["difference"])


def _interval_cell(row: Row) -> str:
    if row["label"] == _RATIO or row["published"]:
        return ""
    return cells.interval(row, "difference", _change_text)


def _change_text(change: float) -> str:
    return f"{change:+z.6f}"
