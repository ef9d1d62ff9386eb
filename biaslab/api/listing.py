"""`biaslab.studies` and `biaslab.load`."""

from collections.abc import Mapping
from typing import Any

from biaslab.errors import InputError
from biaslab.scenarios import loading
from biaslab.scenarios.loading import Source
from biaslab.scenarios.study import Study


def studies() -> dict[str, str]:
    """The name and description of each installed study."""
    described = {}
    for name in loading.installed():
        try:
            parts = [loading.load(member, {"n": 1}) for member in loading.members(name)]
            together = f"Runs {', '.join(part.name for part in parts)}."
            described[name] = parts[0].description if len(parts) == 1 else together
        except InputError as error:  # another package's fault should not hide the rest
            described[name] = f"(cannot be loaded: {error})"
    return described


def load(study: Source, *, set: Mapping[str, Any] | None = None) -> Study:
    """A study with its items, after any changes by dotted key."""
    return loading.load(study, set)
