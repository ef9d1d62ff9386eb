"""A person who takes part, and the pages that they have answered."""

from dataclasses import dataclass, field
from typing import Any, Literal

PERSON = "people"
"""Stands in a cast, in place of a model's name, for a role that participants play."""
Outcome = Literal[
    "started",
    "no-consent",
    "screened-out",
    "finished",
    "withdrawn",
    "unmatched",  # they waited in the lobby, and no group formed
    "left",  # they left their group, or missed too many of its turns
    "cut-short",  # through no fault of theirs: their group was stopped, or a model failed
]
OUTCOMES_WITH_A_CODE: tuple[Outcome, ...] = ("finished", "unmatched", "left", "cut-short")
Channel = Literal["open", "prolific", "sona"]


@dataclass(frozen=True)
class Link:
    """What the link by which someone came says about them."""

    channel: Channel = "open"
    source: str = ""
    """The researcher's tag for where an open link was posted."""
    recruiter_id: str | None = None
    """The id by which Prolific or SONA knows them."""
    details: dict[str, str] = field(default_factory=dict)
    """Prolific's `study_id` and `session_id`, if the link has them."""


@dataclass(frozen=True)
class Seat:
    """An arm, and a place in it. Equal slots of different arms get the same items."""

    arm: str
    slot: int


@dataclass(frozen=True)
class AnsweredPage:
    name: str
    answers: dict[str, Any]
    """The answers to a screening, demographic or attention page. A trial's are stored as turns."""
    seconds: float
    characters: int
    """How much was written. Together with `seconds`, it shows whether text was pasted."""


@dataclass(frozen=True)
class Participant:
    id: str
    link: Link
    outcome: Outcome
    seat: Seat | None
    code: str | None
    """Their completion code."""
    pages: dict[str, AnsweredPage]
    browser: str = ""
    """Identifies the browser in which they started."""
    page: str = ""
    """The page that they are on."""
    last_browser: str = ""
    """Identifies the browser in which they last answered a page."""
    started: float = 0
    active: float = 0
    """When they last answered a page. Like `started`, in seconds since 1970."""
    study_order: tuple[str, ...] = ()
    """If their link serves several studies, the names of those in the order in which they come."""
    further_seats: dict[str, Seat] = field(default_factory=dict)
    """By name, their seat in each of those studies but the link's first."""

    waited: float = 0
    """The seconds that they spent in a lobby, or waiting for the other members of their group."""

    @property
    def profile(self) -> dict[str, Any]:
        """Their answers to the screening and demographic questions, by question name."""
        answers: dict[str, Any] = {}
        for page_name in ("screening", "demographics"):
            if page_name in self.pages:
                answers.update(self.pages[page_name].answers)
        return answers


class ErasedError(Exception):
    """The participant was erased while something of theirs was being worked on."""
