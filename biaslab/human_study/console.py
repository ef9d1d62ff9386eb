"""What the server tells the researcher in the terminal."""

import sys
from collections.abc import Mapping

from biaslab.errors import escape_controls

_LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "::1")


def say(text: str) -> None:
    print(escape_controls(text), file=sys.stderr, flush=True)


def warn_if_unencrypted(host: str) -> None:
    """For a server with no proxy in front, which speaks plain HTTP."""
    if host not in _LOOPBACK_HOSTS:
        say(
            "Answers will cross the network unencrypted. For HTTPS, see docs/hosting.md in "
            "biaslab's repository."
        )


def announcement(links: Mapping[str, str], address: str, behind_proxy: bool) -> str:
    """A line for each link. One that is only a path gets the server's `address` in front."""
    lines = []
    if behind_proxy:
        lines.append(f"Listening for the proxy on {address}")
    for name, link in links.items():
        if link.startswith("/"):
            link = address + link
        lines.append(f"{name}: {link}")
    return "\n".join(lines)
