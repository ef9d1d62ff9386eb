"""Failures that a user can act on. Each message names the cause and the fix."""

from collections.abc import Iterable


class BiaslabError(Exception):
    """The base of every failure that is shown without a traceback."""


class InputError(BiaslabError):
    """A study, file, model name or option is wrong. Running again will not help."""


class StoppedError(BiaslabError):
    """The run ended early. What was answered is stored, and the same call resumes it."""


def unknown(kind: str, name: object, choices: Iterable[str]) -> InputError:
    """The error for a name that is not among those on offer."""
    return InputError(f"Unknown {kind} '{name}'. Choose from: {', '.join(choices) or '(none)'}.")
