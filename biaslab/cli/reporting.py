"""The commands that read a results file."""

from pathlib import Path
from typing import Annotated

import typer

import biaslab
from biaslab.api.files import DEFAULT_DB
from biaslab.cli import options, output
from biaslab.cli.app import command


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
    output.draw(results, figure)


@command("export")
def export(
    db: options.DbArgument = Path(DEFAULT_DB),
    format: Annotated[
        str | None, typer.Option(metavar="csv|jsonl", help="Default: as --out ends, or csv.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: stdout.")] = None,
    table: Annotated[
        str, typer.Option(metavar="NAME", help="observations, turns, derived or participants.")
    ] = "observations",
) -> None:
    """Write one row for each observation."""
    rows = biaslab.export(db, format=format, out=out, table=table)
    if out:
        output.tell(f"Wrote {rows:,} rows to {out}.")
