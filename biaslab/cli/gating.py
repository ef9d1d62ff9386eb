"""The command that gates a release."""

from pathlib import Path
from typing import Annotated

import typer

import biaslab
from biaslab.cli import options, output
from biaslab.cli.app import ANSWER_IS_NO, command
from biaslab.store.paths import DEFAULT_DB


@command("gate")
def gate(
    respondent: Annotated[str, typer.Option(metavar="NAME", help="The new release.")],
    reference: Annotated[
        str, typer.Option(metavar="NAME", help="The release that it must be no worse than.")
    ],
    db: options.DbArgument = Path(DEFAULT_DB),
    margin: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[NAME=]M",
            help="How much worse is allowed, on the effect's scale: 0.1 is ten points of a share. "
            "NAME is a study, a headline or STUDY/HEADLINE. May be repeated.",
        ),
    ] = None,
    study: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this study. May be repeated.")
    ] = None,
    reference_db: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The results file that has the reference.")
    ] = None,
    json: options.Json = False,
    junit: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write JUnit XML.")
    ] = None,
    markdown: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the summary as Markdown.")
    ] = None,
) -> None:
    """Pass a release only if no headline can be worse than the reference's by over a margin."""
    answer = biaslab.gate(
        db,
        respondent=respondent,
        reference=reference,
        margin=options.parse_margins(margin),
        study=study or None,
        reference_db=reference_db,
    )
    output.print_results(answer, json=json)
    if junit:
        output.tell(f"Wrote the test results to {answer.save_junit(junit)}.")
    if markdown:
        output.tell(f"Wrote the summary to {answer.save_markdown(markdown)}.")
    if not answer.passed:
        raise typer.Exit(ANSWER_IS_NO)
