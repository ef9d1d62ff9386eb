"""What a list of the installed studies says of each."""

from pathlib import Path
from typing import Any, NamedTuple

from biaslab.errors import InputError
from biaslab.loading import catalogue, yaml


class Listed(NamedTuple):
    description: str
    kind: str | None
    """`single-turn`, `group`, `protocol` or `suite`. None if the study cannot be loaded."""
    family: str | None = None
    """None for a suite, and for a study that names no family."""


def listing_of(name: str) -> Listed:
    """A suite with no description of its own is described by the names of its studies."""
    try:
        file = catalogue.built_in_file(name)
        if file and file.suffix == ".yaml":
            return _as_written(file)
        return _as_loaded(name)
    except InputError as error:  # one study's fault should not hide the rest of a list
        return Listed(f"(cannot be loaded: {error})", kind=None)


def _as_written(file: Path) -> Listed:
    """A built-in study is known to load, so reading its keys is enough."""
    keys = _with_inherited_keys(file)
    if file.name == catalogue.SUITE_FILE:
        return Listed(keys.get("description") or _runs(keys["studies"]), "suite")
    protocol = "group" if "group" in keys else keys.get("protocol", "single-turn")
    return Listed(keys.get("description") or "", _kind_of(protocol), keys.get("family"))


def _with_inherited_keys(file: Path) -> dict[str, Any]:
    keys: dict[str, Any] = yaml.read(file)
    if "extends" not in keys:
        return keys
    extended = catalogue.built_in_file(keys["extends"]) or file.parent / keys["extends"]
    return _with_inherited_keys(extended) | keys


def _as_loaded(name: str) -> Listed:
    """Another package's study, or a user's."""
    # Imported here, since building the classes of a study takes as long as the rest of the list.
    from biaslab.loading.definitions import members, suite_of
    from biaslab.loading.study_files import load

    suite = suite_of(name)
    if suite and suite.description:
        return Listed(suite.description, "suite")
    studies = [load(member, {"n": 1}) for member in members(name)]
    if len(studies) > 1:
        return Listed(_runs([study.name for study in studies]), "suite")
    [study] = studies
    return Listed(study.description, _kind_of(study.protocol), study.family or None)


def _runs(names: list[str]) -> str:
    return f"Runs {', '.join(names)}."


def _kind_of(protocol: str) -> str:
    return protocol if protocol in ("single-turn", "group") else "protocol"
