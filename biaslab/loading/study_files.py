"""From a name or a file, with any changes, to a study that has its items."""

from collections.abc import Mapping
from importlib.metadata import entry_points
from itertools import islice
from pathlib import Path
from typing import Any

from biaslab.core.study import SWEPT, Study
from biaslab.core.templates import variables
from biaslab.core.validation import validated
from biaslab.errors import InputError, unknown
from biaslab.loading import code, yaml
from biaslab.loading.files import typed, user_path
from biaslab.loading.tables import read_table
from biaslab.scenarios.choice_items import ChoicePairs, in_file, with_files_read
from biaslab.scenarios.memory_items import MemoryPairs
from biaslab.scenarios.paradigms import Paradigm
from biaslab.scenarios.puzzles import Puzzles
from biaslab.scenarios.quiz import GeneratedQuestions
from biaslab.scenarios.quiz_files import read_questions
from biaslab.scenarios.triplets import Triplets, read_triplets

ENTRY_POINT = "biaslab.studies"
GENERATORS: dict[str, Any] = {
    "choice-pairs": ChoicePairs,
    "memory-pairs": MemoryPairs,
    "paradigm": Paradigm,
    "puzzles": Puzzles,
    "triplets": Triplets,
    "questions": GeneratedQuestions,
}
LAYOUTS = {"questions": read_questions, "triplets": read_triplets}
DEFAULT_GENERATED, MAX_GENERATED = 50, 20_000
_MAX_EXTENDS = 10
_MERGED = (
    *("conditions", "factors", "prompts", "settings", "generator", "rubrics", "tags", "measures"),
    *("sampling", "roles", "questionnaire", "personas", "spans"),
)

Source = str | Path | Study
Data = dict[str, Any]


def installed() -> list[str]:
    """The names of the built-in studies, and of those that other packages offer."""
    return sorted(entry_points(group=ENTRY_POINT).names)


def members(source: Source) -> list[Source]:
    """The studies that a name stands for: an entry point may be a tuple of them."""
    found = _offered(source)
    return list(found) if isinstance(found, tuple | list) else [source]


def _offered(source: Source) -> Any:
    """What the entry point of that name holds, if there is one."""
    if isinstance(source, str):
        for point in entry_points(group=ENTRY_POINT, name=source):
            return code.find(point.value)
    return None


def load(source: Source, changes: Mapping[str, Any] | None = None) -> Study:
    """Load a study. `changes` has dotted keys, as in {"sampling.top_p": 0.9}."""
    changes = changes or {}
    data = _definition(source)
    for key, value in changes.items():
        _change(data, key, value)
    _read_scenarios(data, Path())
    origin = f"Study '{source.name}'" if isinstance(source, Study) else str(source)
    if changes:
        origin += f" (with {', '.join(changes)} changed)"
    if isinstance(data.get("items"), str | Path):
        bare = validated(Study, data | {"items": []}, origin)
        origin += f", items from {data['items']}"
        path = user_path(data["items"])
        if bare.layout:
            data["items"], data["skipped"] = LAYOUTS[bare.layout](path)
        else:
            data["items"] = _read_items(path, bare)
    study = validated(Study, data, origin)
    if "items" in changes and "n" not in changes:
        study = study.model_copy(update={"n": None})  # the study's n was about its own items
    return _with_items(study, origin)


def parse_change(assignment: str) -> tuple[str, Any]:
    """Read KEY=VALUE as typed on the command line."""
    key, equals, text = assignment.partition("=")
    if not equals or not key:
        raise InputError(f"Cannot read '{assignment}'. Write KEY=VALUE, as in sampling.top_p=0.9.")
    if text == "null" or (text.startswith(("[", "{")) and not text.startswith(("{{", "{%"))):
        return key, yaml.parse(text, f"The value of {key}")
    if key.startswith(SWEPT) and "," in text:
        return key, [typed(level.strip()) for level in text.split(",")]
    return key, typed(text)


