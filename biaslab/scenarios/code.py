"""Finding a Python object that a string names: `package.module:name` or `file.py:name`."""

import ast
import importlib
import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from biaslab.errors import BiaslabError, InputError
from biaslab.scenarios.base import digest
from biaslab.scenarios.files import read_bytes


def find(reference: str) -> Any:
    where, _, name = reference.rpartition(":")
    found = module(where)
    if not hasattr(found, name):
        raise InputError(f"{where} defines no `{name}`. Add it at the top level.")
    return getattr(found, name)


def module(where: str) -> ModuleType:
    try:
        if not where.endswith(".py"):
            return importlib.import_module(where)
        path = Path(where).resolve()
        return _run_file(path, read_bytes(path, max_mb=2))
    except BiaslabError:
        raise
    except Exception as error:  # a user's module can raise anything
        raise InputError(f"Cannot load {where}: {describe(error)}") from error


@cache
def _run_file(path: Path, source: bytes) -> ModuleType:
    """Run a file once, and again after an edit, which a notebook user expects."""
    loaded = ModuleType(f"biaslab_file_{digest(str(path))}")
    loaded.__file__ = str(path)
    sys.modules[loaded.__name__] = loaded  # type hints are resolved through it
    exec(compile(source, path, "exec", dont_inherit=True), loaded.__dict__)
    return loaded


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
    file = module(reference.rpartition(":")[0]).__file__ or ""
    statements = ast.parse(read_bytes(Path(file), max_mb=2)).body
    written = (ast.unparse(statement) for statement in statements)
    return "\n".join(text for text in written if not text.startswith("study = "))
