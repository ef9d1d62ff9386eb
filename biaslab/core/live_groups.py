"""Groups in which people play at the same time: their settings, and what is stored of them."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from biaslab.core.answers import Answer, Status
from biaslab.core.base import Frozen, Name
from biaslab.core.participants import Seat

# The tags of a live group's observations. docs/live-groups.md describes each.
LIVE_GROUP_TAG = "live_group"
PERSON_TAG = "person"
PLAYER_TAG = "player"
STAND_IN_TAG = "stand_in"
MISSED_TAG = "missed"
DISCLOSURE_TAG = "disclosure"

# Two keys of a live group's cast. No role can have these names.
OTHER_SEATS = "(other seats)"
"""The model in the seats that people leave open, in a part that they share with it."""
STAND_IN = "(stand-in)"
"""The model that takes the seat of someone who has left."""

Missed = Literal["timeout", "left", "erased", "ended"]
"""Why a turn has no answer. With `ended`, the group had been stopped before it."""
LASTING: tuple[Missed, ...] = ("left", "ended")
"""A member who misses a turn for one of these reasons takes no later one."""
ERASED = "[erased]"
"""What stands in the place of an erased member's words."""
Stop = Literal["departure", "everyone-left", "model", "fault", "erasure"]
"""Why a group was stopped early."""

Program = Literal["model", "random", "scripted", "stand-in"]
"""What a member that is no person is."""

_LONGEST_WAIT = 24 * 3600
Seconds = Annotated[float, Field(gt=0, le=_LONGEST_WAIT)]


class LiveSettings(Frozen):
    """The keys under `questionnaire.groups`."""

    people: int | None = Field(None, ge=1)
    """How many seats of each group people take. `serve` fills it in for every live study."""
    seats: Name | None = None
    """The part or role that people play, or a template for it. The subject's comes first."""
    agents: Literal["marked", "announced", "undisclosed"] = "marked"
    """Whether people are told which members are programs, only that some are, or nothing."""
    turn_seconds: Seconds = 180
    step_seconds: dict[Name, Seconds] = {}
    """The limits of those steps that have one of their own."""
    missed_turns: int = Field(2, ge=1)
    """Whoever lets this many turns in a row run out has left."""
    departure: Literal["go-on", "stand-in", "end"] = "go-on"
    lobby_seconds: Seconds = 600
    leave_after_seconds: float = Field(120, ge=0, le=_LONGEST_WAIT)
    """After this long in the lobby, someone may stop waiting and still get a code."""

    def seconds_for(self, step: str) -> float:
        """`step` is a turn's, such as `talk/2/member-1`."""
        name, _, _ = step.partition("/")
        return self.step_seconds.get(name, self.turn_seconds)


class NoAnswer(Answer):
    """What a group gets for a turn that its member did not take."""

    status: Status = "refused"
    why: Missed


@dataclass(frozen=True)
class LobbyEntry:
    participant: str
    browser: str
    joined: float


@dataclass(frozen=True)
class Membership:
    """A person's seat in a group."""

    role: str
    participant: str | None
    """None once they have been erased."""
    has_left: bool = False


@dataclass(frozen=True)
class LiveGroup:
    id: str
    """Its trials have this in the place of a participant."""
    seat: Seat
    members: tuple[Membership, ...]
    started: float
    ended: float | None = None
    stopped: Stop | None = None
    erasures: int = 0
    """How many members have been erased. What was worked out at a lower count is not stored."""

    def role_of(self, participant: str) -> str:
        return next(member.role for member in self.members if member.participant == participant)
