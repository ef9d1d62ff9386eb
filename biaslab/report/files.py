"""Files that the API writes."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from biaslab.errors import DISK_FULL, BiaslabError, InputError, StoppedError, unknown
from biaslab.loading.files import user_path

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def figure_format(path: Path) -> str:
    return format_of(path, "figure", ("png", "svg", "pdf"))


def table_format(path: Path) -> str:
    return format_of(path, "table", ("tex", "md"))


def format_of(path: Path, what: str, choices: tuple[str, ...]) -> str:
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in choices:
        raise unknown(f"{what} format", suffix, choices)
    return suffix


def save_figures(drawn: Mapping[str, "Figure"], path: Path, db: Path) -> list[Path]:
    """If there are several, each one's kind is added to the name."""
    figure_format(path)
    if not drawn:
        raise InputError("There is nothing to draw: no effect could be estimated.")
    names = {kind: f"{path.stem}-{kind}" if len(drawn) > 1 else path.stem for kind in drawn}
    return [_save(figure, path.with_stem(names[kind]), db) for kind, figure in drawn.items()]


def _save(figure: "Figure", path: Path, db: Path) -> Path:
    format = figure_format(path)
    with replacing(path, db) as file:
        figure.savefig(file, format=format, bbox_inches="tight")
    return path


@contextmanager
def replacing(path: Path, db: Path) -> Iterator[BinaryIO]:
    """Write beside the file and rename, so that a failure leaves the old one whole."""
    path = user_path(path)
    special = path.exists() and not path.is_file()  # such as /dev/stdout
    target = path if special else path.resolve()
    draft = target if special else target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        if not special and _holds_results(target, db):
            raise InputError(f"{path} is a database, and would be overwritten. Name another file.")
        with draft.open("wb") as file:
            yield file
        if not special:
            draft.replace(target)
    except OSError as error:
        raise failed_write(path, error) from None
    finally:
        if not special:
            with suppress(OSError):
                draft.unlink()


def failed_write(path: Path, error: OSError) -> BiaslabError:
    if error.errno in DISK_FULL:
        return StoppedError(f"Cannot write {path}: the disk is full. Free some space.")
    return InputError(f"Cannot write {path}: {error.strerror}. Name another place.")


def _holds_results(path: Path, db: Path) -> bool:
    if str(path) in (f"{db.resolve()}{side}" for side in ("", "-wal", "-shm")):
        return True
    with suppress(FileNotFoundError), path.open("rb") as file:
        return file.read(15) == b"SQLite format 3"
    return False
