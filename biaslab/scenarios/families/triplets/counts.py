"""Which triplets each respondent was biased on, as the paper counts them."""

from typing import NamedTuple

import pandas as pd

from biaslab import StudyResults
from biaslab.scenarios.families.papers.lines import Row
from biaslab.scenarios.families.papers.parts import parts, tag_of
from biaslab.scenarios.families.triplets.roles import roles_of


class Counted(NamedTuple):
    """One respondent, with one coder and one level of each factor."""

    about: Row
    cued: pd.DataFrame
    """A row for each triplet with an answer, with `item`, `biased` and `subset`. For people, a
    row for each triplet of each participant."""
    control: pd.DataFrame
    """The same for the two paraphrases."""
    n_asked: int
    """The rows that `cued` would have if every reply had been read and coded."""


def counted_triplets(results: StudyResults) -> list[Counted]:
    roles = roles_of(results.study)
    rows = results.observations
    # The tests count triplets, so each triplet enters once, with its first repeat.
    rows = rows[(rows["measure"] == "biased") & (rows["repeat"] == 0)]
    all_counted = []
    contrasts = [each.name for each in results.study.contrasts if each.measure == "biased"]
    for about, part_rows in parts(results, rows, contrasts):
        # One `biased` measure covers both cues, and is filed under the upward cue's condition.
        cued = part_rows[part_rows["condition"] == roles.up]
        control = part_rows[part_rows["condition"] == roles.paraphrase_1]
        n_asked = len(cued.drop_duplicates(["participant", "item"]))
        all_counted.append(Counted(about, _answered(cued), _answered(control), n_asked))
    return all_counted


def _answered(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows[rows["status"] == "answered"]
    # Runs with several seeds have a first repeat each. Only one of them is kept.
    rows = rows.drop_duplicates(["participant", "item"])
    return rows[["item"]].assign(biased=rows["value"] == "yes", subset=tag_of(rows, "subset"))
