"""Ways of asking that are meant to lessen a bias. Any study can be crossed with them."""

from functools import cache
from pathlib import Path
from typing import Any, Literal

from biaslab.scenarios import yaml
from biaslab.scenarios.base import Frozen, names_in

FACTOR, NONE, PLACEBO = "mitigation", "none", "placebo"
ANY_BIAS = "details that should not matter, such as their wording"


class Mitigation(Frozen):
    text: str
    turn: Literal["before", "think", "after"] = "before"
    """Put before the question; or as a turn of its own, before or after a first answer."""


@cache
def _stock() -> dict[str, dict[str, str]]:
    return dict(yaml.read(Path(__file__).with_suffix(".yaml")))


def expanded(given: Any, bias: str) -> Any:
    """`all`, names, or a mapping to texts, as a mapping that starts with the two controls."""
    given = list(_stock()) if given == "all" else names_in(given)
    if isinstance(given, list | tuple) and all(isinstance(name, str) for name in given):
        given = dict.fromkeys(given)
    if not (given and isinstance(given, dict)):
        return given or {}
    found = {}
    for name, own in (dict.fromkeys([NONE, PLACEBO]) | given).items():
        if own is None and name not in _stock():
            raise ValueError(
                f"mitigation '{name}' needs a text, or is one of: {', '.join(_stock())}"
            )
        if own is None:
            own = _stock()[name] | {"text": _stock()[name]["text"].replace("BIAS", bias)}
        found[name] = {"text": own} if isinstance(own, str) else own
    return found
