"""The commands for studies with participants."""

from pathlib import Path
from typing import Annotated

import typer

import biaslab
from biaslab.api.files import DEFAULT_DB
from biaslab.cli import options, output
from biaslab.cli.app import command


@command("serve")
def serve(
    study: Annotated[str, typer.Argument(help=options.STUDY_HELP)],
    db: options.DbOption = Path(DEFAULT_DB),
    host: Annotated[str, typer.Option(metavar="H", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="P", help="0 takes a free one.")] = 8000,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Its address through an HTTPS proxy.")
    ] = None,
    items: options.Items = None,
    n: options.N = None,
    conditions: options.Conditions = None,
    set: options.Set = None,
    seed: options.Seed = None,
    arrivals_per_hour: Annotated[
        int, typer.Option(metavar="N", help="How many may begin from one network address.")
    ] = 1000,
) -> None:
    """Host a study as a questionnaire for people, until Ctrl-C."""
    biaslab.serve(
        study,
        db=db,
        host=host,
        port=port,
        public_url=public_url,
        items=items,
        n=n,
        conditions=conditions,
        set=options.changes(set),
        seed=seed,
        arrivals_per_hour=arrivals_per_hour,
    )
    output.tell(f"Stopped. The answers are in {db}; the same command goes on.")


@command("erase")
def erase(
    who: Annotated[
        list[str] | None,
        typer.Argument(metavar="WHO...", help="Ids, completion codes or recruiters' ids."),
    ] = None,
    db: options.DbOption = Path(DEFAULT_DB),
    study: options.OneStudy = None,
) -> None:
    """Erase participants and all that they wrote, for good."""
    erased = biaslab.erase(*(who or ()), db=db, study=study)
    output.tell(f"Erased: {', '.join(erased) or 'nobody'}. {db} holds no trace of erased people.")
    if erased:
        output.tell("Backups and exports that you made earlier still have their answers.")


@command("lottery")
def lottery(
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same draw.")],
    db: options.DbArgument = Path(DEFAULT_DB),
    winners: Annotated[int, typer.Option(metavar="N", help="How many to draw.")] = 1,
    study: options.OneStudy = None,
    forget: Annotated[
        bool, typer.Option("--forget", help="Then erase all of the contact details.")
    ] = False,
) -> None:
    """Draw the winners of a questionnaire's lottery."""
    draw = biaslab.lottery(db, seed=seed, winners=winners, study=study, forget=forget)
    print(output.visible("\n".join(draw.winners)))
    output.tell(f"Drawn from {draw.entries} entries to {draw.study}, with seed {seed}.")
