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
        if own_effects.empty:
            yield Text("No effect: the study has no contrast among the conditions that were run.")
        for title, rows in _by_scoring(own_summaries, "Means over items"):
            yield from _summaries(title, rows)
        yield from _statuses(rates)
        yield Text()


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
        "contrast": lambda row: _named(row["contrast"], row) + _scale(row),
        "effect": lambda row: _number(row["estimate"], signed=True),
        "95% interval": lambda row: _interval(row["ci_low"], row["ci_high"]),
        "p": lambda row: "<.001" if row["p"] < 0.001 else _number(row["p"], places=3),
        "n": lambda row: str(row["n_units"]),
        "method": lambda row: row["method"],
    }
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
    if most < FEW_ITEMS and all(row["unit"] == "item" for row in rows):
        yield Text(f"With only {most} items this is a demonstration, not a finding.", "bold")


def _summaries(title: str, rows: list[Row]) -> Iterator[RenderableType]:
    cells = {
        (row["summary"], _named(row["condition"], row)): (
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
    body = [
        [
            _named(row["condition"], row),
            f"{row['measure']} {labels.scorer_of(row, in_full=in_full) * several}".strip(),
            str(row["n"]),
            *(_share(row[status]) for status in seen),
        ]
        for row in rates.to_dict("records")
    ]
    yield from _table("Status rates", ["condition", "measure", "n", *seen], body)
    answered, total = round((rates["answered"] * rates["n"]).sum()), rates["n"].sum()
    yield Text(f"{answered} of {total} observations were answered ({_share(answered / total)}).")


def _table(title: str, headers: list[str], body: Sequence[list[str]]) -> Iterator[RenderableType]:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header in headers:
        words = header in ("contrast", "condition", "measure", "method")
        table.add_column(Text(header), justify="left" if words else "right", overflow="fold")
    for row in body:
        table.add_row(*map(Text, row))
    yield Text(f"\n{title}", "bold")
    yield table


def _named(name: str, row: Row) -> str:
    return f"{name} ({labels.pairs(row['factors'])})" if row["factors"] else name


def _scale(row: Row) -> str:
    transform = "" if row["transform"] == "none" else f" [{row['transform']}]"
    return transform + f" [against {row['null']:g}]" * bool(row["null"])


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
