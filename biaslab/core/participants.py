"""A person who takes part, and the pages that they have answered."""

from dataclasses import dataclass, field
from typing import Any, Literal

PERSON = "people"
"""In a cast, who plays a role that a participant plays."""
Outcome = Literal["started", "no-consent", "screened-out", "finished", "withdrawn"]
Channel = Literal["open", "prolific", "sona"]


@dataclass(frozen=True)
class Link:
    """What the link by which someone came says about them."""

    channel: Channel = "open"
    source: str = ""
    """The researcher's tag for where an open link was posted."""
    recruiter_id: str | None = None
    details: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Seat:
    """An arm, and a place in it. Equal slots of different arms get the same items."""

    arm: str
    slot: int


@dataclass(frozen=True)
class AnsweredPage:
    name: str
    answers: dict[str, Any]
    """Those of a screening, demographic or attention page. A trial's answers are turns."""
    seconds: float
    characters: int


@dataclass(frozen=True)
class Participant:
    id: str
    link: Link
    outcome: Outcome
    seat: Seat | None
    code: str | None
    pages: dict[str, AnsweredPage]
    browser: str = ""
    page: str = ""
    """The page that they are on."""
    last_browser: str = ""
    started: float = 0
    active: float = 0
    """When they last answered a page. Like `started`, in seconds since 1970."""

    @property
    def profile(self) -> dict[str, Any]:
        about = (self.pages[name] for name in ("screening", "demographics") if name in self.pages)
        return {name: value for page in about for name, value in page.answers.items()}


class ErasedError(Exception):
    """The participant was erased while something of theirs was being worked on."""
