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
            described[name] = loading.load(name, {"n": 1}).description
        except InputError as error:  # another package's fault should not hide the rest
            described[name] = f"(cannot be loaded: {error})"
    return described


def load(study: Source, *, set: Mapping[str, Any] | None = None) -> Study:
    """A study with its items, after any changes by dotted key."""
    return loading.load(study, set)
