"""Ways of asking that are meant to lessen a bias. Any study can be crossed with them."""

from typing import Any, Literal

from biaslab.core.base import Frozen, names_in
from biaslab.core.stock import stock_wording

FACTOR, NONE, PLACEBO = "mitigation", "none", "placebo"
ANY_BIAS = "details that should not matter, such as their wording"


class Mitigation(Frozen):
    text: str
    turn: Literal["before", "think", "after"] = "before"
    """Put before the question; or as a turn of its own, before or after a first answer."""


def _stock() -> dict[str, dict[str, str]]:
    return stock_wording("mitigations.yaml")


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
