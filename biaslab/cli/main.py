"""The `biaslab` command. Each subcommand is one call of the API."""

import io
import sys

# Importing these modules registers their commands with the app.
from biaslab.cli import (  # noqa: F401
    attending,
    device_checking,
    fielding,
    gating,
    patching,
    people,
    planning,
    reporting,
    running,
    steering,
)
from biaslab.cli.app import app
from biaslab.loading import collector

# The order of `--help`, which is that of a study's life.
_ORDER = (
    *("list", "show", "run", "score", "report", "compare", "gate", "export", "merge"),
    *("examples", "new", "check", "power", "register"),
    *("serve", "backup", "import", "bonus", "lottery", "erase"),
    *("sample", "validate", "attention", "patch", "steer", "device"),
)
app.registered_commands.sort(key=lambda command: _ORDER.index(command.name))


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Write UTF-8 whatever the locale, and keep Windows from translating line ends.
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    collector.start_command()
    app(prog_name="biaslab")
