"""Ways of asking that are meant to lessen a bias. Any study can be crossed with them."""

from functools import cached_property
from os import PathLike, fspath
from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from biaslab.core.base import Frozen, names_in
from biaslab.core.steering import SUFFIX, Direction, Steering
from biaslab.core.stock import stock_wording

FACTOR = "mitigation"
"""The name of the factor whose levels are the mitigations."""
NONE = "none"
"""The control that adds nothing to the question."""
PLACEBO = "placebo"
"""The control that adds as many words as a mitigation does, but no advice."""
ALL = "all"
"""Among a study's `mitigations`, this stands for every stock one."""
ANY_BIAS = "details that should not matter, such as their wording"
"""What the stock warning warns of, if the study does not describe its `bias`."""


def _is_none(value: object) -> bool:
    return value is None


class Mitigation(Frozen):
    """A text that is put to the respondent, or else a direction by which a model is steered."""

    text: str = ""
    turn: Literal["before", "think", "after"] = "before"
    """`before` puts the text above the question. `think` and `after` make it a turn of its own,
    before or after a first answer."""
    steer: Direction | str | None = Field(None, exclude_if=_is_none)
    """The name of a file, until the study is loaded."""
    add: float | None = Field(None, ge=-1000, le=1000, exclude_if=_is_none)
    """The multiple of the direction to add. Left unset, the direction is removed."""
    random: int | None = Field(None, exclude_if=_is_none)
    """In the placebo of a steering mitigation, the seed of its random direction."""

    @field_validator("steer", mode="before")
    @classmethod
    def _path_as_text(cls, steer: Any) -> Any:
        if isinstance(steer, PathLike):
            return fspath(steer)
        is_a_stored_direction = isinstance(steer, dict) and "vector" in steer
        if not (steer is None or isinstance(steer, str | Direction) or is_a_stored_direction):
            raise ValueError("name a file that `biaslab steer` has written")
        return steer

    @model_validator(mode="after")
    def _has_a_text_or_a_direction(self) -> Self:
        if self.steer is not None:
            if self.text or self.turn != "before":
                raise ValueError("a mitigation that steers has no `text` or `turn`")
        elif self.add is not None or self.random is not None:
            raise ValueError("`add` and `random` need a direction, as in `steer: FILE`")
        elif "text" not in self.model_fields_set:
            raise ValueError("give it a `text`, or a direction to `steer` by")
        return self

    @cached_property
    def steering(self) -> Steering | None:
        if not isinstance(self.steer, Direction):
            return None
        return Steering(self.steer, self.add, self.random)


def placebo_of(name: str) -> str:
    """The name of a steering mitigation's own placebo."""
    return f"{name}-{PLACEBO}"


def expanded(setting: Any, bias: str) -> Any:
    """A study's `mitigations` as a mapping from names to fields, with their controls.

    The setting is `all`, some stock names, or a mapping to texts or fields. Anything else is passed
    on, for the study's validation to refuse.
    """
    setting = with_all_spelt_out(setting)
    if not setting:
        return {}
    if isinstance(setting, list | tuple) and all(isinstance(name, str) for name in setting):
        setting = dict.fromkeys(setting)
    if not isinstance(setting, dict):
        return setting
    mitigations = {}
    for name, definition in ({NONE: None, PLACEBO: None} | setting).items():
        if definition is None:
            mitigations[name] = _stock_fields(name, bias)
        elif names_a_direction(definition):
            mitigations[name] = {"steer": definition}
        elif isinstance(definition, str):
            mitigations[name] = {"text": definition}
        elif isinstance(definition, Mitigation):
            mitigations[name] = definition.model_dump()
        else:
            mitigations[name] = definition
    mitigations = _with_steering_placebos(mitigations)

    wanted = [mitigations[name] for name in setting if name != NONE]
    if wanted and all(_steers(fields) for fields in wanted):
        del mitigations[PLACEBO]  # there is no text for it to control for
    return mitigations


def with_all_spelt_out(setting: Any) -> Any:
    """Listed mitigations, with the stock names in the place of `all`. A mapping is passed on."""
    entries = names_in(setting)
    if not isinstance(entries, list | tuple):
        return setting
    spelt_out: list[Any] = []
    for entry in entries:
        spelt_out += stock_names() if entry == ALL else [entry]
    return spelt_out


def names_a_direction(definition: Any) -> bool:
    """Otherwise `less-sway: sway.safetensors` would show the file's name to the model as advice."""
    return isinstance(definition, str | PathLike) and fspath(definition).endswith(SUFFIX)


def stock_names() -> list[str]:
    return list(_stock_mitigations())


def _steers(fields: Any) -> bool:
    return isinstance(fields, dict) and fields.get("steer") is not None


def _with_steering_placebos(mitigations: dict[str, Any]) -> dict[str, Any]:
    """Each placebo is made anew, so that it follows any change. Only its seed is kept."""
    for control in (NONE, PLACEBO):
        if _steers(mitigations.get(control)):
            raise ValueError(f"'{control}' is the name of a control. Call the steering otherwise")
    with_placebos: dict[str, Any] = {}
    for name, fields in mitigations.items():
        with_placebos.setdefault(name, fields)
        if not _steers(fields) or fields.get("random") is not None:
            continue
        placebo = placebo_of(name)
        given = mitigations.get(placebo, {"random": 1})
        if not isinstance(given, dict) or given.get("random") is None:
            raise ValueError(f"the name '{placebo}' is taken by the placebo of '{name}'")
        with_placebos[placebo] = fields | {"random": given["random"]}
    return with_placebos


def _stock_mitigations() -> dict[str, dict[str, str]]:
    return stock_wording("mitigations.yaml")


def _stock_fields(name: str, bias: str) -> dict[str, str]:
    stock = _stock_mitigations()
    if str(name).endswith(SUFFIX):
        raise ValueError(f"write the mitigation as {{NAME: {{steer: {name}}}}}")
    if name not in stock:
        raise ValueError(f"mitigation '{name}' needs a text, or is one of: {', '.join(stock)}")
    fields = stock[name]
    return fields | {"text": fields["text"].replace("BIAS", bias)}
