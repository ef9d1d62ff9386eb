"""The commands that read a results file."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import biaslab
from biaslab.cli import options, output
from biaslab.cli.app import command
from biaslab.errors import counted
from biaslab.store.paths import DEFAULT_DB


@command("report")
def report(
    db: options.DbArgument = Path(DEFAULT_DB),
    json: options.Json = False,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Also write the whole report as one page.")
    ] = None,
    transcripts: Annotated[
        float, Option(metavar="MB", help="How much of the transcripts the page holds.")
    ] = 3,
    tables: options.Tables = None,
    figure: options.Figure = None,
    kind: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="The kind of --figure, such as effects. May be repeated."),
    ] = None,
    details: options.Details = False,
    name: options.Names = None,
) -> None:
    """Print the scorecard of everything in a results file, or write it as a page."""
    results = biaslab.report(db, names=options.parse_names(name))
    if details and not json:
        output.print_tables(results.details)
    else:
        output.print_results(results, json=json)
    if html:
        written = results.save_html(html, transcripts_mb=transcripts)
        output.tell(f"Wrote the report to {written}.")
    output.save_tables(results, tables)
    output.save_figures(results, figure, kind)


@command("compare")
def compare(
    db: options.DbArgument = Path(DEFAULT_DB),
    json: options.Json = False,
    reference: Annotated[
        str | None,
        Option(metavar="NAME", help="Compare only with this respondent, or with `published`."),
    ] = None,
    margin: options.Margin = None,
    tables: options.Tables = None,
    figure: Annotated[
        Path | None,
        Option(metavar="FILE", help="Also draw people beside models (.png, .svg, .pdf)."),
    ] = None,
    name: options.Names = None,
) -> None:
    """Say whether each model is more or less biased than people, or than another model."""
    margins = options.parse_margins(margin)
    names = options.parse_names(name)
    comparison = biaslab.compare(db, reference=reference, margin=margins, names=names)
    output.print_results(comparison, json=json)
    output.save_tables(comparison, tables)
    if figure:
        written = comparison.save_figure(figure)
        output.tell(f"Wrote a figure to {written}.")


@command("export")
def export(
    db: options.DbArgument = Path(DEFAULT_DB),
    format: Annotated[
        str | None,
        Option(metavar="csv|jsonl|parquet|xlsx|bundle", help="Default: as --out ends, or csv."),
    ] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Default: stdout.")] = None,
    table: Annotated[
        str,
        Option(
            metavar="NAME",
            help="observations, turns, derived, comprehension, participants or codebook.",
        ),
    ] = "observations",
    keep_text: Annotated[
        bool, Option("--keep-text", help="Put what participants wrote in the bundle.")
    ] = False,
) -> None:
    """Write one row for each observation, or a de-identified bundle to publish."""
    rows = biaslab.export(db, format=format, out=out, table=table, keep_text=keep_text)
    if out:
        output.tell(f"Wrote {counted(rows, 'row')} to {out}.")


@command("merge")
def merge(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="The results files to add.")],
    db: options.DbOption = Path(DEFAULT_DB),
) -> None:
    """Add results files to one. Merging a file twice adds nothing."""
    counts = biaslab.merge(files, db=db)
    print(f"{counts['added']:,} trials added to {db}, {counts['there already']:,} there already.")
    if counts["conflicting"]:
        trials_are = counted(counts["conflicting"], "trial", "are")
        output.tell(f"{trials_are} in two files with other answers. The first was kept.")
    if counts["erased"]:
        people_were = counted(counts["erased"], "participant", "were")
        output.tell(
            f"{people_were} erased from one file and still in another. They are left out of "
            f"{db}. The files that you added are unchanged, so erase them from any that has them."
        )


@command("sample")
def sample(
    out: Annotated[Path, Option(metavar="FILE", help="The sheet to write (.csv or .xlsx).")],
    db: options.DbArgument = Path(DEFAULT_DB),
    n: Annotated[int, Option("--n", metavar="TEXTS", help="How many to draw.")] = 200,
    study: options.OneStudy = None,
    seed: Annotated[int, Option(metavar="S", help="The same seed gives the same draw.")] = 0,
) -> None:
    """Draw a blind sample of scored texts into a sheet for people to rate."""
    drawn = biaslab.sample(db, out=out, n=n, study=study, seed=seed)
    output.tell(f"Wrote {drawn.texts} texts from {drawn.strata} strata to {drawn.sheet}.")
    output.tell(f"Give each rater a copy, with {drawn.instructions}. Then run `biaslab validate`.")
    for note in drawn.notes:
        output.tell(note)


@command("validate")
def validate(
    sheets: Annotated[list[Path], Argument(metavar="SHEET...", help="One for each rater.")],
    db: options.DbOption = Path(DEFAULT_DB),
    rater: Annotated[
        str | None, Option(metavar="NAME", help="Who filled them in. Default: each file's name.")
    ] = None,
    locale: options.Locale = None,
    json: options.Json = False,
) -> None:
    """Read rated sheets, and report the scorer's agreement and the effects corrected for it."""
    validation = biaslab.validate(sheets, db=db, rater=rater, locale=locale)
    output.print_results(validation, json=json)
