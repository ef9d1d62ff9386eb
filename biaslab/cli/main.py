"""The `biaslab` command. Each subcommand is one call of the API."""

import errno
import io
import os
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

import biaslab
from biaslab.api.files import DEFAULT_DB, figure_format
from biaslab.cli import options, output
from biaslab.errors import BiaslabError, InputError

STOPPED, BAD_INPUT = 1, 2

app = typer.Typer(
    help="Measure cognitive biases in LLM agents. Exit status: 0 done, 1 stopped or incomplete "
    "(run it again to resume), 2 bad input.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def command(name: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Register a command whose expected failures end in one message and an exit status."""

    def register(function: Callable[..., None]) -> Callable[..., None]:
        @wraps(function)
        def guarded(**arguments: Any) -> None:
            try:
                function(**arguments)
                sys.stdout.flush()
            except BiaslabError as error:
                output.tell(f"Error: {error}")
                raise typer.Exit(BAD_INPUT if isinstance(error, InputError) else STOPPED) from None
            except KeyboardInterrupt:
                output.tell("Stopped. What was answered is stored; the same command goes on.")
                raise typer.Exit(STOPPED) from None
            except OSError as error:
                if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                    raise
                output.tell("Error: the disk is full. Free some space, and run the command again.")
                os._exit(STOPPED)  # a normal exit would try to flush stdout once more

        return app.command(name)(guarded)

    return register


@command("list")
def list_studies() -> None:
    """List the installed studies."""
    for name, description in biaslab.studies().items():
        print(output.visible(f"{name}\n    {description}"))


@command("show")
def show(
    study: Annotated[str, typer.Argument(help=options.STUDY_HELP)],
    model: options.Models = None,
    scorer: options.Scorer = None,
    cast: options.Cast = None,
    items: options.Items = None,
    n: options.N = None,
    repeats: options.Repeats = None,
    conditions: options.Conditions = None,
    set: options.Set = None,
    seed: options.Seed = None,
    concurrency: options.Concurrency = None,
    timeout: options.Timeout = None,
    retries: options.Retries = None,
    db: options.DbOption = Path(DEFAULT_DB),
    figure: options.Figure = None,
    everything: Annotated[bool, typer.Option("--all", help="Print every prompt.")] = False,
) -> None:
    """Print a study's prompts, calls and tokens. Takes run's options, and calls no model."""
    previews = biaslab.show(
        study,
        items=items,
        n=n,
        repeats=repeats,
        conditions=conditions,
        set=options.changes(set),
        seed=seed,
    )
    for line in output.preview_lines(previews, models=len(model or ()) or 1, everything=everything):
        print(output.visible(line))


@command("run")
def run(
    studies: Annotated[list[str], typer.Argument(metavar="STUDY...", help=options.STUDY_HELP)],
    model: options.Models = None,
    scorer: options.Scorer = None,
    cast: options.Cast = None,
    items: options.Items = None,
    n: options.N = None,
    repeats: options.Repeats = None,
    conditions: options.Conditions = None,
    set: options.Set = None,
    seed: options.Seed = None,
    concurrency: options.Concurrency = None,
    timeout: options.Timeout = None,
    retries: options.Retries = None,
    db: options.DbOption = Path(DEFAULT_DB),
    figure: options.Figure = None,
) -> None:
    """Run studies on models, and print the effects. The same command resumes a stopped run."""
    if figure:
        figure_format(figure)  # a wrong name is better found before the run than after it
    results = biaslab.run(
        studies,
        model or None,
        scorer=scorer,
        cast=options.roles(cast),
        items=items,
        n=n,
        repeats=repeats,
        conditions=conditions,
        set=options.changes(set),
        seed=seed,
        concurrency=concurrency,
        timeout=timeout,
        retries=retries,
        db=db,
    )
    output.print_results(results)
    output.tell(f"{results.calls:,} calls were made. The results are in {db}.")
    if not results.complete:
        output.tell(f"Incomplete: {results.notes[-1]}")
        raise typer.Exit(STOPPED)
    _draw(results, figure)


@command("report")
def report(
    db: options.DbArgument = Path(DEFAULT_DB),
    json: Annotated[bool, typer.Option("--json", help="Print JSON in place of tables.")] = False,
    figure: options.Figure = None,
) -> None:
    """Print the effects and status rates of everything in a results file."""
    results = biaslab.report(db)
    if json:
        print(results.to_json())
    else:
        output.print_results(results)
    _draw(results, figure)


@command("export")
def export(
    db: options.DbArgument = Path(DEFAULT_DB),
    format: Annotated[
        str | None, typer.Option(metavar="csv|jsonl", help="Default: as --out ends, or csv.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: stdout.")] = None,
    table: Annotated[
        str, typer.Option(metavar="observations|turns|derived", help="Turns are the transcripts.")
    ] = "observations",
) -> None:
    """Write one row for each observation."""
    rows = biaslab.export(db, format=format, out=out, table=table)
    if out:
        output.tell(f"Wrote {rows:,} rows to {out}.")


def _draw(results: "biaslab.Results", figure: Path | None) -> None:
    if figure:
        for path in results.save_figures(figure):
            output.tell(f"Wrote a figure to {path}.")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # whatever the locale, and on Windows
    app(prog_name="biaslab")
