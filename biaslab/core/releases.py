"""The name of one release of a respondent, as `run --as NAME` gives it.

Stored replies are found by a respondent's name, so a release is asked afresh. Its full name starts
with the model's own, from which its price and its weights can still be found.
"""

import re
from datetime import UTC, datetime

from biaslab.core.participants import PERSON
from biaslab.errors import InputError

_SEPARATOR = " as release "
_RELEASE = re.compile(r"\w[\w.+/-]{0,59}")
_RESERVED = (PERSON, "random", "published")


def checked_release(release: str) -> str:
    if not isinstance(release, str) or not _RELEASE.fullmatch(release):
        raise InputError(
            f"A release cannot be called '{release}'. Use up to 60 letters, digits and the signs "
            "_ . + / -, and start with a letter or a digit, as in v2.1."
        )
    if release.lower() in _RESERVED:
        raise InputError(f"The name '{release}' has a meaning of its own. Choose another.")
    return release


def made_up_release() -> str:
    """A name from the time in UTC, down to the millisecond."""
    now = datetime.now(UTC)
    return f"run-{now:%Y%m%d-%H%M%S}-{now.microsecond // 1000:03}"


def as_release(model: str, release: str | None) -> str:
    """The full name, as in "agent:shop as release v2"."""
    if release is None:
        return model
    return f"{model}{_SEPARATOR}{release}"


def release_in(name: str) -> str | None:
    """The release that a full name ends in, if it does."""
    _, separator, release = name.rpartition(_SEPARATOR)
    if separator and _RELEASE.fullmatch(release):
        return release
    return None


def without_release(name: str) -> str:
    """The model's own name."""
    release = release_in(name)
    if release is None:
        return name
    return name.removesuffix(f"{_SEPARATOR}{release}")
