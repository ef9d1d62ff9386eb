"""Which of a study's five conditions plays which part in a triplet."""

import re
from collections.abc import Callable
from typing import NamedTuple

from biaslab import Study


class Roles(NamedTuple):
    """The condition that plays each role. A role is named after the item field with its prompt."""

    up: str
    down: str
    neutral: str
    paraphrase_1: str
    paraphrase_2: str


NAMES_OF_ROLE = {
    "up": ("high", "positive", "up"),
    "down": ("low", "negative", "down"),
    "neutral": ("neutral",),
    "paraphrase_1": ("paraphrase-1",),
    "paraphrase_2": ("paraphrase-2",),
}
ROLES = tuple(NAMES_OF_ROLE)
"""In the order of `Roles`."""
_TEMPLATE_CODE = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)
_QUOTED_TEXT = re.compile(r"""(['"]).*?\1""", re.DOTALL)


def role_by_name(condition: str) -> str | None:
    """The role that a condition's name gives it, if any."""
    name = condition.lower().replace("_", "-")
    for role, names in NAMES_OF_ROLE.items():
        if name in names:
            return role
    return None


def _role_by_field(template: str) -> str | None:
    """The role of the one prompt field that a template uses."""
    code = " ".join(_TEMPLATE_CODE.findall(template))
    words: set[str] = set(re.findall(r"\w+", _QUOTED_TEXT.sub("", code)))
    fields = words & set(ROLES)
    if len(fields) > 1:
        fields.discard("neutral")  # a paraphrase falls back on the neutral prompt
    if len(fields) != 1:
        return None
    return fields.pop()


def known_roles(study: Study) -> dict[str, str]:
    """The condition of each role that can be told by its name, or else by its template's field."""
    conditions_by_role: dict[str, str] = {}

    def assign(role_of: Callable[[str], str | None]) -> None:
        free = [name for name in study.conditions if name not in conditions_by_role.values()]
        claims = [role_of(condition) for condition in free]
        for condition, role in zip(free, claims, strict=True):
            # If two conditions claim one role, only their order could decide between them.
            if role and role not in conditions_by_role and claims.count(role) == 1:
                conditions_by_role[role] = condition

    assign(role_by_name)
    assign(lambda condition: _role_by_field(study.conditions[condition]))
    return conditions_by_role


def roles_of(study: Study) -> Roles:
    """All five roles. Those that cannot be told go by position, so that stored data still open."""
    known = known_roles(study)
    unassigned = (name for name in study.conditions if name not in known.values())
    return Roles(*(known.get(role) or next(unassigned) for role in ROLES))
