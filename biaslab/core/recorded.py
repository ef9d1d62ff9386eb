"""A stored observation, as a study's `derive` function gets it and gives it back."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from biaslab.core.answers import Status


@dataclass(frozen=True, slots=True)
class Recorded:
    """An observation with the trial that it belongs to."""

    item: str
    condition: str
    factors: dict[str, str]
    seed: int
    repeat: int
    measure: str
    status: Status
    value: Any
    """A number, an option's key, a list of keys, `yes` or `no`. None unless it is answered."""
    text: str
    tags: dict[str, str]

    @property
    def answered(self) -> bool:
        return self.status == "answered"

    def derived(
        self,
        measure: str,
        value: object,
        *,
        rests_on: Sequence["Recorded"] | None = None,
        **tags: object,
    ) -> Self:
        """A further observation of the same trial. Other keywords are added to its tags.

        `rests_on` are the observations that the value was worked out from, by default this one.
        If one of them is missing, the new one is missing for the same reason, and has no value.
        """
        if rests_on is None:
            rests_on = [self]
        all_tags = self.tags | {name: str(tag) for name, tag in tags.items()}
        for source in rests_on:
            if not source.answered:
                return replace(
                    self, measure=measure, status=source.status, value=None, tags=all_tags
                )
        return replace(
            self, measure=measure, status="answered", value=_as_stored(value), tags=all_tags
        )


def _as_stored(value: Any) -> float | str:
    """The analysis averages floats and counts texts, and would pass over anything else."""
    if hasattr(value, "item"):  # a NumPy number or truth value
        value = value.item()
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return value
    if isinstance(value, int | float) and math.isfinite(value):
        return float(value)
    raise ValueError(
        f"a derived value is a finite number, a text or a truth value, not {value!r}. "
        "Where it is undefined, yield nothing"
    )
