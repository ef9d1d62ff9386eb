"""Writing the files that a user asks for, without harm to an old file or to the results."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from biaslab.errors import DISK_FULL, BiaslabError, InputError, StoppedError, unknown
from biaslab.loading.files import user_path

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SQLITE_HEADER = b"SQLite format 3"


def figure_format(path: Path) -> str:
    return format_of(path, "figure", ("png", "svg", "pdf"))


def table_format(path: Path) -> str:
    return format_of(path, "table", ("tex", "md"))


def format_of(path: Path, what: str, choices: tuple[str, ...]) -> str:
    """The path's suffix, which must be one of `choices`. `what` names the file in the error."""
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in choices:
        raise unknown(f"{what} format", suffix, choices)
    return suffix


def save_figures(figures: Mapping[str, "Figure"], path: Path, db: Path) -> list[Path]:
    """Save figures, given by kind. If there are several, each one's kind is added to the name."""
    figure_format(path)  # A wrong suffix is reported even if there is nothing to draw.
    if not figures:
        raise InputError("There is nothing to draw: the results give no such figure.")
    saved_paths = []
    for kind, figure in figures.items():
        stem = f"{path.stem}-{kind}" if len(figures) > 1 else path.stem
        figure_path = path.with_stem(stem)
        _save_figure(figure, figure_path, db)
        saved_paths.append(figure_path)
    return saved_paths


def _save_figure(figure: "Figure", path: Path, db: Path) -> None:
    file_format = figure_format(path)
    with replacing(path, db) as file:
        figure.savefig(file, format=file_format, bbox_inches="tight")


@contextmanager
def replacing(path: Path, db: Path) -> Iterator[BinaryIO]:
    """Open a file for writing. It takes the place of any old one only once it is complete.

    It refuses to overwrite the results file `db`, or any other database.
    """
    path = user_path(path)
    if path.exists() and not path.is_file():
        # A device or a pipe, such as /dev/stdout, can be written to but not replaced.
        with _explaining_failure(path), path.open("wb") as file:
            yield file
        return

    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with _explaining_failure(path):
            if _is_database(target, db):
                raise InputError(
                    f"{path} is a database, and would be overwritten. Name another file."
                )
            with draft.open("wb") as file:
                yield file
            draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def _explaining_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise failed_write(path, error) from None


def failed_write(path: Path, error: OSError) -> BiaslabError:
    """The error to raise for a write that failed, which tells the user what to do."""
    if error.errno in DISK_FULL:
        return StoppedError(f"Cannot write {path}: the disk is full. Free some space.")
    return InputError(f"Cannot write {path}: {error.strerror}. Name another place.")


def _is_database(path: Path, db: Path) -> bool:
    """Whether the path is `db`, a file that SQLite keeps beside it, or any other SQLite file."""
    db_path = str(db.resolve())
    if str(path) in (db_path, f"{db_path}-wal", f"{db_path}-shm"):
        return True
    try:
        with path.open("rb") as file:
            return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
    except FileNotFoundError:
        return False
