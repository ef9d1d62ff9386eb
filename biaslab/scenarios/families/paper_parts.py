"""Cutting observations into the lines of a paper's table, which set a run beside the paper."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd

from biaslab import StudyResults

Row = dict[Any, Any]

THIS_RUN = "this run"
PAPER = "paper"
"""These two are the values of a frame's column `source`."""
DOUBTFUL = "†"
WHO = ["study", "version", "respondent", "kind", "cast", "sampling"]
"""With the scoring and the factors, these tell apart the observations that are never pooled."""


class Part(NamedTuple):
    """The rows of one respondent in one setting, with one coder and one level of each factor."""

    about: Row
    """The columns that identify it, with its `name`, a `note` on its setting, and any `doubt`."""
    rows: pd.DataFrame


def parts(results: StudyResults, rows: pd.DataFrame) -> list[Part]:
    """The parts of some of the results' rows, in the order in which they were run."""
    if rows.empty:
        return []
    if "scoring" not in rows:
        rows = rows.assign(scorer=None, scoring=None)
    # groupby would drop the rows that have no coder.
    keys = [*(rows[column] for column in WHO), rows["scoring"].fillna(""), levels_as_text(rows)]
    all_parts = []
    for _, part_rows in rows.groupby(keys, sort=False):
        about = {column: part_rows[column].iloc[0] for column in (*WHO, "factors")}
        about |= {"scorer": None, "scoring": None}
        if pd.notna(part_rows["scoring"].iloc[0]):
            about |= {column: part_rows[column].iloc[0] for column in ("scorer", "scoring")}
        all_parts.append(Part(about, part_rows))

    settings = _settings(results, [part.about for part in all_parts])
    common = [phrase for phrase in settings[0] if all(phrase in other for other in settings)]
    for part, phrases in zip(all_parts, settings, strict=True):
        name = results.name_of(part.about)
        own_phrases = [phrase for phrase in phrases if phrase not in common]
        if own_phrases:
            name += f" ({', '.join(own_phrases)})"
        note = f"In this run: {', '.join(common)}." if common else ""
        doubt = results.doubt_of(part.about)
        part.about.update(source=THIS_RUN, name=name, note=note, doubt=doubt)
    return all_parts


def _settings(results: StudyResults, abouts: Sequence[Row]) -> list[list[str]]:
    """For each part, a phrase for each of its factors and for its coder."""
    coders = _coders(results, abouts)
    settings = []
    for about in abouts:
        phrases = [f"{factor}={level}" for factor, level in about["factors"].items()]
        if about["scoring"]:
            phrases.append(f"coded by {coders[about['scoring']]}")
        settings.append(phrases)
    return settings


def _coders(results: StudyResults, abouts: Sequence[Row]) -> dict[str, str]:
    """The name of each scoring's coder, numbered if it has coded in several settings."""
    scorers = {about["scoring"]: about["scorer"] for about in abouts if about["scoring"]}
    uses: Counter[str] = Counter()
    coders = {}
    for scoring, scorer in scorers.items():
        uses[scorer] += 1
        coders[scoring] = "chance" if scorer == "random" else results.names.in_label(scorer)
        if uses[scorer] > 1:
            coders[scoring] += f" in setting {uses[scorer]}"
    return coders


def levels_as_text(rows: pd.DataFrame) -> "pd.Series[str]":
    """Each row's factor levels in a form by which rows can be grouped."""
    return rows["factors"].map(lambda levels: json.dumps(levels, sort_keys=True))


def tag_of(rows: pd.DataFrame, name: str) -> "pd.Series[str]":
    """It is "" where a row has no such tag, as in a user's copy of a study that sets none."""
    return rows["tags"].map(lambda tags: tags.get(name, ""))


def published_line(model: str) -> Row:
    """The start of a line that holds a paper's values for one of its models."""
    return {
        "source": PAPER,
        "respondent": model,
        "name": f"Published: {model}",
        "note": "",
        "doubt": "",
    }


def frame_of(lines: Sequence[Row]) -> pd.DataFrame:
    """Without the study and its version, which the report then gives to the paper's lines too."""
    return pd.DataFrame(list(lines)).drop(columns=["study", "version"], errors="ignore")


def marked_name(row: Row) -> str:
    name: str = row["name"]
    return f"{name} {DOUBTFUL}" if row["doubt"] else name


def notes_on(row: Row) -> list[str]:
    """What a table must say under itself because it has this line."""
    notes = [row["note"]] if row["note"] else []
    if row["doubt"]:
        notes.append(f"{DOUBTFUL} {row['doubt']}")
    return notes


def titled(results: StudyResults, title: str, built_in_name: str) -> str:
    """A copy of the study, or a later version, is named, or its lines would join another's."""
    if (results.study.name, results.version) == (built_in_name, 1):
        return title
    return f"{title} ({results.study.name}, version {results.version})"


def percent(share: float, places: int = 1) -> str:
    return "n/a" if pd.isna(share) else f"{share:.{places}%}"
