"""`biaslab.load`."""

from collections.abc import Mapping
from typing import Any

from biaslab.core.study import Study
from biaslab.loading import study_files
from biaslab.loading.definitions import Source


def load(study: Source, *, set: Mapping[str, Any] | None = None) -> Study:
    """A study with its items, after any changes by dotted key."""
    return study_files.load(study, set, for_a_run=True)
