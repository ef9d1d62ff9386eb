"""The kinds of answer that a question can take, and an answer as it was read."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_uppercase
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from biaslab.core.base import Frozen, Name, is_unset

Status = Literal["answered", "unparsed", "ambiguous", "refused", "truncated", "filtered", "error"]
UNREAD = ("unparsed", "ambiguous")
"""The statuses of a complete reply that the rules have left."""
Value = float | str | tuple[str, ...] | dict[str, str | float | None] | None

_NOUN_AND_LETTER = re.compile(r"(\w{2,}) ([A-Z])\b")  # Program A


class Options(Frozen):
    """Options by key, in the order in which they are shown.

    A key names an option in the results. A label, such as A, names it for the respondent.
    """

    options: dict[Name, Name] = Field(min_length=2, max_length=len(ascii_uppercase))
    shuffle: bool = True
    labels: tuple[Name, ...] = ()

    @model_validator(mode="after")
    def _one_label_each(self) -> Self:
        if not self.labels:
            return self
        has_repeats = len(set(self.labels)) < len(self.labels)
        if has_repeats or len(self.labels) != len(self.options):
            raise ValueError("give one distinct label for each option")
        return self

    @property
    def keys(self) -> dict[str, str]:
        """The key of the option under each label."""
        # Not strict, since the alphabet may have more labels than there are options.
        return dict(zip(self._labels_to_show(), self.options, strict=False))

    def _labels_to_show(self) -> Iterable[str]:
        if self.labels:
            return self.labels
        labels_in_text = self.own_labels
        if labels_in_text:
            return labels_in_text
        # Keys of one letter or digit serve as labels themselves.
        if all(len(key) == 1 and key.isalnum() for key in self.options):
            return self.options.keys()
        return ascii_uppercase

    @property
    def own_labels(self) -> tuple[str, ...]:
        """A and B, if the options call themselves "Program A ..." and "Program B ..."."""
        nouns = set()
        letters = []
        for text in self.options.values():
            match = _NOUN_AND_LETTER.match(text)
            if not match:
                return ()
            noun, letter = match.groups()
            nouns.add(noun)
            letters.append(letter)
        if len(nouns) > 1 or len(set(letters)) < len(letters):
            return ()
        return tuple(letters)

    def label(self, key: str) -> str:
        """The label under which an option is shown."""
        return next(label for label, option_key in self.keys.items() if option_key == key)

    def reordered(self, order: Sequence[str]) -> Self:
        """The options in another order. Labels stay in place, unless they are in the text."""
        options = {key: self.options[key] for key in order}
        labels = () if self.own_labels else tuple(self.keys)
        return self.model_copy(update={"options": options, "labels": labels})


class Choice(Options):
    """One option. The value is its key."""

    type: Literal["choice"] = "choice"
    rotate: bool = Field(False, exclude_if=is_unset)
    """An option that only some conditions have takes each place in turn, and not the last."""
    field: str = Field("", exclude_if=is_unset)
    """The field of a JSON reply that holds the label, as in `result.winner`."""
    literal: bool = Field(False, exclude_if=is_unset)
    """The labels are marks such as [[A]], which are looked for anywhere in a reply."""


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
    """A number. A reply outside `min` and `max` gets the status `unparsed`."""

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
    """A JSON object that assigns each of the numbered `things` to a place, by the place's label.

    The value maps each thing's number to the key of its place, or else to the status that says
    why it has none.
    """

    type: Literal["sorting"] = "sorting"
    things: tuple[str, ...]
    places: dict[str, str]
    labels: tuple[str, ...]


class Move(Frozen):
    """One of the things that an `Action` lets a respondent do."""

    means: str = ""
    """What the respondent is told of it."""
    amount: bool = False
    min: float | None = None
    max: float | None = None
    message: bool = False

    @model_validator(mode="after")
    def _limits_fit(self) -> Self:
        if not self.amount and (self.min, self.max) != (None, None):
            raise ValueError("min and max are for a move with `amount=True`")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError("min cannot be above max")
        return self


class Action(Frozen):
    """One of several moves, by name. A model whose reply is invalid is asked once more.

    The value has the move's name under `action`, and any `amount` and `message`.
    """

    type: Literal["action"] = "action"
    actions: dict[Name, Move] = Field(min_length=1)


AnswerType = Annotated[
    Choice | MultiChoice | Ranking | YesNo | Number | Scale | Text | Pieces | Sorting | Action,
    Field(discriminator="type"),
]


class Answer(Frozen):
    """What a reply was read as. `value` is None unless the status is `answered`."""

    status: Status
    value: Value = None
    text: str = ""
    probabilities: dict[str, float] | None = None
    """The probability of each option, by key, if they were asked for and the model gave them."""
    called: tuple[str, ...] = Field((), exclude_if=is_unset)
    """The names of the tools that the respondent called while it replied."""

    @property
    def answered(self) -> bool:
        return self.status == "answered"


class UnreadAnswerError(Exception):
    """A template needs an answer that could not be read."""

    def __init__(self, status: Status) -> None:
        self.status = status


def holds(value: object, outcome: str) -> bool:
    """Whether an answer's value is, or includes, an outcome, as for a contrast's `outcome`.

    Args:
        value: The value of an answer or an observation.
        outcome: Always text. For a choice it is a key, and for a number (a float) its shortest
            spelling, as in "3" or "0.5". For a multi-choice, "a" means that a is among those
            chosen, and "a,b" that exactly those two are. For a ranking, "a" means that a is first,
            and "a>b" that a is anywhere above b.

    For example, `holds("tea>milk>water", "tea>water")` is true.
    """
    if isinstance(value, float):
        return f"{value:.15g}" == outcome
    if isinstance(value, list | tuple):
        return outcome in value or sorted(outcome.split(",")) == list(value)
    if isinstance(value, str) and ">" in value:
        return _ranking_holds(value.split(">"), outcome.split(">"))
    return value == outcome


def _ranking_holds(ranking: list[str], outcome_keys: list[str]) -> bool:
    if len(outcome_keys) == 1:
        return ranking[0] == outcome_keys[0]
    in_ranked_order = [key for key in ranking if key in outcome_keys]
    return in_ranked_order == outcome_keys
