"""The scored texts that people can rate, and a blind, stratified draw of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from biaslab.analysis.blinding import is_unblinded
from biaslab.analysis.grouping import GROUP, Studies, cell_names, groups
from biaslab.analysis.quantities import level
from biaslab.core.answers import Scale, YesNo
from biaslab.core.hashing import canonical, digest
from biaslab.core.study import Study

_CODE_COLUMNS = [
    *GROUP, "participant", "item", "condition", "factors", "repeat", "seed", "measure", "tags",
    "text",
]  # fmt: skip
"""A text's code is a hash of these, in this order. Stored ratings are filed under the codes."""
_CODE_DIGITS = 12
_CODE_PREFIX = "T"
"""A code starts with a letter, or a spreadsheet might read it as a number."""


@dataclass(frozen=True)
class Ratings:
    """People's ratings. A text goes by a code, which hides its author and its condition."""

    by_code: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """Each rater's value for each text. Yes is 1 and no is 0."""
    stratum_sizes: Mapping[str, int] = field(default_factory=dict)
    """For each text that was drawn, the number of texts in its stratum at the time."""

    def of(self, codes: "pd.Series[str]") -> pd.DataFrame:
        """A table with a row for each of the codes, and a column for each rater."""
        rows = [dict(self.by_code.get(code, {})) for code in codes]
        return pd.DataFrame(rows, index=codes.index, dtype=float)

    def covers(self, codes: "pd.Series[str]") -> "pd.Series[bool]":
        """For each of the codes, whether anyone has rated its text."""
        return codes.isin(list(self.by_code))


def rateable(study: Study) -> list[str]:
    """The measures that people can rate: those that put one text on a scale, or ask yes or no."""
    return [
        name
        for name, rubric in study.rubrics.items()
        if isinstance(rubric.answer, Scale | YesNo) and not rubric.beside
    ]


def coded(rows: pd.DataFrame, study: Study) -> pd.DataFrame:
    """The rows that have a score which people can rate, with each text's `code` and `stratum`."""
    has_score = rows["scoring"].notna() & (rows["status"] == "answered")
    # Raters are blind, so their ratings say nothing of a scorer who was not.
    unblinded = [scoring for scoring in rows["scoring"].unique() if is_unblinded(scoring)]
    has_score &= ~rows["scoring"].isin(unblinded)
    rows = rows[has_score & rows["measure"].isin(rateable(study))]
    return rows.assign(code=_codes(rows), stratum=_strata(rows, study))


def _codes(rows: pd.DataFrame) -> "pd.Series[str]":
    """The scorer is not hashed, so one rating of a text serves for every scorer of it."""
    table = rows[_CODE_COLUMNS].astype(object)
    # pandas marks a missing value in several ways, which must all hash alike.
    table = table.where(table.notna(), None)
    codes = [_CODE_PREFIX + digest(row)[:_CODE_DIGITS] for row in table.to_numpy().tolist()]
    return pd.Series(codes, index=rows.index, dtype="str")


def _strata(rows: pd.DataFrame, study: Study) -> list[str]:
    """Texts share a stratum if they agree in all that the study's contrasts tell apart."""
    columns = [rows[name].tolist() for name in (*GROUP, "measure", "condition", "factors")]
    for name in sorted(_names_in_contrasts(study)):
        columns.append(level(rows, name).fillna("").tolist())
    return [canonical(values) for values in zip(*columns, strict=True)]


def _names_in_contrasts(study: Study) -> set[str]:
    """Every name by which a contrast selects or splits observations."""
    names: set[str] = set()
    for contrast in study.contrasts:
        names.update(cell_names(contrast), contrast.by)
        if contrast.slope:
            names.add(contrast.slope)
    return names


def population(observations: pd.DataFrame, studies: Studies) -> pd.DataFrame:
    """A row for each score of each text that can be rated."""
    tables = []
    for _, study, rows in groups(observations, studies):
        if rateable(study):
            tables.append(coded(rows, study))
    if not tables:
        return observations.head(0).assign(code="", stratum="")
    return pd.concat(tables)


def draw(texts: pd.DataFrame, n: int, seed: int) -> pd.DataFrame:
    """Draw n texts, as evenly over the strata as their sizes allow, and add `stratum_size`.

    Each text gets a lot, which is a hash of the seed and its code. Every round takes the lowest
    lot that is left in each stratum, so a larger n keeps the texts of a smaller one.
    """
    # A text that several scorers scored has a row for each, but gets one chance to be drawn.
    texts = texts.drop_duplicates("code")
    lots = [digest(seed, code) for code in texts["code"]]
    texts = texts.assign(lot=lots).sort_values("lot")
    strata = texts.groupby("stratum")
    texts = texts.assign(round=strata.cumcount(), stratum_size=strata["code"].transform("size"))
    drawn = texts.sort_values(["round", "lot"]).head(n)
    # In the order of the lots, small strata would come last. The codes' order tells raters nothing.
    return drawn.sort_values("code")
