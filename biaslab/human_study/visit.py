"""One browser's part in a questionnaire, which its signed cookie remembers."""

import secrets
from dataclasses import asdict, dataclass
from typing import Self

from flask import session

from biaslab.core.participants import Link

_BROWSER_KEY = "browser"
_BROWSER_ID_BYTES = 8


@dataclass(frozen=True)
class Visit:
    """The study and its preview each keep one in the session, under a key of their own."""

    id: str
    """The participant's id, or the one that they will have if they consent."""
    link: Link
    consented: bool = False

    @classmethod
    def from_session(cls, key: str) -> Self | None:
        fields = session.get(key)
        if not fields:
            return None
        return cls(id=fields["id"], link=Link(**fields["link"]), consented=fields["consented"])

    def save(self, key: str) -> None:
        fields = asdict(self)
        # An unchanged visit is not written, since any write to the session sends the cookie again.
        if session.get(key) != fields:
            session[key] = fields
            session.permanent = True


def browser_id() -> str:
    """A random id for this browser, made at first use.

    It shows that one person took part twice, and who may withdraw or claim a reward.
    """
    return str(session.setdefault(_BROWSER_KEY, secrets.token_hex(_BROWSER_ID_BYTES)))


def forget_browser(visit_key: str) -> None:
    session.pop(_BROWSER_KEY, None)
    session.pop(visit_key, None)
