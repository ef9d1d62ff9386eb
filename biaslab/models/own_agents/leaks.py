"""Noticing memory that no sandbox covers: a variable of the user's that changes during a run."""

from collections import deque
from collections.abc import Sequence
from itertools import islice
from typing import Any

from langchain_core.globals import get_llm_cache
from langchain_core.language_models import BaseChatModel

from biaslab.errors import listed
from biaslab.models.own_agents.reach import reach

_DEPTH = 3
_MOST_MEMBERS = 50
_MOST_NAMES_SHOWN = 5


class LeakWatch:
    """Compares the agent's variables with what they held before its first call."""

    def __init__(self, roots: Sequence[object]) -> None:
        self._roots = roots
        self._before = self._variables()
        self._calls = 0
        self.warnings: list[str] = []
        if _has_model_cache(roots):
            self.warnings.append(
                "Its model has a cache, so repeats may be copies of one reply. Turn the cache off."
            )
        self._has_warned = False

    def after_call(self) -> None:
        """Looks after calls 1, 2, 4, 8 and so on, so that a long run is not slowed."""
        self._calls += 1
        if self._has_warned or self._calls.bit_count() != 1:
            return
        changed = set()
        for (holder, name), (_, summary) in self._variables().items():
            if (holder, name) not in self._before:
                continue
            before = self._before[holder, name][1]
            # A client that is made on first use is no memory, and its summary is None as well.
            if summary != before:
                changed.add(f"`{name}`")
        if changed:
            self._has_warned = True
            self.warnings.append(
                f"It changed {listed(sorted(changed), _MOST_NAMES_SHOWN)} while it answered. If "
                "it reads that in later calls, trials affect one another and the effects are "
                "wrong. Have biaslab.Agent(factory=...) make that memory afresh for each call."
            )

    def _variables(self) -> dict[tuple[int, str], tuple[object, object]]:
        """By its holder's `id` and its name, each variable's holder and summary."""
        return {
            (id(holder), name): (holder, _summary(value, _DEPTH))
            for name, value, holder in reach(*self._roots)
            if holder is not None
        }


def _summary(value: Any, depth: int) -> object:
    """Plain data as it is, and a container's size and first members. None for other objects."""
    if isinstance(value, str | bytes | int):
        return value
    if isinstance(value, float):
        return repr(value)  # since NaN is not equal to itself
    if not isinstance(value, dict | list | tuple | set | deque):
        return None
    if depth == 0:
        return len(value)
    members = list(islice(value.items() if isinstance(value, dict) else value, _MOST_MEMBERS))
    return len(value), [_summary(member, depth - 1) for member in members]


def _has_model_cache(roots: Sequence[object]) -> bool:
    models = [each.value for each in reach(*roots) if isinstance(each.value, BaseChatModel)]
    if get_llm_cache() is not None:
        return any(model.cache is not False for model in models)
    return any(model.cache not in (None, False) for model in models)
