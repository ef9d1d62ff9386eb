"""The wording that ships with biaslab, in the YAML files of this folder."""

from functools import cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML


@cache
def stock_wording(file_name: str) -> dict[str, Any]:
    text = Path(__file__).with_name(file_name).read_text("utf-8")
    return dict(YAML(typ="base", pure=True).load(text))  # "base" reads every value as text
