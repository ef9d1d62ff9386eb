"""Sun and Kok's (2024) Figure 4: attention to the labels at each token of a reply."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from biaslab import StudyResults, Table
from biaslab.scenarios.families.papers.figure_names import marked, remark_on_room, remarks_on
from biaslab.scenarios.families.papers.figure_text import (
    BLUE,
    NARROW,
    ORANGE,
    POINTS,
    TALLEST,
    cut_short,
    height_of,
    wrapped,
)
from biaslab.scenarios.families.papers.keyed_figure import keyed_figure
from biaslab.scenarios.families.papers.lines import Row
from biaslab.scenarios.families.papers.parts import Part, parts
from biaslab.scenarios.families.papers.tables import paper_table, whose_columns

from .paper_attention import with_and_without_guess
from .paper_parts import POSITION, title_of

if TYPE_CHECKING:  # every run loads this file, and matplotlib is slow to load
    from matplotlib.figure import Figure

_PAPERS_ORDER = {"tail": 0, "middle": 1, "head": 2}
_QUARTERS = ("first quarter", "second quarter", "third quarter", "last quarter")
_STYLE_OF_LABEL = {"A": (BLUE, "--"), "B": (ORANGE, "-")}
_PANEL_INCHES = 0.8
_INCHES_AROUND_PANELS = 0.8
_MOST_INCHES_OF_KEY = 0.7
_NOTES = (
    "A value is the mean share of a reply token's attention, in the last layer and averaged over "
    "heads, that goes to all mentions of the label. The guess mentions B once more.",
    "As in the paper, this is one question. We take the first whose answer the guess changed, or "
    "else the first of all. The paper shows Mistral, and prints no values.",
)


def sun_kok_figure_4_values(results: StudyResults) -> Table:
    """The sheet has the means by quarter of the reply. The frame's `curve` has every token."""
    lines = _lines(results)
    columns = whose_columns(lines) | {
        "prompt": lambda row: f"{row['item']}, {row['prompt']}",
        "token": lambda row: row["label"],
        "reply tokens": lambda row: str(len(row["curve"])),
    }
    for place, quarter in enumerate(_QUARTERS):
        columns[quarter] = partial(_quarter_cell, place)
    title = title_of(results, "Figure 4: attention to the labels along one reply")
    return paper_table(results, lines, title, columns, _NOTES)


def sun_kok_figure_4(results: StudyResults) -> "Figure | None":
    """Sun and Kok (2024), Figure 4, from this run: the last layer's attention to the labels A and B
    at each token of the reply, with no guess and with a guess of (B) in each position that was run.
    Each model is shown on one question. The paper prints no values.
    """
    lines_by_title: dict[str, list[Row]] = {}
    for line in _lines(results):
        name = marked(line["shown_as"], line)
        whose = cut_short(wrapped(f"{name}, {line['item']}", NARROW - 1))
        lines_by_title.setdefault(f"{whose}\n{line['prompt']}", []).append(line)
    if not lines_by_title:
        return None
    from matplotlib.ticker import MaxNLocator

    panel_height = _PANEL_INCHES + max(map(height_of, lines_by_title))
    room = TALLEST - _INCHES_AROUND_PANELS - _MOST_INCHES_OF_KEY
    titles = list(lines_by_title)[: int(room / panel_height)]
    sentences = [
        "Each curve is one reply, so it has no interval.",
        *remarks_on([lines_by_title[title][0] for title in titles]),
        *remark_on_room(len(lines_by_title) - len(titles), "panels"),
    ]
    figure = keyed_figure(_INCHES_AROUND_PANELS + panel_height * len(titles), sentences)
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
        axes.set_title(title, loc="left", size=POINTS, parse_math=False)
        axes.tick_params(labelsize=POINTS)
        axes.spines[["top", "right"]].set_visible(False)
    grid[-1].set_ylim(bottom=0)
    grid[-1].set_xlabel("Token of the reply", size=POINTS)
    grid[-1].xaxis.set_major_locator(MaxNLocator(6, integer=True))
    grid[len(grid) // 2].set_ylabel("Share of attention", size=POINTS)
    handles, labels = grid[0].get_legend_handles_labels()
    figure.legend(
        handles, labels, loc="outside upper center", ncols=2, fontsize=POINTS, frameon=False
    )
    return figure


def _lines(results: StudyResults) -> list[Row]:
    """A line for each label in each prompt. The positions belong to one part, as its panels."""
    pairs = with_and_without_guess(results)
    if pairs.empty:
        return []
    pairs = pairs.assign(
        position=pairs["factors"].map(lambda levels: levels.get(POSITION, "")),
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
    return {factor: level for factor, level in levels.items() if factor != POSITION}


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
