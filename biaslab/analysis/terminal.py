"""The report as terminal tables. Every cell is Text, so nothing in it is read as markup."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import pandas as pd
from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from biaslab.analysis import labels
from biaslab.analysis.tables import GROUP, STATUSES

FEW_ITEMS = 10
Row = Mapping[Any, Any]


def report(
    effects: pd.DataFrame, summaries: pd.DataFrame, statuses: pd.DataFrame
) -> Iterator[RenderableType]:
    for key, rates in statuses.groupby(GROUP, sort=False):
        group = dict(zip(GROUP, key, strict=True))
        yield Text(
            f"{group['study']} (version {group['version']}) · {labels.respondent_of(group)}", "bold"
        )
        if setting := labels.setting_of(group):
            yield Text(setting, "dim")
        own_effects, own_summaries = (
            frame[(frame[GROUP] == pd.Series(group)).all(axis=1)] for frame in (effects, summaries)
        )
        for title, rows in _by_scoring(own_effects, "Effects"):
            yield from _effects(title, rows)
            yield from _papers(rows)
        if own_effects.empty:
            yield Text("No effect: the study has no contrast among the conditions that were run.")
        for title, rows in _by_scoring(own_summaries, "Means over items"):
            # Summaries that are split by different tags have no line in common.
            for split in dict.fromkeys(tuple(row["factors"]) for row in rows):
                yield from _summaries(title, [r for r in rows if tuple(r["factors"]) == split])
        yield from _statuses(rates)
        yield Text()


def between_models(tests: pd.DataFrame) -> Iterator[RenderableType]:
    if tests.empty:
        return
    headers = ["triplets", "n", "difference", "McNemar p", "χ²", "p", "TOST p", "Fisher p"]
    titles = [
        labels.named(f"{row['study']} (version {row['version']})", row)
        + f": share biased, {row['first']} minus {row['second']} {labels.scorer_of(row)}"
        for row in tests.to_dict("records")
    ]
    for title, rows in tests.groupby(pd.Series(titles), sort=False):
        body = [
            [
                *(row["subset"], str(row["n"]), _number(row["difference"], signed=True)),
                *(_p(row["mcnemar_p"]), _number(row["chi_squared"], places=3)),
                *(_p(row[name]) for name in ("chi_squared_p", "tost_p", "fisher_p")),
            ]
            for row in rows.to_dict("records")
        ]
        yield from _table(str(title), headers, body)


def flow(study: str, counts: Mapping[str, Mapping[str, int]]) -> Iterator[RenderableType]:
    body = [[stage, *map(str, [*row.values(), sum(row.values())])] for stage, row in counts.items()]
    headers = ["stage", *counts["recruited"], "all"]
    yield from _table(f"{study}: participants, from recruited to valid", headers, body)
    yield Text("Each is counted once, under the first reason. Effects use the valid alone.", "dim")


def _by_scoring(frame: pd.DataFrame, title: str) -> Iterator[tuple[str, list[Row]]]:
    """A table for each scoring. What needed no scorer stands in each of them."""
    in_full, unscored = labels.ambiguous_scorers(frame), frame["scoring"].isna()
    for scoring in frame["scoring"].dropna().unique():
        own = frame["scoring"] == scoring
        scorer = labels.scorer_of(frame[own].to_dict("records")[0], in_full=in_full)
        yield f"{title}, {scorer}", list(frame[own | unscored].to_dict("records"))
    if not frame.empty and unscored.all():
        yield title, list(frame.to_dict("records"))


def _effects(title: str, rows: list[Row]) -> Iterator[RenderableType]:
    notes = list(dict.fromkeys(row["note"] for row in rows if row["note"]))
    columns: dict[str, Callable[[Row], str]] = {
        "contrast": lambda row: labels.named(row["contrast"], row) + _scale(row),
        "effect": lambda row: _number(row["estimate"], signed=True),
        "95% interval": lambda row: _interval(row["ci_low"], row["ci_high"]),
        "p": lambda row: _p(row["p"]),
        "n": lambda row: str(row["n_units"]),
        "method": lambda row: row["method"],
    }
    if any(pd.notna(row["these_items_ci_low"]) for row in rows):
        columns["items"] = lambda row: str(row["n_items"])
        columns["these items only"] = lambda row: _interval(
            row["these_items_ci_low"], row["these_items_ci_high"]
        )
    pools = {row["pool"] for row in rows if pd.notna(row["pool_ci_low"])}
    if pools:
        header = f"also by {', '.join(sorted(pools))}"
        columns[header] = lambda row: _interval(row["pool_ci_low"], row["pool_ci_high"])
    if notes:
        columns["note"] = lambda row: str(notes.index(row["note"]) + 1) if row["note"] else ""
    yield from _table(title, list(columns), [[cell(r) for cell in columns.values()] for r in rows])
    for number, note in enumerate(notes, 1):
        yield Text(f"{number}. {note}")
    yield Text("Intervals hold for these wordings and this pool of items. No p is adjusted.", "dim")
    most = max(row["n_units"] + row["n_dropped"] for row in rows)
    if 0 < most < FEW_ITEMS and all(row["unit"] == "item" for row in rows):
        yield Text(f"With only {most} items this is a demonstration, not a finding.", "bold")


def _papers(rows: list[Row]) -> Iterator[RenderableType]:
    body = [
        [
            labels.named(row["contrast"], row),
            _number(row["paper_estimate"], signed=True),
            _interval(row["paper_ci_low"], row["paper_ci_high"]),
            _number(row["paper_statistic"]),
            _p(row["paper_p"]),
            _number(row["paper_effect_size"]),
            row["paper_test"],
        ]
        for row in rows
        if isinstance(row["paper_test"], str)
    ]
    if body:
        headers = ["contrast", "estimate", "95% interval", "statistic", "p", "size", "method"]
        yield from _table("The paper's test, with its sign and scale", headers, body)
        yield Text("Where it pools an item's repeats, it overstates the certainty.", "dim")


def _p(value: float) -> str:
    return "<.001" if pd.notna(value) and value < 0.001 else _number(value, places=3)


def _summaries(title: str, rows: list[Row]) -> Iterator[RenderableType]:
    cells = {
        (row["summary"], labels.named(row["condition"], row)): (
            _share(row["estimate"]) if row["share"] else _number(row["estimate"])
        )
        for row in rows
    }
    names, arms = (list(dict.fromkeys(each)) for each in zip(*cells, strict=True))
    body = [[arm, *(cells.get((name, arm), "") for name in names)] for arm in arms]
    yield from _table(title, ["condition", *(name.replace(" ", "\n", 1) for name in names)], body)


def _statuses(rates: pd.DataFrame) -> Iterator[RenderableType]:
    seen = [status for status in STATUSES if status == "answered" or rates[status].any()]
    several, in_full = rates["scoring"].nunique() > 1, labels.ambiguous_scorers(rates)
    # A measure that follows from the answer by rule has the answer's statuses.
    distinct = rates.assign(levels=rates["factors"].map(labels.pairs))
    distinct = distinct.drop_duplicates(["condition", "levels", "scoring", "n", *STATUSES])
    body = [
        [
            labels.named(row["condition"], row),
            f"{row['measure']} {labels.scorer_of(row, in_full=in_full) * several}".strip(),
            str(row["n"]),
            *(_share(row[status]) for status in seen),
        ]
        for row in distinct.to_dict("records")
    ]
    yield from _table("Status rates", ["condition", "measure", "n", *seen], body)
    answered, total = round((rates["answered"] * rates["n"]).sum()), rates["n"].sum()
    yield Text(f"{answered} of {total} observations were answered ({_share(answered / total)}).")


def _table(title: str, headers: list[str], body: Sequence[list[str]]) -> Iterator[RenderableType]:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header in headers:
        words = header in ("contrast", "condition", "measure", "method", "stage")
        table.add_column(Text(header), justify="left" if words else "right", overflow="fold")
    for row in body:
        table.add_row(*map(Text, row))
    yield Text(f"\n{title}", "bold")
    yield table


def _scale(row: Row) -> str:
    transform = "" if row["transform"] == "none" else f" [{row['transform']}]"
    return transform + f" [minus {row['null']:g}]" * bool(row["null"])


def _number(value: float, *, signed: bool = False, places: int = 2) -> str:
    if pd.isna(value):
        return "n/a"
    small = 0 < abs(value) < 10**-places
    return format(value, ("+" if signed and value else "") + (".1g" if small else f".{places}f"))


def _interval(low: float, high: float) -> str:
    return "n/a" if pd.isna(low) else f"[{_number(low)}, {_number(high)}]"


def _share(value: float) -> str:
    """Never 0% or 100% by rounding alone."""
    if pd.isna(value):
        return "n/a"
    return "<1%" if 0 < value < 0.01 else ">99%" if 0.99 < value < 1 else f"{value:.0%}"
