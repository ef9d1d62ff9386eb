"""Prompts that stand in files of their own, as in `prompts: {system: {file: system.txt}}`."""

from pathlib import Path

from biaslab.errors import InputError
from biaslab.loading.files import read_text, user_path
from biaslab.loading.study_code import Definition

_MAX_MB = 1


def names_a_prompt_file(key: str) -> bool:
    """Whether a dotted key is one such as `prompts.system.file`."""
    parts = key.split(".")
    return len(parts) == 3 and parts[0] == "prompts" and parts[2] == "file"


def with_prompt_files_read(definition: Definition, folder: Path) -> Definition:
    """With each file's text in its place, since a results file must stand alone."""
    prompts = definition.get("prompts")
    if not isinstance(prompts, dict):
        return definition
    texts = {}
    for name, prompt in prompts.items():
        if not isinstance(prompt, dict):
            continue
        if prompt.keys() != {"file"} or not isinstance(prompt["file"], str | Path):
            raise InputError(
                f"The prompt '{name}' must be a text, or {{file: PATH}}. In a study file, put "
                "quotes around a text that starts with a brace."
            )
        texts[name] = read_text(folder / user_path(prompt["file"]), max_mb=_MAX_MB)
    return definition | {"prompts": prompts | texts}
