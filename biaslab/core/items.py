"""Stimuli, and the order in which their options are shown."""

from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import JsonValue, model_validator

from biaslab.core.base import Frozen, Name
from biaslab.core.hashing import seeded

T = TypeVar("T")
OUTSIDE = "(outside)"
"""The item id under which imported answers are filed if they name none of the study's items."""


class Item(Frozen):
    """One stimulus. Written flat, as in `{id: opera, price: 90}`, and read as `item["price"]`."""

    id: Name
    fields: dict[str, JsonValue] = {}

    @model_validator(mode="before")
    @classmethod
    def _gather_fields(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        is_stored_form = data.keys() == {"id", "fields"} and isinstance(data["fields"], dict)
        if is_stored_form:
            return data
        fields = {name: value for name, value in data.items() if name != "id"}
        return {"id": data.get("id"), "fields": fields}

    def __getitem__(self, field: str) -> Any:
        return self.fields[field]


def balanced_order(things: Sequence[T], index: int, *, seed: int, name: str) -> list[T]:
    """The things in a random order that is counterbalanced over consecutive indices.

    With k things, the indices 0 to k - 1 give the k rotations of one shuffle, so each thing takes
    each place once. The next k indices rotate a fresh shuffle, and so on.

    Args:
        things: What is to be ordered, such as the keys of some options. There must be at least one.
        index: Which order to give, counted from 0, such as the number of an item or a repeat.
        seed: The study's seed. The same arguments always give the same order.
        name: What the order is for. Orders with different names are shuffled independently.
    """
    block, rotation = divmod(index, len(things))
    shuffled = seeded(seed, "order", name, block).sample(things, len(things))
    return shuffled[rotation:] + shuffled[:rotation]
