"""The other files in its folder that a user's Python file imports."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from biaslab.loading.files import read_bytes

MAX_MB = 2


class Neighbour(NamedTuple):
    path: Path
    is_relative: bool
    """True for `from .items import draw`, and false for `from items import draw`."""


def read_source(path: Path) -> bytes:
    return read_bytes(path, max_mb=MAX_MB)


def neighbours_of(path: Path) -> list[Neighbour]:
    """The files beside `path` that it imports, directly or through one another."""
    neighbours: list[Neighbour] = []
    files_to_read = [path]
    while files_to_read:
        for neighbour in _imported_by(files_to_read.pop()):
            if neighbour not in neighbours and neighbour.path != path:
                neighbours.append(neighbour)
                files_to_read.append(neighbour.path)
    return neighbours


def _imported_by(path: Path) -> Iterator[Neighbour]:
    try:
        tree = ast.parse(path.read_bytes())
    except SyntaxError:
        return  # Python reports it, if the file is really imported
    for name, is_relative in _imported_names(tree):
        file = path.with_name(f"{name}.py")
        if file.is_file():
            yield Neighbour(file, is_relative)


def _imported_names(tree: ast.AST) -> Iterator[tuple[str, bool]]:
    """The name of each imported module, and whether the import is relative."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):  # import items
            for alias in node.names:
                yield alias.name, False
        elif isinstance(node, ast.ImportFrom) and node.level <= 1:  # two dots leave the folder
            if node.module:  # from items import draw, or from .items import draw
                yield node.module, node.level == 1
            else:  # from . import items
                for alias in node.names:
                    yield alias.name, True
