"""One browser's part in a questionnaire, which its signed cookie remembers."""

import secrets
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from flask import session

from biaslab.core.participants import Link


@dataclass(frozen=True)
class Visit:
    id: str
    """The participant's, or the one that they will have if they agree."""
    link: Link
    consented: bool = False

    @classmethod
    def recalled(cls, name: str) -> Self | None:
        data: dict[str, Any] | None = session.get(name)
        return replace(cls(**data), link=Link(**data["link"])) if data else None

    def remembered(self, name: str) -> Self:
        if session.get(name) != asdict(self):
            session[name], session.permanent = asdict(self), True
        return self


def browser() -> str:
    """A random name, by which one person who takes part twice can be noticed."""
    return str(session.setdefault("browser", secrets.token_hex(8)))


def forget_browser(visit_name: str) -> None:
    for name in ("browser", visit_name):
        session.pop(name, None)
