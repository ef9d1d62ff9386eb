"""`biaslab.check`."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from biaslab.analysis.grouping import Row
from biaslab.core.study import Study
from biaslab.graphs.designs import one_design
from biaslab.loading.definitions import Source, members, sources_in
from biaslab.runtime.design import Design
from biaslab.simulation.checking import check_study
from biaslab.simulation.results import COLUMNS, Checked

_SEEDS = 2**63


def check(
    study: Source | Sequence[Source],
    *,
    items: str | Path | None = None,
    n: int | None = None,
    set: Mapping[str, Any] | None = None,
    seed: int | None = None,
) -> Checked:
    """Test each study's headlines on simulated respondents. It calls no model and stores nothing.

    The result's `passed` is False if a headline finds a bias in a respondent that has none, or
    misses one that was planted.
    """
    sources = [member for source in sources_in(study) for member in members(source)]
    designs = [one_design(source, None, set, items=items, n=n, seed=seed) for source in sources]

    def design_at(source: Source, first: Design, run: int) -> Design:
        if run == 0:
            return first
        if isinstance(source, Study) or not first.study.generator:
            later_study = first.study.model_copy(update={"seed": _later_seed(first, run)})
            return Design(later_study, first.protocol, first.conditions)
        return one_design(source, None, set, items=items, n=n, seed=_later_seed(first, run))

    names: list[str] = []
    all_rows: list[Row] = []
    all_notes = []
    for source, design in zip(sources, designs, strict=True):
        # An earlier design of a study has that study's name, so it goes by what was typed.
        name = design.study.name
        if name in names or str(source).startswith(f"{name}@"):
            name = str(source)
        rows, notes = check_study(partial(design_at, source, design))
        names.append(name)
        all_rows += [row | {"study": name} for row in rows]
        all_notes += notes
    return Checked(names, pd.DataFrame(all_rows, columns=COLUMNS), all_notes)


def _later_seed(design: Design, run: int) -> int:
    return (design.study.seed + run) % _SEEDS
