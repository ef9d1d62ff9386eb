"""A methods section, from what the file shows was run."""

import json
from collections.abc import Mapping, Sequence
from importlib.metadata import version

import pandas as pd

from biaslab.analysis import labels
from biaslab.analysis.grouping import Row, Studies, groups
from biaslab.core.items import OUTSIDE
from biaslab.core.participants import PERSON
from biaslab.core.sampling import Sampling

_SOURCES = {
    "t": "Student's t",
    "Welch": "Welch's t",
    "Wilson": "Wilson's (1927) interval",
    "Newcombe": "Newcombe's (1998) interval",
    "MOVER": "Zou and Donner's (2008) interval",
    "Bonett-Price": "Bonett and Price's (2012) interval",
    "Satterthwaite t": "a t interval with Satterthwaite's (1946) degrees of freedom",
    "exact": "an exact interval for constant answers",
}


def methods(
    observations: pd.DataFrame,
    studies: Studies,
    effects: pd.DataFrame,
    replies: Mapping[str, Mapping[str, Sequence[str]]],
) -> list[str]:
    """A paragraph for each study, and one on the analysis. `replies` has dates and warnings."""
    paragraphs: dict[str, list[str]] = {}
    for group, study, rows in groups(observations, studies):
        opening = f"Study {study.name} (version {group['version']}). {study.description}".strip()
        paragraphs.setdefault(opening, []).append(_respondent(group, rows))
    found = [" ".join([opening, *sentences]) for opening, sentences in paragraphs.items()]
    used = {name for cast in observations["cast"].unique() for name in json.loads(cast).values()}
    used |= set(observations["scorer"].dropna().unique())
    dates = [_dated(name, known) for name, known in replies.items() if name in used]
    return [*found, *[" ".join(dates)] * bool(dates), _analysis(effects)]


def _respondent(group: Row, rows: pd.DataFrame) -> str:
    items, conditions = set(rows["item"].unique()), ", ".join(rows["condition"].unique())
    what = "wording of their own" if items == {OUTSIDE} else _count(len(items), "item")
    what += f" in the conditions {conditions}"
    if rows["participant"].notna().any():
        valid = rows.loc[rows["excluded"] == "", "participant"].nunique()
        where = "took the questionnaire"
        if PERSON not in (cast := json.loads(group["cast"])).values():
            where = f"were imported as {group['respondent']}"
        said = f"{_count(rows['participant'].nunique(), 'participant')} {where}, with {what}"
        said += f"; {valid:,} remain after exclusions."
        said += f" The roles were {labels.pairs(cast)}." * (len(set(cast.values())) > 1)
    else:
        repeats = rows.groupby(["item", "condition", "seed"])["repeat"].nunique()
        times = " to ".join(map(str, dict.fromkeys([repeats.min(), repeats.max()])))
        seeds = ", ".join(map(str, sorted(rows["seed"].unique())))
        said = f"{labels.respondent_of(group)} answered {what} (repeats: {times}; seed {seeds})"
        said += f", with {labels.setting_of(group) or labels.pairs(Sampling().complete)} requested."
    levels: dict[str, dict[str, None]] = {}
    for factors in {id(each): each for each in rows["factors"]}.values():
        for name, level in factors.items():
            levels.setdefault(name, {})[level] = None
    said += "".join(
        f" The factor {n} had the levels {', '.join(own)}." for n, own in levels.items()
    )
    if scorers := list(rows["scorer"].dropna().unique()):
        said += f" Texts were scored blind by {' and, apart, by '.join(scorers)}."
    answered = (rows["status"] == "answered").sum()
    return f"{said} Of {len(rows):,} observations, {answered:,} were answered."


def _dated(name: str, known: Mapping[str, Sequence[str]]) -> str:
    revisions = f" (revision {', '.join(known['revisions'])})" * bool(known["revisions"])
    dated = f"Replies from {name}{revisions} are dated {' to '.join(dict.fromkeys(known['days']))}."
    return " ".join([dated, *(f"With {name}: {text}" for text in known["warnings"])])


def _analysis(effects: pd.DataFrame) -> str:
    used = (method.partition(", by ") for method in effects["method"].unique())
    ways = [f"{_SOURCES[name]}, by {unit}" for name, _, unit in used if name in _SOURCES]
    said = f"The analysis used biaslab {version('biaslab')}. Only readable answers count, and none "
    said += "is imputed. Answers are averaged within each unit of inference and cell."
    if ways:
        said += f" Intervals are 95% and two-sided: {'; '.join(ways)}. Holm's (1979) adjustment is "
        said += "over all of a respondent's tests in this report"
        said += (
            ", with the primary contrasts as a family of their own."
            if effects["primary"].any()
            else "."
        )
    return said


def _count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'s' * (n != 1)}"
