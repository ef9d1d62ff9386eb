"""The commands for a study that is in the field: backups and bonuses."""

from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Annotated

from typer import Option

import biaslab
from biaslab.cli import options, output
from biaslab.cli.app import command
from biaslab.errors import counted
from biaslab.store.paths import DEFAULT_DB


@command("backup")
def backup(
    db: options.DbArgument = Path(DEFAULT_DB),
    out: Annotated[
        Path | None,
        Option(metavar="FILE", help="The copy, or a folder for it. Default: beside the file."),
    ] = None,
) -> None:
    """Copy a results file with its private file. It is safe beside a running server."""
    copy = biaslab.backup(db, out=out)
    output.print_text(str(copy.results))
    if copy.private:
        output.tell(
            f"Copied {db} and its private file, and checked both. Keep {copy.private} beside the "
            f"copy, and never publish it. To restore, serve with --db {copy.results}."
        )
    else:
        output.tell(f"Copied {db}, and checked the copy. It has no private file.")
    if not copy.owner_only:
        output.tell("Warning: this drive keeps no permissions, so others may read the copy.")


@command("bonus")
def bonus(
    rate: Annotated[str, Option(metavar="MONEY", help="For one point of pay, such as 0.05.")],
    db: options.DbArgument = Path(DEFAULT_DB),
    study: options.OneStudy = None,
    paid: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="An earlier list that you have paid. May be repeated."),
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="A new file for Prolific's list. Default: stdout.")
    ] = None,
    others: Annotated[
        Path | None,
        Option(metavar="FILE", help="A new file for everyone else, by completion code."),
    ] = None,
) -> None:
    """List the bonuses that participants' payoffs come to, in Prolific's bulk format."""
    from biaslab.human_study.bonus_files import as_text

    due = biaslab.bonus(db, rate=rate, study=study, paid=paid or (), out=out, others=others)
    if out is None:
        print(as_text(due.prolific), end="")
    output.tell(f"From Prolific: {_summary(due.prolific, out)}.")
    if due.others:
        output.tell(f"From elsewhere, by completion code: {_summary(due.others, others)}.")
        if others is None:
            output.tell(as_text(due.others).rstrip())
    for note in due.notes:
        output.tell(note)
    if due.prolific or due.others:
        output.tell("Keep each list that you pay, and give it as --paid from now on.")


def _summary(amounts: Mapping[str, Decimal], path: Path | None) -> str:
    if not amounts:
        return f"nothing is due, so {path} was not written" if path else "nothing is due"
    summary = f"{sum(amounts.values()):.2f} is due to {counted(len(amounts), 'participant')}"
    return f"{summary}, in {path}" if path else summary
