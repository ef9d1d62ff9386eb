"""The files that hold fitted directions, and the mitigations that name them.

A file is in the safetensors format, which can hold no code. Its one tensor is `vector`, and the
rest of the direction is JSON under the key `biaslab` of its metadata.
"""

import json
from importlib.util import find_spec
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from biaslab.core.mitigations import names_a_direction, with_all_spelt_out
from biaslab.core.steering import SUFFIX, Direction
from biaslab.core.validation import validated
from biaslab.errors import InputError, missing_extra
from biaslab.loading.files import read_bytes, user_path
from biaslab.loading.study_code import Definition

_TENSOR = "vector"
_METADATA_KEY = "biaslab"
_NUMBER_FORMATS = ("F16", "F32", "F64")
_MAX_MB = 5


def file_content(direction: Direction) -> bytes:
    import numpy as np
    from safetensors.numpy import save

    tensors = {_TENSOR: np.array(direction.vector, np.float32)}
    return save(tensors, metadata={_METADATA_KEY: direction.model_dump_json(exclude={"vector"})})


def read_direction(path: Path) -> Direction:
    if not find_spec("safetensors"):
        raise InputError(missing_extra("Steering", "local"))
    from safetensors import SafetensorError, safe_open

    not_a_direction = InputError(
        f"{path} is damaged, or holds no direction. Make one with `biaslab steer --out FILE`."
    )
    if path.is_file() and path.stat().st_size > _MAX_MB * 2**20:
        raise not_a_direction  # such as a model's weights, whose files end alike
    read_bytes(path, max_mb=_MAX_MB)  # for its messages on a file that is missing or empty
    try:
        with safe_open(path, framework="numpy") as file:
            if file.get_slice(_TENSOR).get_dtype() not in _NUMBER_FORMATS:
                raise not_a_direction
            fields = json.loads((file.metadata() or {})[_METADATA_KEY])
            fields = fields | {"vector": file.get_tensor(_TENSOR).tolist()}
    except (SafetensorError, OSError, KeyError, TypeError, ValueError, RecursionError):
        raise not_a_direction from None
    return validated(Direction, fields, str(path))


def with_directions_read(definition: Definition, folder: Path) -> Definition:
    """With each file's direction in its place, since a results file must stand alone."""
    setting = mitigations_by_name(definition.get("mitigations"))
    if not isinstance(setting, dict):
        return definition
    read = {}
    for name, fields in setting.items():
        if names_a_direction(fields):
            fields = {"steer": fields}
        if isinstance(fields, dict) and isinstance(fields.get("steer"), str | PathLike):
            direction = read_direction(folder / user_path(fspath(fields["steer"])))
            read[name] = fields | {"steer": direction.model_dump(mode="json")}
    if not read:
        return definition
    return definition | {"mitigations": setting | read}


def mitigations_by_name(setting: Any) -> Any:
    """Listed mitigations as a mapping, in which `sway.safetensors` is named `sway`.

    Anything else is passed on as it is.
    """
    entries = with_all_spelt_out(setting)
    if not isinstance(entries, list | tuple):
        return setting
    if not all(isinstance(entry, str | PathLike) for entry in entries):
        return setting
    by_name: dict[str, Any] = {}
    for entry in map(fspath, entries):
        if not entry.endswith(SUFFIX):
            by_name[entry] = None
            continue
        name = Path(entry).stem
        if name in by_name:
            raise InputError(f"Two mitigations would be called '{name}'. Rename the file {entry}.")
        by_name[name] = {"steer": entry}
    return by_name
