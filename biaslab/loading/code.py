"""Finding a Python object that a string names: `package.module:name` or `file.py:name`."""

import ast
import importlib
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from biaslab.core.hashing import digest
from biaslab.errors import BiaslabError, InputError
from biaslab.loading.files import read_bytes, user_path

_loading: set[Path] = set()


def find(reference: str) -> Any:
    where, _, name = reference.rpartition(":")
    found = module(where)
    if not hasattr(found, name):
        raise InputError(f"{where} defines no `{name}`. Add it at the top level.")
    return getattr(found, name)


def module(where: str) -> ModuleType:
    try:
        if not where.endswith(".py"):
            if where not in sys.modules and not find_spec(where.partition(".")[0]):
                _search_too(Path.cwd())
            return importlib.import_module(where)
        path = user_path(where).resolve()
        return _run_file(path, read_bytes(path, max_mb=2))
    except BiaslabError:
        raise
    except (Exception, SystemExit) as error:  # a user's module can raise anything
        raise InputError(f"Cannot load {where}: {describe(error)}") from error


@cache
def _run_file(path: Path, source: bytes) -> ModuleType:
    """Run a file once, and again after an edit, which a notebook user expects."""
    if path in _loading:
        raise InputError(
            f"{path.name} runs a study while it is being loaded. Put that call under "
            '`if __name__ == "__main__":`.'
        )
    _search_too(path.parent)
    loaded = ModuleType(f"biaslab_file_{digest(str(path))}")
    loaded.__file__ = str(path)
    sys.modules[loaded.__name__] = loaded  # type hints are resolved through it
    _loading.add(path)
    try:
        exec(compile(source, path, "exec", dont_inherit=True), loaded.__dict__)
    finally:
        _loading.remove(path)
    return loaded


def _search_too(folder: Path) -> None:
    """Last, so that a user's `statistics.py` cannot take the place of a module that we need."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))


def describe(error: BaseException) -> str:
    """An exception on one line, with its last place in code that is not a library's."""
    place, step = "", error.__traceback__
    package = str(Path(__file__).parents[1])
    while step:
        file = step.tb_frame.f_code.co_filename
        if not (file.startswith((package, "<", sys.base_prefix)) or "site-packages" in file):
            place = f" ({Path(file).name}, line {step.tb_lineno})"
        step = step.tb_next
    return f"{type(error).__name__}: {' '.join(str(error).split())[:400]}{place}"


def logic(reference: str) -> str:
    """The code of the module that a reference names, but for comments, layout and its `study`."""
    file = getattr(module(reference.rpartition(":")[0]), "__file__", None)
    if not file:
        raise InputError(f"{reference} is in no file, as in a notebook. Move it to a .py file.")
    statements = ast.parse(read_bytes(Path(file), max_mb=2)).body
    written = (ast.unparse(statement) for statement in statements)
    return "\n".join(text for text in written if not text.startswith("study = "))
