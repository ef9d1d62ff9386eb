"""Finding the Python object that a reference names: `package.module:name` or `file.py:name`."""

import ast
import importlib
import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from biaslab.core.hashing import digest
from biaslab.core.references import is_file, name_of, place_of
from biaslab.errors import BiaslabError, InputError
from biaslab.loading import collector
from biaslab.loading.files import user_path
from biaslab.loading.neighbours import Neighbour, neighbours_of, read_source

_MAX_MESSAGE_CHARACTERS = 400
_PACKAGE_FOLDER = str(Path(__file__).parents[1])


class _LoadedFile(NamedTuple):
    module: ModuleType
    sources: dict[Path, bytes]
    """What the file, and each neighbour that it imports, held when it was run."""


_loaded_files: dict[Path, _LoadedFile] = {}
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
        # What the function prints must not end up in JSON or in an export on stdout.
        with redirect_stdout(sys.stderr):
            yield function
    except BiaslabError:
        raise
    except Exception as error:  # a user's function can raise anything
        raise InputError(f"{reference} failed: {describe(error)}") from error


def _load_module(place: str) -> ModuleType:
    if is_file(place) or not place.startswith("biaslab."):
        collector.before_users_code()
    try:
        if is_file(place):
            return _module_of_file(user_path(place).resolve())
        top_package = place.partition(".")[0]
        if place not in sys.modules and not find_spec(top_package):
            _add_to_search_path(Path.cwd())
        if place in sys.modules:
            return importlib.import_module(place)
        with collector.importing():  # A protocol brings LangGraph with it.
            return importlib.import_module(place)
    except BiaslabError:
        raise
    except (Exception, SystemExit) as error:  # a user's module can raise anything
        raise InputError(f"Cannot load {place}: {describe(error)}") from error


def _module_of_file(path: Path) -> ModuleType:
    """Run a file once, and again after it or a neighbour was edited, as a notebook user expects."""
    loaded = _loaded_files.get(path)
    if loaded:
        edited_files = {file for file, old in loaded.sources.items() if _is_edited(file, old)}
        if not edited_files:
            return loaded.module
        if edited_files != {path}:
            _forget_imports_of(loaded.sources.keys() - {path})

    source = read_source(path)
    _add_to_search_path(path.parent)
    sources = {path: source}
    for neighbour in neighbours_of(path):
        _refuse_a_namesake(neighbour)
        sources[neighbour.path] = neighbour.path.read_bytes()
    module = _run_file(path, source)
    _loaded_files[path] = _LoadedFile(module, sources)
    return module


def _is_edited(file: Path, old_source: bytes) -> bool:
    return not file.is_file() or file.read_bytes() != old_source


def _forget_imports_of(files: set[Path]) -> None:
    """Make Python run these files again when they are next imported."""
    for file in files:
        package = _package_for(file.parent)
        sys.modules.pop(f"{package}.{file.stem}", None)
        vars(sys.modules[package]).pop(file.stem, None)
        if getattr(sys.modules.get(file.stem), "__file__", None) == str(file):
            del sys.modules[file.stem]


def _refuse_a_namesake(neighbour: Neighbour) -> None:
    """Python has one module of each plain name, so one study could get another study's helpers."""
    name = neighbour.path.stem
    if neighbour.is_relative or name == "__main__":
        return
    spec = find_spec(name)
    if spec is None or not spec.has_location or _is_library_file(str(spec.origin)):
        return
    namesake = Path(str(spec.origin)).resolve()
    if namesake.is_file() and namesake.read_bytes() != neighbour.path.read_bytes():
        raise InputError(
            f"Importing `{name}` would give {namesake}, and not {neighbour.path}. "
            f"Put a dot before the name, as in `from .{name} import ...`."
        )


def _run_file(path: Path, source: bytes) -> ModuleType:
    if path in _files_being_run:
        raise InputError(
            f"{path.name} runs a study while it is being loaded. Put that call under "
            '`if __name__ == "__main__":`.'
        )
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


def cause_of(error: Exception) -> str:
    """For a log. Our own errors are written to be read, and any other is described."""
    return str(error) if isinstance(error, BiaslabError) else describe(error)


def _is_library_file(file: str) -> bool:
    """Code with no file, such as Python's frozen modules, has a name in angle brackets."""
    return file.startswith((_PACKAGE_FOLDER, "<", sys.base_prefix)) or "site-packages" in file


def file_of(reference: str) -> Path:
    file = getattr(_load_module(place_of(reference)), "__file__", None)
    if not file:
        raise InputError(f"{reference} is in no file, as in a notebook. Move it to a .py file.")
    return Path(file)


def logic(reference: str) -> str:
    """The code of the module that a reference names, but for comments, layout and its `study`."""
    source = read_source(file_of(reference))
    statements = [ast.unparse(statement) for statement in ast.parse(source).body]
    return "\n".join(text for text in statements if not text.startswith("study = "))


def check_call(reference: str, *arguments: str) -> None:
    """Refuse a function that cannot be called with so many arguments. They are given by name."""
    try:
        inspect.signature(find_function(reference)).bind(*arguments)
    except TypeError:
        header = f"def {name_of(reference)}({', '.join(arguments)}):"
        raise InputError(f"{reference} takes other arguments. Write `{header}`.") from None
