"""The sheets of the attention analysis."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from biaslab.analysis import labels
from biaslab.analysis.grouping import GROUP, Row
from biaslab.core.attention import LISTED
from biaslab.interp.averages import Attention
from biaslab.report.formatting import number, p_value
from biaslab.report.sheets import Columns, Sheet, percent, sheet

_ARM: Columns = {"condition": lambda row: labels.named(row["condition"], row)}
_N: Columns = {"n": lambda row: str(row["n_items"])}


def sheets(found: Attention) -> Iterator[Sheet]:
    tables = (
        (found.labels, _labels),
        (found.spans, _spans),
        (found.blocking, _blocking),
    )
    for key in dict.fromkeys(
        tuple(about[name] for name in (*GROUP, "role")) for about, _ in found.arms
    ):
        group = dict(zip((*GROUP, "role"), key, strict=True))
        whose = labels.whose(group) + f" as {group['role']}" * (group["role"] != "subject")
        for frame, make in tables:
            rows = [r for r in frame.to_dict("records") if all(r[k] == v for k, v in group.items())]
            if rows:
                yield replace(make(rows), whose=whose, setting=labels.setting_of(group))


def _fine(value: float) -> str:
    return "n/a" if pd.isna(value) else f"{value:z.3g}" if abs(value) >= 1 else f"{value:z.4f}"


def _between(row: Row, name: str) -> str:
    low, high = row[f"{name}_ci_low"], row[f"{name}_ci_high"]
    return "n/a" if pd.isna(low) else f"[{_fine(low)}, {_fine(high)}]"


def _labels(rows: list[Row]) -> Sheet:
    columns: Columns = {
        "items": lambda row: row["items"],
        "label": lambda row: row["label"] + " (listed)" * (row["counting"] != "all mentions"),
        "without": lambda row: _fine(row["without"]),
        "with": lambda row: _fine(row["with"]),
        "change": lambda row: "×" * row["ratio"] + _fine(row["change"]),
        "95% interval": lambda row: _between(row, "change"),
        "p": lambda row: p_value(row["p"]),
    }
    return sheet(
        "attention",
        "Attention of the last prompt token to the options' labels, in the last layer",
        [row for row in rows if row["counting"] == "all mentions" or row["ratio"]],
        _ARM | columns | _N,
        "A label that the manipulation repeats has more tokens. (listed) counts only the list's.",
        "No p is adjusted.",
    )


def _spans(rows: list[Row]) -> Sheet:
    columns: Columns = {
        "span": lambda row: row["span"],
        "tokens": lambda row: number(row["tokens"], places=1),
        "mass": lambda row: _fine(row["mass"]),
        "95% interval": lambda row: _between(row, "mass"),
        "per token": lambda row: _fine(row["per_token"]),
        "without sink": lambda row: _fine(row["without_sink"]),
        "last layer": lambda row: _fine(row["last_layer"]),
    }
    title = "Attention of the last prompt token to each span, over all layers and heads"
    rows = [row for row in rows if not row["span"].startswith(LISTED)]
    return sheet("attention", title, rows, _ARM | columns | _N, "The sink is the first token.")


def _blocking(rows: list[Row]) -> Sheet:
    columns: Columns = {
        "span": lambda row: row["span"],
        "blocked": lambda row: row["blocked"],
        "with": lambda row: number(row["with_span"]),
        "without": lambda row: number(row["baseline"]),
        "then": lambda row: number(row["when_blocked"]),
        "returned": lambda row: percent(row, "returned"),
        "beyond control": lambda row: percent(row, "beyond_control").replace("n/a", ""),
    }
    scales = {
        "probability": "A probability is that of the option which the span raises most.",
        "log-probability": "A negative number is the reply's mean log-probability for each token.",
    }
    remark = " ".join(dict.fromkeys(scales[row["scale"]] for row in rows))
    title = "How far the answer returns to the baseline when attention to a span is blocked"
    return sheet("attention", title, rows, _ARM | columns | _N, remark)
