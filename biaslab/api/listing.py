"""`biaslab.studies` and `biaslab.load`."""

from collections.abc import Mapping
from typing import Any

from biaslab.core.study import Study
from biaslab.loading import catalogue, study_files
from biaslab.loading.definitions import Source


def studies() -> dict[str, str]:
    """The name and description of each installed study."""
    return {name: study_files.description_of(name) for name in catalogue.installed()}


def load(study: Source, *, set: Mapping[str, Any] | None = None) -> Study:
    """A study with its items, after any changes by dotted key."""
    return study_files.load(study, set)
