"""Stimuli, and the order in which their options are shown."""

from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import JsonValue, model_validator

from biaslab.core.base import Frozen, Name
from biaslab.core.hashing import seeded

T = TypeVar("T")
OUTSIDE = "(outside)"
"""The item of imported answers that name none of the study's."""


class Item(Frozen):
    """One stimulus. Written flat, as in `{id: opera, price: 90}`, and read as `item["price"]`."""

    id: Name
    fields: dict[str, JsonValue] = {}

    @model_validator(mode="before")
    @classmethod
    def _gather_fields(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        if data.keys() == {"id", "fields"} and isinstance(data["fields"], dict):
            return data
        return {"id": data.get("id"), "fields": {k: v for k, v in data.items() if k != "id"}}

    def __getitem__(self, field: str) -> Any:
        return self.fields[field]


def balanced_order(things: Sequence[T], index: int, *, seed: int, name: str) -> list[T]:
    """Rotate a seeded shuffle: over each block of k indices, each of k things takes each place."""
    block, turn = divmod(index, len(things))
    shuffled = seeded(seed, "order", name, block).sample(things, len(things))
    return shuffled[turn:] + shuffled[:turn]
