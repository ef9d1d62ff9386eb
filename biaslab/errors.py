"""Failures that a user can act on. Each message names the cause and the fix."""

import errno
from collections.abc import Iterable

DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class BiaslabError(Exception):
    """The base of every failure that is shown without a traceback."""


class InputError(BiaslabError):
    """A study, file, model name or option is wrong. Running again will not help."""


class StoppedError(BiaslabError):
    """The run ended early. What was answered is stored, and the same call resumes it."""


def unknown(kind: str, name: object, choices: Iterable[str]) -> InputError:
    """The error for a name that is not among those on offer."""
    return InputError(f"Unknown {kind} '{name}'. Choose from: {listed(choices) or '(none)'}.")


def counted(number: int, noun: str, verb: str = "") -> str:
    """As in "1 trial is" and "2 trials are"."""
    one = number == 1
    verb = {"are": "is", "were": "was"}.get(verb, verb) if one else verb
    return f"{number:,} {noun}{'s' * (not one)} {verb}".strip()


def listed(names: Iterable[str], most: int = 30) -> str:
    """For a message, which a file with thousands of names must not flood."""
    names = list(names)
    return ", ".join(names[:most]) + f" and {len(names) - most} more" * (len(names) > most)
