"""The studies that have a name: the folders under `scenarios`, and those of other packages."""

import sys
from contextlib import suppress
from functools import lru_cache
from importlib.metadata import EntryPoints, entry_points
from pathlib import Path
from typing import Any

from biaslab import aliases
from biaslab.loading import code

ENTRY_POINT = "biaslab.studies"
BUILT_IN_FOLDER = Path(__file__).resolve().parents[1] / "scenarios"
SUITE_FILE = "suite.yaml"
_DESIGN = "design_"
"""An earlier design of a study is kept inside its folder, as design_1."""
_DEFINING_FILES = ("study.yaml", SUITE_FILE, "study.py")


def installed() -> list[str]:
    """The names of the built-in studies, and of those that other packages offer."""
    names = set(_offered_by_packages().names)
    for folder in BUILT_IN_FOLDER.iterdir():
        if defining_file(folder):
            names.add(_name_of(folder.name))
    return sorted(names)


def _offered_by_packages() -> EntryPoints:
    """Reading every package's entry points is slow, so it is done again only after a change.

    Installing a package changes the time of a folder on Python's path.
    """
    folder_times = []
    for folder in sys.path:
        with suppress(OSError):
            folder_times.append((folder, Path(folder).stat().st_mtime_ns))
    return _entry_points_as_of(tuple(folder_times))


@lru_cache(maxsize=1)
def _entry_points_as_of(folder_times: tuple[tuple[str, int], ...]) -> EntryPoints:
    return entry_points(group=ENTRY_POINT)


def built_in_files() -> list[Path]:
    """The defining file of each built-in study and suite, in the order of their names."""
    files = [defining_file(folder) for folder in sorted(BUILT_IN_FOLDER.iterdir())]
    return [file for file in files if file]


def is_installed(name: str) -> bool:
    """Whether it names an installed study, or a design of one, as in NAME@1."""
    study_name = name.partition("@")[0]
    is_built_in = study_name == _name_of(study_name) and _built_in_folder(study_name) is not None
    is_offered = study_name in _offered_by_packages().names
    return (is_built_in or is_offered) and lookup(name) is not None


def _built_in_folder(name: str) -> Path | None:
    study_name, at_sign, design = name.partition("@")
    if at_sign and not design.isdecimal():
        return None
    for folder in BUILT_IN_FOLDER.iterdir():
        if _name_of(folder.name) == _name_of(study_name):
            todays_number = len(list(folder.glob(f"{_DESIGN}*"))) + 1
            if at_sign and int(design) != todays_number:
                folder /= f"{_DESIGN}{design}"
            return folder if defining_file(folder) else None
    return None


def lookup(name: str) -> Any:
    """What a name stands for: a path, a `Study`, or a tuple of them. None if it is not known."""
    folder = _built_in_folder(name)
    if folder and _name_of(name) in aliases.FIRST_STUDIES:
        return defining_file(folder)
    for entry_point in _offered_by_packages().select(name=name):
        return code.find(entry_point.value)
    return defining_file(folder) if folder else None


def is_overruled(name: str, path: Path) -> bool:
    """Whether the user's study at `path` takes the place of the built-in one of that name.

    So a study that a release adds hides none that a user already had.
    """
    if _name_of(name) in aliases.FIRST_STUDIES or not _built_in_folder(name):
        return False
    return defining_file(path) is not None


def built_in_file(source: str | Path) -> Path | None:
    """The defining file, if a name or a path stands for a study that ships with biaslab."""
    file = source
    if isinstance(source, str) and not is_overruled(source, Path(source)):
        file = lookup(source)
    if isinstance(file, Path) and file.is_relative_to(BUILT_IN_FOLDER):
        return file
    return None


def has_earlier_design(name: str) -> bool:
    return is_installed(f"{name}@2")


def defining_file(folder: Path) -> Path | None:
    """The file that makes a folder a study, or a suite of studies."""
    for name in _DEFINING_FILES:
        if (folder / name).is_file():
            return folder / name
    return None


def _name_of(folder_name: str) -> str:
    """Studies are named with hyphens, and Python's folders with underscores."""
    return folder_name.replace("_", "-")
