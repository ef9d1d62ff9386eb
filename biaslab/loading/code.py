"""Finding the Python object that a reference names: `package.module:name` or `file.py:name`."""

import ast
import importlib
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from biaslab.core.hashing import digest
from biaslab.core.references import name_of, place_of
from biaslab.errors import BiaslabError, InputError
from biaslab.loading.files import read_bytes, user_path

_MAX_MB = 2
_MAX_MESSAGE_CHARACTERS = 400
_PACKAGE_FOLDER = str(Path(__file__).parents[1])

_files_being_run: set[Path] = set()


def find(reference: str) -> Any:
    place = place_of(reference)
    name = name_of(reference)
    module = _load_module(place)
    if not hasattr(module, name):
        raise InputError(f"{place} defines no `{name}`. Add it at the top level.")
    return getattr(module, name)


def find_function(reference: str) -> Callable[..., Any]:
    function: Callable[..., Any] = find(reference)
    if not callable(function):
        raise InputError(f"{reference} must be a function, not a {type(function).__name__}.")
    return function


@contextmanager
def running(reference: str) -> Iterator[Callable[..., Any]]:
    """Gives a study's function. If it fails inside this block, the error says where."""
    function = find_function(reference)
    try:
        yield function
    except BiaslabError:
        raise
    except Exception as error:  # a user's function can raise anything
        raise InputError(f"{reference} failed: {describe(error)}") from error


def _load_module(place: str) -> ModuleType:
    try:
        if place.endswith(".py"):
            path = user_path(place).resolve()
            return _run_file(path, read_bytes(path, max_mb=_MAX_MB))
        top_package = place.partition(".")[0]
        if place not in sys.modules and not find_spec(top_package):
            _add_to_search_path(Path.cwd())
        return importlib.import_module(place)
    except BiaslabError:
        raise
    except (Exception, SystemExit) as error:  # a user's module can raise anything
        raise InputError(f"Cannot load {place}: {describe(error)}") from error


@cache
def _run_file(path: Path, source: bytes) -> ModuleType:
    """Run a file once, and again after an edit, which a notebook user expects."""
    if path in _files_being_run:
        raise InputError(
            f"{path.name} runs a study while it is being loaded. Put that call under "
            '`if __name__ == "__main__":`.'
        )
    _add_to_search_path(path.parent)
    module = ModuleType(f"biaslab_file_{digest(str(path))}")
    module.__file__ = str(path)
    module.__package__ = _package_for(path.parent)
    sys.modules[module.__name__] = module  # pydantic and LangGraph look up type hints there
    _files_being_run.add(path)
    try:
        exec(compile(source, path, "exec", dont_inherit=True), module.__dict__)
    finally:
        _files_being_run.remove(path)
    return module


def _package_for(folder: Path) -> str:
    """Make a folder a package, so that `from .items import ...` works as in a built-in study."""
    package = ModuleType(f"biaslab_folder_{digest(str(folder))}")
    package.__path__ = [str(folder)]
    sys.modules.setdefault(package.__name__, package)
    return package.__name__


def _add_to_search_path(folder: Path) -> None:
    """Last, so that a user's `statistics.py` cannot take the place of a module that we need."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))


def describe(error: BaseException) -> str:
    """An exception on one line, with its last place in the user's own code."""
    place = ""
    step = error.__traceback__
    while step:
        file = step.tb_frame.f_code.co_filename
        if not _is_library_file(file):
            place = f" ({Path(file).name}, line {step.tb_lineno})"
        step = step.tb_next
    message = " ".join(str(error).split())[:_MAX_MESSAGE_CHARACTERS]
    return f"{type(error).__name__}: {message}{place}"


def _is_library_file(file: str) -> bool:
    """Code with no file, such as Python's frozen modules, has a name in angle brackets."""
    return file.startswith((_PACKAGE_FOLDER, "<", sys.base_prefix)) or "site-packages" in file


def logic(reference: str) -> str:
    """The code of the module that a reference names, but for comments, layout and its `study`."""
    file = getattr(_load_module(place_of(reference)), "__file__", None)
    if not file:
        raise InputError(f"{reference} is in no file, as in a notebook. Move it to a .py file.")
    source = read_bytes(Path(file), max_mb=_MAX_MB)
    statements = [ast.unparse(statement) for statement in ast.parse(source).body]
    return "\n".join(text for text in statements if not text.startswith("study = "))
