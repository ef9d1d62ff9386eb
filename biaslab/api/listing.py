"""`biaslab.studies` and `biaslab.load`."""

from collections.abc import Mapping
from typing import Any

from biaslab.core.study import Study
from biaslab.errors import InputError
from biaslab.loading import study_files
from biaslab.loading.study_files import Source


def studies() -> dict[str, str]:
    """The name and description of each installed study."""
    described = {}
    for name in study_files.installed():
        try:
            parts = [study_files.load(member, {"n": 1}) for member in study_files.members(name)]
            together = f"Runs {', '.join(part.name for part in parts)}."
            described[name] = parts[0].description if len(parts) == 1 else together
        except InputError as error:  # another package's fault should not hide the rest
            described[name] = f"(cannot be loaded: {error})"
    return described


def load(study: Source, *, set: Mapping[str, Any] | None = None) -> Study:
    """A study with its items, after any changes by dotted key."""
    return study_files.load(study, set)
