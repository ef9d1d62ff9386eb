"""`biaslab.show`: what a run would ask, found by a dry run in memory."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from biaslab.graphs.designs import designs
from biaslab.graphs.dry_run import dry_run
from biaslab.loading.definitions import Source
from biaslab.runtime.preview import Preview


def show(
    study: Source,
    *,
    items: str | Path | None = None,
    n: int | None = None,
    repeats: int | None = None,
    conditions: str | Sequence[str] | None = None,
    set: Mapping[str, Any] | None = None,
    seed: int | None = None,
) -> list[Preview]:
    """The prompts, calls and tokens of each study's run. It calls no model and writes no file."""
    all_designs = designs(study, conditions, set, items=items, n=n, repeats=repeats, seed=seed)
    return [dry_run(design) for design in all_designs]
