"""The code that a study names: where its files are, and whether they can be loaded."""

from collections.abc import Callable
from pathlib import Path, PurePath
from typing import Any

from biaslab import aliases
from biaslab.core.hashing import digest
from biaslab.core.references import (
    BUILT_IN_PACKAGE,
    is_built_in,
    is_file,
    is_reference,
    name_of,
    place_of,
)
from biaslab.core.study import Study
from biaslab.errors import InputError
from biaslab.loading import code
from biaslab.loading.catalogue import BUILT_IN_FOLDER
from biaslab.loading.files import user_path
from biaslab.loading.neighbours import neighbours_of

Definition = dict[str, Any]
"""A study's keys as plain data, which need not be valid yet."""

_KEYS_FOR_THE_RUN = ("protocol", "generator", "layout", "simulated")
_KEYS_FOR_THE_REPORT = ("derive", "figures", "tables")
"""Their paths are stored whole, since a report may be made later from any working folder."""


def with_code_located(definition: Definition, folder: Path) -> Definition:
    """With references that no longer depend on `folder`, to which they were relative."""

    def locate(key: str, reference: str) -> str:
        reference = _located(reference, folder, absolute=key in _KEYS_FOR_THE_REPORT)
        if key in aliases.CODE:
            return aliases.released_name(key, reference)
        return reference

    generator = definition.get("generator")
    if isinstance(generator, str) and is_reference(generator):
        definition = definition | {"generator": {"kind": generator}}
    definition = _with_references_changed(definition, locate)
    if isinstance(definition.get("generator"), dict):
        definition["generator"] = aliases.generator_with_released_keys(definition["generator"])
    return definition


def without_folders(definition: Definition) -> Definition:
    """With file names in place of paths, which tell of one machine and not of the study."""
    return _with_references_changed(definition, lambda _, reference: PurePath(reference).name)


def _with_references_changed(
    definition: Definition, change: Callable[[str, str], str]
) -> Definition:
    """`change` gets each reference with its key. What is malformed is left for validation."""

    def changed(key: str, value: Any) -> Any:
        if isinstance(value, str) and is_reference(value):
            return change(key, value)
        if isinstance(value, list | tuple):  # the figures or the tables
            return [changed(key, entry) for entry in value]
        if isinstance(value, dict) and "kind" in value:  # the generator or a figure
            return value | {"kind": changed(key, value["kind"])}
        return value

    definition = dict(definition)
    for key in (*_KEYS_FOR_THE_RUN, *_KEYS_FOR_THE_REPORT):
        if key in definition:
            definition[key] = changed(key, definition[key])
    return definition


def _located(reference: str, folder: Path, *, absolute: bool) -> str:
    place = place_of(reference)
    if not is_file(place):
        return reference
    path = folder / user_path(place)
    whole_path = path.resolve()
    if whole_path.is_relative_to(BUILT_IN_FOLDER):
        # Named as a module, it is found wherever biaslab is installed.
        module_parts = whole_path.relative_to(BUILT_IN_FOLDER).with_suffix("").parts
        return f"{BUILT_IN_PACKAGE}.{'.'.join(module_parts)}:{name_of(reference)}"
    if absolute:
        path = whole_path
    return f"{path}:{name_of(reference)}"


def tables_of(study: Study) -> list[str]:
    """The references to the functions that make the study's own tables."""
    implied = aliases.TABLES_OF_DERIVE.get(str(study.derive), ())
    return list(dict.fromkeys([*implied, *study.tables]))


def figures_of(study: Study) -> list[str]:
    """The references to the functions that draw the study's own figures."""
    return [figure.kind for figure in study.figures if is_reference(figure.kind)]


def analysis_code_of(study: Study) -> list[str]:
    """The references to all of the study's code that a report runs."""
    references = [*tables_of(study), *figures_of(study)]
    if study.derive:
        references.append(aliases.code_of("derive", study.derive))
    return references


def check_analysis_code(study: Study) -> None:
    """A wrong name is better found before the calls are paid for than in the report after them."""
    for reference in (*tables_of(study), *figures_of(study)):
        code.check_call(reference, "results")
    if study.derive:
        code.check_call(aliases.code_of("derive", study.derive), "observations", "study")
    if study.derive in aliases.CHECK_OF_DERIVE:
        code.find_function(aliases.CHECK_OF_DERIVE[study.derive])(study)


def derive_hash(study: Study) -> str:
    """Of the name of a user's `derive`, and of the text of its file and that file's neighbours.

    It is empty for a built-in function, which a release of biaslab identifies.
    """
    if not study.derive:
        return ""
    reference = aliases.code_of("derive", study.derive)
    if is_built_in(reference):
        return ""
    path = code.file_of(reference)
    files = {path, *(neighbour.path for neighbour in neighbours_of(path))}
    # Read as text, so that a copy with the line ends of Windows has the same hash.
    texts = [file.read_text("utf-8", errors="replace") for file in sorted(files)]
    return digest(name_of(reference), texts)


def without_missing_code(study: Study) -> tuple[Study, list[str]]:
    """The study without the functions that cannot be loaded here, and a note on each cause.

    A results file holds the paths of a user's functions and not their code, so they are missing
    once the study's folder has moved, or the file has gone to someone else.
    """
    missing = set()
    names_by_cause: dict[str, list[str]] = {}
    for reference in analysis_code_of(study):
        try:
            code.find_function(reference)
        except InputError as error:
            missing.add(reference)
            names_by_cause.setdefault(str(error), []).append(f"`{name_of(reference)}`")
    notes = []
    for cause, names in names_by_cause.items():
        notes.append(
            f"{study.name}: the results of {', '.join(names)} are left out. "
            f"{cause} If the study has moved, run or serve it again from there."
        )
    if not missing:
        return study, []
    loadable: Definition = {
        "tables": tuple(table for table in study.tables if table not in missing),
        "figures": tuple(figure for figure in study.figures if figure.kind not in missing),
    }
    if study.derive in missing:
        loadable["derive"] = None
    return study.model_copy(update=loadable), notes


def with_code_moved(stored: Study, study: Study) -> Study:
    """The stored study with the paths that `study` has, if its code has moved and is there."""
    keys = set(_KEYS_FOR_THE_REPORT)
    stored_names = without_folders(stored.model_dump(mode="json", include=keys))
    if stored_names != without_folders(study.model_dump(mode="json", include=keys)):
        return stored
    _, notes_on_missing_code = without_missing_code(study)
    if notes_on_missing_code:
        return stored
    return stored.model_copy(update={key: getattr(study, key) for key in keys})


def with_lost_files_found(study: Study, other: Study) -> Study:
    """The study, with each file that is gone replaced by the file of that name that `other` uses.

    Both are definitions of one study. If its folder has moved, only one may know the new place.
    """
    files_by_name = {}
    for reference in analysis_code_of(other):
        file = Path(place_of(reference))
        if file.suffix.lower() == ".py" and file.is_file():
            files_by_name[file.name] = file

    def relocated(reference: str) -> str:
        file = Path(place_of(reference))
        if file.name in files_by_name and not file.is_file():
            return f"{files_by_name[file.name]}:{name_of(reference)}"
        return reference

    figures = []
    for figure in study.figures:
        figures.append(figure.model_copy(update={"kind": relocated(figure.kind)}))
    changes: Definition = {
        "figures": tuple(figures),
        "tables": tuple(relocated(table) for table in study.tables),
    }
    if study.derive:
        changes["derive"] = relocated(study.derive)
    return study.model_copy(update=changes)
