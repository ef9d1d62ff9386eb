"""Failures that a user can act on. Each message names the cause and the fix."""

import errno
import re
from collections.abc import Iterable

DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
"""The error numbers for a full disk, a spent quota and a file that has reached its size limit."""
_SINGULAR_VERBS = {"are": "is", "were": "was"}
# Every control character except the tab and the newline.
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class BiaslabError(Exception):
    """The base of every failure that is shown without a traceback."""

    def __str__(self) -> str:
        # A message may quote a file or a server, and Python prints it if nothing catches it.
        return escape_controls(super().__str__())


class InputError(BiaslabError):
    """A study, file, model name or option is wrong. Running again will not help."""


class StoppedError(BiaslabError):
    """The run ended early. What was answered is stored, and the same call resumes it."""


def unknown(kind: str, name: object, choices: Iterable[str]) -> InputError:
    """The error for a name that is not among those on offer."""
    return InputError(f"Unknown {kind} '{name}'. Choose from: {listed(choices) or '(none)'}.")


def missing_extra(user: str, extra: str) -> str:
    """The message for something that needs an extra, however biaslab was installed."""
    return (
        f"{user} needs the `{extra}` extra. Install biaslab again as you did before, with "
        f"[{extra}] added: pip install '.[{extra}]' in a clone, or else "
        f"'biaslab[{extra}] @ git+URL' or 'FILE.whl[{extra}]'."
    )


def counted(number: int, noun: str, verb: str = "") -> str:
    """A count with a noun and verb that agree with it, as in "1 trial is" and "2 trials are".

    Give the noun in the singular and the verb in the plural.
    """
    if number == 1:
        verb = _SINGULAR_VERBS.get(verb, verb)
    elif noun.endswith("ly"):
        noun = f"{noun[:-1]}ies"
    else:
        noun = f"{noun}s"
    return f"{number:,} {noun} {verb}".strip()


def listed(names: Iterable[str], most: int = 30) -> str:
    """The first `most` names, so that a file with thousands of them cannot flood a message."""
    names = list(names)
    text = ", ".join(names[:most])
    if len(names) > most:
        text += f" and {len(names) - most} more"
    return text


def escape_controls(text: str) -> str:
    """Spell out control characters, so that no file's or server's text can steer the terminal."""
    return _CONTROL_CHARACTER.sub(lambda match: repr(match[0]).strip("'"), text)
