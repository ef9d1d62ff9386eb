"""A `suite.yaml`, which names several studies that run as one."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from biaslab.core.base import Frozen, Name
from biaslab.core.validation import validated
from biaslab.errors import InputError
from biaslab.loading import catalogue, yaml

_KEYS_OF_A_STUDY = {"name", "extends", "scenario"}


class HeadlineSize(Frozen):
    """How much is asked for each headline, in a suite that runs nothing else."""

    n: int = Field(ge=1, le=1_000_000)
    repeats: int = Field(ge=1, le=1_000_000)


class Suite(Frozen):
    studies: tuple[Name, ...] | Literal["single-turn"]
    """Names or paths. The word `single-turn` stands for every built-in study of that kind."""
    description: str = ""
    headlines: HeadlineSize | None = None


def read_suite(path: Path) -> Suite | None:
    """None for an ordinary study, even if it happens to have a suite's file name."""
    if path.name != catalogue.SUITE_FILE:
        return None
    data = yaml.read(path)
    if not isinstance(data, dict):
        return None
    if "studies" not in data and data.keys() & _KEYS_OF_A_STUDY:
        return None
    studies = data.get("studies")
    if not (studies == "single-turn" or (isinstance(studies, list) and studies)):
        raise InputError(f"{path} must have `studies`, with a list of names or paths.")
    filled_keys = {key: value for key, value in data.items() if value is not None}
    return validated(Suite, filled_keys, str(path))
