"""The kinds of answer that a question can take, and an answer as it was read."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from biaslab.core.base import Frozen, Name

Status = Literal["answered", "unparsed", "ambiguous", "refused", "truncated", "filtered", "error"]
Value = float | str | tuple[str, ...] | dict[str, str | None] | None


class Options(Frozen):
    """Options by key, in the order in which they are shown."""

    options: dict[Name, Name] = Field(min_length=2, max_length=len(ascii_uppercase))
    shuffle: bool = True
    labels: tuple[Name, ...] = ()

    @model_validator(mode="after")
    def _one_label_each(self) -> Self:
        if self.labels and not len(self.labels) == len(set(self.labels)) == len(self.options):
            raise ValueError("give one distinct label for each option")
        return self

    @property
    def keys(self) -> dict[str, str]:
        """The key of the option under each label. Keys of one character serve as labels."""
        short = all(len(key) == 1 and key.isalnum() for key in self.options)
        labels = self.labels or self.own_labels or (self.options if short else ascii_uppercase)
        return dict(zip(labels, self.options, strict=False))

    @property
    def own_labels(self) -> tuple[str, ...]:
        """A and B, if the options call themselves "Program A ..." and "Program B ..."."""
        found = [re.match(r"(\w{2,}) ([A-Z])\b", text) for text in self.options.values()]
        letters = tuple(each[2] for each in found if each)
        one_noun = len({each[1] for each in found if each}) == 1
        return letters if one_noun and len(set(letters)) == len(found) else ()

    def label(self, key: str) -> str:
        """The label under which an option is shown."""
        return next(label for label, shown in self.keys.items() if shown == key)

    def reordered(self, order: Sequence[str]) -> Self:
        """The options in another order. Labels stay in place, unless they are in the text."""
        options = {key: self.options[key] for key in order}
        labels = () if self.own_labels else tuple(self.keys)
        return self.model_copy(update={"options": options, "labels": labels})


class Choice(Options):
    """One option. The value is its key."""

    type: Literal["choice"] = "choice"


class MultiChoice(Options):
    """One or more options. The value is their keys, sorted."""

    type: Literal["multi-choice"] = "multi-choice"


class Ranking(Options):
    """All options in order. The value is their keys, first to last, as in `tea>milk>water`."""

    type: Literal["ranking"] = "ranking"

    @model_validator(mode="after")
    def _plain_keys(self) -> Self:
        if any(">" in key for key in self.options):
            raise ValueError("the keys of a ranking cannot hold '>'")
        return self


class YesNo(Frozen):
    """The value is `yes` or `no`."""

    type: Literal["yes-no"] = "yes-no"


class Number(Frozen):
    """Any number. One outside the limits is unparsed."""

    type: Literal["number"] = "number"
    min: float | None = None
    max: float | None = None

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.min is not None and self.max is not None and self.min >= self.max:
            raise ValueError("min must be below max")
        return self


class Scale(Number):
    """A rating between two ends."""

    type: Literal["scale"] = "scale"  # type: ignore[assignment]
    min: int
    max: int


class Text(Frozen):
    """Free text."""

    type: Literal["text"] = "text"


class Pieces(Frozen):
    """A JSON object that maps each key to a verbatim part of `source`, or to null."""

    type: Literal["pieces"] = "pieces"
    keys: tuple[str, ...]
    source: str


class Sorting(Frozen):
    """A JSON object that puts each of the numbered `things` in a place, by that place's label.

    The value has each number's place by its key, or else the status that says why it has none.
    """

    type: Literal["sorting"] = "sorting"
    things: tuple[str, ...]
    places: dict[str, str]
    labels: tuple[str, ...]


AnswerType = Annotated[
    Choice | MultiChoice | Ranking | YesNo | Number | Scale | Text | Pieces | Sorting,
    Field(discriminator="type"),
]


class Answer(Frozen):
    """What a reply was read as. `value` is None unless the status is `answered`."""

    status: Status
    value: Value = None
    text: str = ""
    probabilities: dict[str, float] | None = None
    """Of each option, by key, if they were asked for and the model gave them."""

    @property
    def answered(self) -> bool:
        return self.status == "answered"


def holds(value: object, outcome: str) -> bool:
    """Whether a value is an outcome, or includes it.

    `a,b` is exactly that set of options. In a ranking, `a` means first and `a>b` means above.
    """
    if isinstance(value, float):
        return f"{value:.15g}" == outcome
    if isinstance(value, list | tuple):
        return outcome in value or sorted(outcome.split(",")) == list(value)
    if value == outcome or not isinstance(value, str) or ">" not in value:
        return value == outcome
    ranked, wanted = value.split(">"), outcome.split(">")
    return ranked[:1] == wanted or (
        len(wanted) > 1 and [k for k in ranked if k in wanted] == wanted
    )
