"""What is known of a hosted model before its first call."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from biaslab.core.sampling import Effort, Sampling

Form = dict[str, Any]
"""The arguments with which a LangChain model asks for a reasoning effort."""

DEFAULT_ROOM = Sampling().reasoning_room


def no_forms(effort: Effort, room: int) -> list[Form]:
    return []


@dataclass(frozen=True)
class Dialect:
    names: Mapping[str, tuple[str, ...]]
    """The names under which each sampler and the cap are sent. One with no entry cannot be sent."""
    own_settings: Mapping[str, float] = field(default_factory=dict)
    """The samplers and the cap that the user's model object sets. A study's values win."""
    sends_neutral: bool = False
    """Whether a sampler that nobody sets is sent at its neutral value."""
    effort_forms: Callable[[Effort, int], list[Form]] = no_forms
    """The ways to ask for an effort with so many tokens of room, in the order in which to try."""
    default_room: int = 0
    """The room for reasoning if the study names no effort. It is 0 if the model needs none."""
    reasoning_excludes_samplers: bool = False
    """Whether the provider refuses or ignores samplers while the model reasons."""
    least_cap: int = 1
    most_cap: int | None = None
    gives_probabilities: bool = False


def room_at(effort: str) -> int:
    """The room for an effort that is set on a user's model object, in the provider's own word."""
    try:
        return Sampling.model_validate({"reasoning_effort": effort}).reasoning_room
    except ValueError:  # a level that biaslab does not know
        return DEFAULT_ROOM
