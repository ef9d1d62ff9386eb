"""The commands for studies with participants."""

import signal
from pathlib import Path
from typing import Annotated

import typer

import biaslab
from biaslab.cli import options, output
from biaslab.cli.app import command
from biaslab.errors import counted
from biaslab.store.paths import DEFAULT_DB


@command("serve")
def serve(
    study: Annotated[
        list[str],
        typer.Argument(metavar="STUDY...", help=f"{options.STUDY_HELP} Several share one link."),
    ],
    db: options.DbOption = Path(DEFAULT_DB),
    host: Annotated[str, typer.Option(metavar="H", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="P", help="0 takes a free one.")] = 8000,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Its address through an HTTPS proxy.")
    ] = None,
    model: Annotated[
        str | None, typer.Option("--model", "-m", metavar="MODEL", help="Plays the other roles.")
    ] = None,
    person: Annotated[
        str | None,
        typer.Option(metavar="ROLE", help="With -m, the participant's. Default: the subject."),
    ] = None,
    people: Annotated[
        int | None,
        typer.Option(metavar="N", help="The people in each live group. -m plays the rest."),
    ] = None,
    cast: options.Cast = None,
    items: options.Items = None,
    n: options.N = None,
    conditions: options.Conditions = None,
    set: options.Set = None,
    seed: options.Seed = None,
    arrivals_per_hour: Annotated[
        int, typer.Option(metavar="N", help="How many may begin from one network address.")
    ] = 1000,
    device: options.Device = None,
    dtype: options.Dtype = None,
    processes: Annotated[
        int, typer.Option(metavar="N", help="For more pages a second: up to one a core.")
    ] = 1,
) -> None:
    """Host a study, or several on one link, as a questionnaire for people, until Ctrl-C."""
    # A service manager stops the server with SIGTERM, which should end it as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    biaslab.serve(
        study,
        db=db,
        host=host,
        port=port,
        processes=processes,
        public_url=public_url,
        model=model,
        person=person,
        people=people,
        cast=options.parse_cast(cast),
        items=items,
        n=n,
        conditions=conditions,
        set=options.parse_changes(set),
        seed=seed,
        arrivals_per_hour=arrivals_per_hour,
        device=device,
        dtype=dtype,
    )
    output.tell(f"Stopped. The answers are in {db}; the same command goes on.")


@command("import")
def import_responses(
    file: Annotated[Path, typer.Argument(help="A CSV, TSV, workbook, JSON, SPSS or Stata file.")],
    study: Annotated[str, typer.Option("--study", metavar="STUDY", help=options.STUDY_HELP)],
    participant: Annotated[str, typer.Option(metavar="COL", help="The column of ids.")],
    answer: Annotated[
        list[str],
        typer.Option(
            metavar="COL",
            help="For a wide file, repeat it as COL=ITEM, COL=CONDITION or COL=ITEM/CONDITION. "
            "For groups, as COL=ROUND, COL=STEP or COL=STEP/ROUND.",
        ),
    ],
    condition: Annotated[
        str | None, typer.Option(metavar="COL", help="Or the one condition of the whole file.")
    ] = None,
    item: Annotated[
        str | None, typer.Option(metavar="COL", help="Or the one item of the whole file.")
    ] = None,
    group: Annotated[
        str | None, typer.Option(metavar="COL", help="The column of groups, for a group study.")
    ] = None,
    question: Annotated[
        str | None,
        typer.Option(metavar="COL", help="The groups' own questions, in place of --item."),
    ] = None,
    step: Annotated[
        str | None, typer.Option(metavar="COL", help="The steps, in a long file of groups.")
    ] = None,
    round: Annotated[
        str | None, typer.Option(metavar="COL", help="The rounds, in a long file of groups.")
    ] = None,
    recode: Annotated[
        list[str] | None,
        typer.Option(metavar="[COL:]FROM=TO", help="An empty TO is missing. May be repeated."),
    ] = None,
    locale: options.Locale = None,
    options_by: Annotated[
        str | None,
        typer.Option(
            metavar="WHAT", help="A cell has an option's text, key, position (from 1) or index."
        ),
    ] = None,
    tag: Annotated[
        list[str] | None,
        typer.Option(metavar="COL[=NAME]", help="Keep it as a tag or factor. May be repeated."),
    ] = None,
    name: Annotated[
        str, typer.Option("--as", metavar="NAME", help="The sample's name.")
    ] = "imported",
    measure: Annotated[
        str | None, typer.Option(metavar="NAME", help="What the column holds, if not the answer.")
    ] = None,
    cleaned: Annotated[
        bool, typer.Option("--cleaned", help="Outliers are trimmed already.")
    ] = False,
    finished_only: Annotated[
        bool, typer.Option("--finished-only", help="Only rows whose column Finished is true.")
    ] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Correct stored answers.")] = False,
    items: options.Items = None,
    n: options.N = None,
    set: options.Set = None,
    seed: options.Seed = None,
    db: options.DbOption = Path(DEFAULT_DB),
) -> None:
    """Add people's responses that were collected elsewhere. Importing twice adds nothing."""
    imported = biaslab.import_responses(
        file,
        study,
        participant=participant,
        answer=answer,
        condition=condition,
        item=item,
        group=group,
        question=question,
        step=step,
        round=round,
        recode=recode or (),
        locale=locale,
        options_by=options_by,
        tags=tag or (),
        name=name,
        measure=measure,
        cleaned=cleaned,
        finished_only=finished_only,
        replace=replace,
        items=items,
        n=n,
        set=options.parse_changes(set),
        seed=seed,
        db=db,
    )
    who = f"{imported.participants:,} participants"
    if imported.groups:
        who += f" in {counted(imported.groups, 'group')}"
    output.print_text(
        f"{who}: {imported.added:,} trials added, "
        f"{imported.replaced:,} replaced, {imported.unchanged:,} there already."
    )
    for note in imported.notes:
        output.tell(note)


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
    names = ", ".join(erased) or "nobody"
    output.tell(f"Erased: {names}. Nothing that was erased lingers in {db}.")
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
    output.print_text("\n".join(draw.winners))
    output.tell(f"Drawn from {draw.entries} entries to {draw.study}, with seed {seed}.")
