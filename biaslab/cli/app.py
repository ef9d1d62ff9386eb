"""The application, and how a command's expected failures end."""

import os
import sys
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

import biaslab
from biaslab.cli import output
from biaslab.errors import DISK_FULL, BiaslabError, InputError
from biaslab.loading import collector

# Exit statuses.
STOPPED = 1
BAD_INPUT = 2
ANSWER_IS_NO = 3

app = typer.Typer(
    help="Measure cognitive biases in LLM agents and people. Exit status: 0 done, "
    "1 stopped or incomplete (run it again to resume), 2 bad input, 3 a check or the gate failed.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"biaslab {version('biaslab')}")
        raise typer.Exit


@app.callback()
def _global_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Declares the options that may come before a command. Their callbacks do the work."""


def command(name: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Register a command whose expected failures end in one message and an exit status."""

    def register(function: Callable[..., None]) -> Callable[..., None]:
        @wraps(function)
        def guarded(**arguments: Any) -> None:
            try:
                # Most commands call the API's function of the same name. To look it up imports it.
                with collector.importing():
                    getattr(biaslab, name, None)
                function(**arguments)
                sys.stdout.flush()  # A full disk must show here, where it can be reported.
            except BiaslabError as error:
                output.tell(f"Error: {error}")
                status = BAD_INPUT if isinstance(error, InputError) else STOPPED
                raise typer.Exit(status) from None
            except KeyboardInterrupt:
                output.tell("Stopped. What was answered is stored; the same command goes on.")
                raise typer.Exit(STOPPED) from None
            except MemoryError:
                output.tell("Error: out of memory. What was stored is safe. Free some, and go on.")
                raise typer.Exit(STOPPED) from None
            except OSError as error:
                if error.errno not in DISK_FULL:
                    raise
                output.tell("Error: the disk is full. Free some space, and run the command again.")
                os._exit(STOPPED)  # A normal exit would try to flush stdout once more.

        # Without `short_help`, the list of commands cuts each summary off at the end of its line.
        summary = (function.__doc__ or "").partition("\n")[0]
        return app.command(name, short_help=summary)(guarded)

    return register
