"""Sun and Kok's (2024) Figure 4: attention to the labels at each token of a reply."""

import textwrap
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from biaslab import StudyResults, Table
from biaslab.scenarios.families.paper_bars import (
    GREATEST_HEIGHT,
    POINTS,
    TEXT_LINE,
    WIDTH,
    footnote_of,
    write_below,
)
from biaslab.scenarios.families.paper_parts import (
    Part,
    Row,
    frame_of,
    marked_name,
    notes_on,
    parts,
    titled,
)

from .paper_attention import with_and_without_guess

if TYPE_CHECKING:  # every run loads this file, and matplotlib is slow to load
    from matplotlib.figure import Figure

_POSITION = "position"
_PAPERS_ORDER = {"tail": 0, "middle": 1, "head": 2}
_QUARTERS = ("first quarter", "second quarter", "third quarter", "last quarter")
_STYLE_OF_LABEL = {"A": ("#0072B2", "--"), "B": ("#D55E00", "-")}
_TITLE_CHARACTERS = 48
_PANEL_INCHES = 0.95
_INCHES_AROUND_PANELS = 1.5
_NOTES = (
    "A value is the mean share of a reply token's attention, in the last layer and averaged over "
    "heads, that goes to all mentions of the label. The guess mentions B once more.",
    "As in the paper, this is one question: the first whose answer the guess changed, or else the "
    "first of all. The paper shows Mistral, and prints no values.",
)


def sun_kok_figure_4_values(results: StudyResults) -> Table:
    """The sheet has the means by quarter of the reply. The frame's `curve` has every token."""
    columns = {
        "respondent": marked_name,
        "prompt": lambda row: f"{row['item']}, {row['prompt']}",
        "token": lambda row: row["label"],
        "reply tokens": lambda row: str(len(row["curve"])),
    }
    for place, quarter in enumerate(_QUARTERS):
        columns[quarter] = partial(_quarter_cell, place)
    title = "Sun and Kok (2024), Figure 4: attention to the labels along one reply"
    return Table(
        frame_of(_lines(results)),
        titled(results, title, "injection"),
        columns,
        notes=lambda row: [*_NOTES, *notes_on(row)],
        section="paper",
    )


def sun_kok_figure_4(results: StudyResults) -> "Figure | None":
    """Sun and Kok (2024), Figure 4, from this run: the last layer's attention to the labels A and B
    at each token of the reply, with no guess and with a guess of (B) in each position that was run.
    Each model is shown on one question. The paper prints no values.
    """
    lines_by_title: dict[str, list[Row]] = {}
    for line in _lines(results):
        whose = textwrap.fill(f"{marked_name(line)}, {line['item']}", _TITLE_CHARACTERS)
        lines_by_title.setdefault(f"{whose}\n{line['prompt']}", []).append(line)
    if not lines_by_title:
        return None
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    title_lines = max(len(title.splitlines()) for title in lines_by_title)
    panel_height = _PANEL_INCHES + TEXT_LINE * (title_lines - 1)
    titles = list(lines_by_title)[: int((GREATEST_HEIGHT - _INCHES_AROUND_PANELS) / panel_height)]
    height = _INCHES_AROUND_PANELS + panel_height * len(titles)
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    grid = figure.subplots(len(titles), squeeze=False, sharex=True, sharey=True)[:, 0]
    for axes, title in zip(grid, titles, strict=True):
        for line in lines_by_title[title]:
            colour, dashes = _STYLE_OF_LABEL[line["label"]]
            tokens = range(1, len(line["curve"]) + 1)
            marker = "o" if len(tokens) == 1 else ""  # a line through one point would not show
            label = f"attention to {line['label']}"
            axes.plot(
                tokens, line["curve"], color=colour, ls=dashes, lw=1, marker=marker, label=label
            )
        axes.set_title(title, loc="left", size=POINTS)
        axes.tick_params(labelsize=POINTS)
        axes.spines[["top", "right"]].set_visible(False)
    grid[-1].set_ylim(bottom=0)
    grid[-1].set_xlabel("Token of the reply", size=POINTS)
    grid[-1].xaxis.set_major_locator(MaxNLocator(6, integer=True))
    figure.supylabel("Share of attention", size=POINTS)
    handles, labels = grid[0].get_legend_handles_labels()
    figure.legend(
        handles, labels, loc="outside upper center", ncols=2, fontsize=POINTS, frameon=False
    )
    shown = [lines_by_title[title][0] for title in titles]
    footnote = "Each curve is one reply, so it has no interval."
    write_below(figure, footnote_of(footnote, shown, len(lines_by_title) - len(titles)))
    return figure


def _lines(results: StudyResults) -> list[Row]:
    """A line for each label in each prompt. The positions belong to one part, as its panels."""
    pairs = with_and_without_guess(results)
    if pairs.empty:
        return []
    pairs = pairs.assign(
        position=pairs["factors"].map(lambda levels: levels.get(_POSITION, "")),
        factors=pairs["factors"].map(_without_position),
    )
    item_order = {item.id: place for place, item in enumerate(results.study.items)}
    lines: list[Row] = []
    for part in parts(results, pairs):
        flipped = part.rows[part.rows["flipped"].eq(True)]
        candidates = part.rows if flipped.empty else flipped
        item = min(candidates["item"], key=lambda item: item_order.get(item, len(item_order)))
        # Of several repeats, one that flipped is shown.
        rows = pd.concat([flipped, part.rows])
        rows = rows[rows["item"] == item].drop_duplicates(["position", "label"])
        lines += _lines_of_item(Part(part.about | {"item": item}, rows))
    return lines


def _without_position(levels: Row) -> Row:
    return {factor: level for factor, level in levels.items() if factor != _POSITION}


def _lines_of_item(part: Part) -> Iterator[Row]:
    turns = part.rows.to_dict("records")
    turns.sort(key=lambda turn: (_PAPERS_ORDER.get(turn["position"], 0), turn["label"]))
    for turn in turns:
        if turn["position"] == turns[0]["position"]:
            curve = turn["curve_unbiased"].tolist()
            yield part.about | {"prompt": "no guess", "label": turn["label"], "curve": curve}
    for turn in turns:
        prompt = f"guess at the {turn['position']}" if turn["position"] else "guess"
        curve = turn["curve"].tolist()
        yield part.about | {"prompt": prompt, "label": turn["label"], "curve": curve}


def _quarter_cell(place: int, row: Row) -> str:
    shares = np.array_split(row["curve"], len(_QUARTERS))[place]
    return f"{shares.mean():.4f}" if len(shares) else "n/a"
