"""The scored texts that people can rate, and a blind, stratified draw of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from biaslab.analysis.grouping import GROUP, Studies, groups
from biaslab.analysis.quantities import level
from biaslab.core.answers import Scale, YesNo
from biaslab.core.hashing import canonical, digest
from biaslab.core.study import Study

_PLACE = [*GROUP, "participant", "item", "condition", "factors", "repeat", "seed", "measure"]


@dataclass(frozen=True)
class Ratings:
    by_code: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """Each rater's value for a text. Yes is 1 and no is 0."""
    stratum_sizes: Mapping[str, int] = field(default_factory=dict)
    """For each text that was drawn, how many it was drawn from."""

    def of(self, codes: "pd.Series[str]") -> pd.DataFrame:
        """A row for each of the codes, and a column for each rater."""
        rows = [dict(self.by_code.get(code, {})) for code in codes]
        return pd.DataFrame(rows, index=codes.index, dtype=float)


def rateable(study: Study) -> list[str]:
    rubrics = study.rubrics.items()
    return [n for n, r in rubrics if isinstance(r.answer, Scale | YesNo) and not r.beside]


def coded(rows: pd.DataFrame, study: Study) -> pd.DataFrame:
    """The rows that have a score, with each text's `code` and `stratum`."""
    scored = rows["scoring"].notna() & (rows["status"] == "answered")
    rows = rows[scored & rows["measure"].isin(rateable(study))]
    known = rows[[*_PLACE, "tags", "text"]].astype(object)
    # It starts with a letter, or a spreadsheet might read it as a number.
    codes = ["T" + digest(row)[:12] for row in known.where(known.notna(), None).to_numpy().tolist()]
    tags = {name for contrast in study.contrasts for cell in contrast.cells for name in cell.where}
    tags |= {name for c in study.contrasts for name in (c.slope, *c.by) if name}
    apart = [rows[name] for name in (*GROUP, "measure", "condition", "factors")]
    apart += [level(rows, name).fillna("") for name in sorted(tags)]
    strata = [canonical(key) for key in zip(*(each.tolist() for each in apart), strict=True)]
    return rows.assign(code=pd.Series(codes, rows.index, "str"), stratum=strata)


def population(observations: pd.DataFrame, studies: Studies) -> pd.DataFrame:
    """A row for each score of each text that can be rated."""
    found = [coded(rows, s) for _, s, rows in groups(observations, studies) if rateable(s)]
    return pd.concat(found or [observations.head(0).assign(code="", stratum="")])


def draw(texts: pd.DataFrame, n: int, seed: int) -> pd.DataFrame:
    """As evenly over the strata as their sizes allow. A larger n keeps the earlier texts."""
    texts = texts.drop_duplicates("code")
    texts = texts.assign(lot=[digest(seed, code) for code in texts["code"]]).sort_values("lot")
    strata = texts.groupby("stratum")
    texts = texts.assign(turn=strata.cumcount(), stratum_size=strata["code"].transform("size"))
    # The lot would put small strata last, so the sheet is in the order of the codes.
    return texts.sort_values(["turn", "lot"]).head(n).sort_values("code")