def _definition(source: Source, depth: int = 0) -> Data:
    if isinstance(source, Study):
        return _as_data(source)
    if (found := _offered(source)) is not None:
        if isinstance(found, tuple | list):
            raise InputError(f"{source} is several studies. Name one of them.")
        return _definition(found)
    path = user_path(source)
    suffix = path.suffix.lower()
    if suffix == ".py":
        data = _python_definition(path)
    elif suffix in (".yaml", ".yml", ".json") or path.is_file():
        data = yaml.read(path)
    else:
        raise unknown("study", source, [*installed(), "or the path of a YAML or Python file"])
    if not isinstance(data, dict):
        raise InputError(f"{path} is not a study: it needs `name`, `items` and `conditions` keys.")
    data = {key: value for key, value in data.items() if value is not None}  # a key left empty
    # Paths in a study file are relative to it.
    if isinstance(data.get("items"), str):
        data["items"] = path.parent / user_path(data["items"])
    if "scenario" in data:
        del data["scenario"]
        data = _overlaid(data, {"generator": {"scenarios": [in_file(path)]}})
        data.setdefault("extends", "choice-evaluation")
    _read_scenarios(data, path.parent)
    if ".py:" in str(data.get("protocol")):
        data["protocol"] = str(path.parent / data["protocol"])
    return _extended(data, path, depth) if "extends" in data else data


def _read_scenarios(data: Data, folder: Path) -> None:
    """A results file must hold them, and not their paths."""
    if isinstance(generator := data.get("generator"), dict) and "scenarios" in generator:
        generator["scenarios"] = with_files_read(generator["scenarios"], folder)


def _python_definition(path: Path) -> Data:
    study = code.find(f"{path}:study")
    if not isinstance(study, Study):
        raise InputError(f"In {path}, `study` must be a biaslab.Study.")
    return _as_data(study)


def _as_data(study: Study) -> Data:
    data = study.model_dump(mode="json")
    data["questionnaire"]["recruitment"] = study.questionnaire.recruitment.model_dump()
    return data


def _extended(data: Data, path: Path, depth: int) -> Data:
    """The study that a file `extends`, with the file's own keys laid over it."""
    base = str(data.pop("extends"))
    if depth > _MAX_EXTENDS:
        raise InputError(f"{path} extends itself, directly or through other files.")
    inherited = _definition(base if base in installed() else path.parent / base, depth + 1)
    if "items" in data:
        inherited.pop("n", None)  # it was about the other items
    merged = _overlaid(inherited, data)
    own = data.get("conditions")
    if "baseline" not in data and isinstance(own, list) and merged.get("baseline") not in own:
        merged.pop("baseline", None)  # it was one of the other conditions
    return merged


def _overlaid(base: Data, own: Data) -> Data:
    merged = {key: base[key] | own[key] for key in _MERGED if _are_mappings(key, base, own)}
    return base | own | merged


def _are_mappings(key: str, *definitions: Data) -> bool:
    return all(isinstance(data.get(key), dict) for data in definitions)


def _change(data: Data, key: str, value: Any) -> None:
    if key.startswith(SWEPT) and isinstance(value, list | tuple):
        data["factors"] = (data.get("factors") or {}) | {key: list(value)}
        return
    *parents, last = key.split(".")
    for parent in parents:
        if data.get(parent) is None:
            data[parent] = {}
        data = data[parent]
        if not isinstance(data, dict):
            raise InputError(f"Cannot set {key}: '{parent}' has no keys. Set it as a whole.")
    data[last] = value


def _read_items(path: Path, study: Study) -> list[Data]:
    options = getattr(study.answer, "options", {})
    levels = [text for factor in study.factors.values() for text in factor.values()]
    groups = (study.conditions, options, study.tags, study.measures)
    used = set(study.needs.values()).union(
        *map(variables, [*levels, *(text for group in groups for text in group.values())])
    )
    rows = read_table(path, {"id"} | used)
    if any("id" in row for row in rows):
        for row in rows:
            if "id" not in row:
                raise InputError(f"{path}: this row has no id: {str(row)[:80]}. Give it one.")
    return rows


def _with_items(study: Study, origin: str) -> Study:
    items = study.items
    if not items and study.generator is not None:
        kind = str(study.generator.get("kind"))
        if kind not in GENERATORS:
            raise unknown("generator", kind, GENERATORS)
        if (study.n or 0) > MAX_GENERATED:
            raise InputError(f"{origin}: the limit is {MAX_GENERATED:,} generated items. Lower n.")
        generator = validated(GENERATORS[kind], study.generator, f"{origin}, generator")
        items = tuple(islice(generator.items(study.seed), study.n or DEFAULT_GENERATED))
    if not items:
        example = " One item with no fields is `items: [{id: only}]`."
        raise InputError(f"{origin} has no items.{example * (study.is_single_turn)}")
    return study.model_copy(update={"items": items[: study.n]})
