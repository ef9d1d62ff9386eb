"""The `biaslab` command. Each subcommand is one call of the API."""

import io
import sys

from biaslab.cli import attending, people, planning, reporting, running  # noqa: F401  (they register their commands)
from biaslab.cli.app import app


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # whatever the locale, and on Windows
    app(prog_name="biaslab")
