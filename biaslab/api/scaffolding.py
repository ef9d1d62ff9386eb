"""`biaslab.new` and `biaslab.examples`: files to start from."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from biaslab.errors import InputError, unknown
from biaslab.loading import scaffolding
from biaslab.loading.files import user_path
from biaslab.models.local.options import Hardware
from biaslab.report.files import failed_write, replacing
from biaslab.store.paths import DEFAULT_DB

if TYPE_CHECKING:
    from biaslab.models.names import Model


@dataclass(frozen=True)
class Scaffold:
    path: Path
    notes: list[str]


def new(
    name: str | Path,
    kind: str | None = None,
    *,
    draft: "Model | None" = None,
    situation: str | None = None,
    noun: str = "option",
    features: int = 20,
    device: str | None = None,
    dtype: str | None = None,
    progress: bool = True,
) -> Scaffold:
    """Write a working file to start from. It overwrites nothing.

    Args:
        kind: A single-turn "study", a "scenario" for the choice studies, or a "protocol".
        draft: A model that drafts and screens the features of a scenario about `situation`.
        noun: What one option is called, such as "flat".
        features: How many of each valence to draft.
        device: As for `run`, and so is `dtype`.
    """
    path = user_path(name)
    is_drafted = draft is not None
    if not kind:
        kind = _default_kind(path, is_drafted)
    if kind not in scaffolding.SUFFIX_OF_KIND:
        raise unknown("kind", kind, scaffolding.SUFFIX_OF_KIND)
    study_name = re.sub(r"\.(py|ya?ml)$", "", path.name)
    if not re.fullmatch(r"\w[\w.-]*", study_name):
        raise InputError(f"'{study_name}' cannot name a study. Use letters, digits, - and _.")
    path = path.with_name(study_name + scaffolding.SUFFIX_OF_KIND[kind])
    if path.exists() or not path.parent.is_dir():
        raise InputError(f"{path} exists, or its folder does not. Choose another name.")
    simulated_path = path.with_name(f"{study_name}_simulated.py")
    if is_drafted != bool(situation) or (is_drafted and kind != "scenario"):
        raise InputError("--draft MODEL and --situation TEXT go together, and are for a scenario.")

    if device or dtype:
        from biaslab.models.names import on_hardware  # slow to import, and seldom needed here

        draft = on_hardware(draft, Hardware(device, dtype))

    notes: list[str] = []
    if situation:
        text, notes = scaffolding.drafted_text(
            study_name, draft, situation, noun, features, progress=progress
        )
    else:
        text = scaffolding.example_text(kind, study_name)
    _write_new(path, text.encode())
    if kind == "study":
        notes.append(_write_simulated(simulated_path, study_name))
    return Scaffold(path, notes)


def examples(folder: str | Path = "examples") -> list[Path]:
    """Copy the manual's example files into a folder, and return those that it did not have."""
    target_folder = user_path(folder)
    try:
        target_folder.mkdir(exist_ok=True)
    except OSError as error:
        raise failed_write(target_folder, error) from None
    copies = []
    for example in scaffolding.example_files():
        copy = target_folder / example.name
        if not copy.exists():
            _write_new(copy, example.read_bytes())
            copies.append(copy)
    return copies


def _write_simulated(path: Path, study_name: str) -> str:
    """Returns a note on what was done."""
    if path.exists():
        return f"{path} exists, so `biaslab check` will use the simulated respondents in it."
    _write_new(path, scaffolding.simulated_text(study_name).encode())
    return f"Wrote {path}, with the simulated respondents for `biaslab check`."


def _default_kind(path: Path, is_drafted: bool) -> str:
    if is_drafted:
        return "scenario"
    if path.suffix.lower() == ".py":
        return "protocol"
    return "study"


def _write_new(path: Path, data: bytes) -> None:
    # `replacing` guards a results file. This command has none, so the default one stands in.
    with replacing(path, Path(DEFAULT_DB)) as file:
        if path.exists():  # it may have been made while a model was drafting
            raise InputError(f"{path} exists. Choose another name.")
        file.write(data)
