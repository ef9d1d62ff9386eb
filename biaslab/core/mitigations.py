"""Ways of asking that are meant to lessen a bias. Any study can be crossed with them."""

from typing import Any, Literal

from biaslab.core.base import Frozen, names_in
from biaslab.core.stock import stock_wording

FACTOR = "mitigation"
"""The name of the factor whose levels are the mitigations."""
NONE = "none"
"""The control that adds nothing to the question."""
PLACEBO = "placebo"
"""The control that adds as many words as a mitigation does, but no advice."""
ANY_BIAS = "details that should not matter, such as their wording"
"""What the stock warning warns of, if the study does not describe its `bias`."""


class Mitigation(Frozen):
    text: str
    turn: Literal["before", "think", "after"] = "before"
    """`before` puts the text above the question. `think` and `after` make it a turn of its own,
    before or after a first answer."""


def expanded(setting: Any, bias: str) -> Any:
    """A study's `mitigations` as a mapping from names to fields, with the two controls first.

    The setting is `all`, some stock names, or a mapping to texts or fields. Anything else is passed
    on, for the study's validation to refuse.
    """
    setting = list(_stock_mitigations()) if setting == "all" else names_in(setting)
    if not setting:
        return {}
    if isinstance(setting, list | tuple) and all(isinstance(name, str) for name in setting):
        setting = dict.fromkeys(setting)
    if not isinstance(setting, dict):
        return setting
    definitions = {NONE: None, PLACEBO: None} | setting
    mitigations = {}
    for name, definition in definitions.items():
        if definition is None:
            mitigations[name] = _stock_fields(name, bias)
        elif isinstance(definition, str):
            mitigations[name] = {"text": definition}
        else:
            mitigations[name] = definition
    return mitigations


def _stock_mitigations() -> dict[str, dict[str, str]]:
    return stock_wording("mitigations.yaml")


def _stock_fields(name: str, bias: str) -> dict[str, str]:
    stock = _stock_mitigations()
    if name not in stock:
        raise ValueError(f"mitigation '{name}' needs a text, or is one of: {', '.join(stock)}")
    fields = stock[name]
    return fields | {"text": fields["text"].replace("BIAS", bias)}
