"""The commands that put studies to models."""

from json import dumps
from pathlib import Path
from typing import Annotated

import typer

import biaslab
from biaslab.cli import options, output
from biaslab.cli.app import STOPPED, command
from biaslab.cli.study_list import list_text
from biaslab.errors import counted
from biaslab.report.files import figure_format
from biaslab.store.paths import DEFAULT_DB


@command("list")
def list_studies(json: options.Json = False) -> None:
    """List the installed studies, by family."""
    if json:
        print(dumps({"studies": biaslab.catalogue()}, indent=2))
        return
    output.print_text(list_text(biaslab.catalogue(), output.terminal_width()))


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
    per_request: options.PerRequest = None,
    batch: options.Batch = False,
    ray: options.Ray = None,
    device: options.Device = None,
    dtype: options.Dtype = None,
    budget: options.Budget = None,
    price: options.Price = None,
    release: options.Release = None,
    afresh: options.Afresh = False,
    db: options.DbOption = Path(DEFAULT_DB),
    figure: options.Figure = None,
    everything: Annotated[bool, typer.Option("--all", help="Print every prompt.")] = False,
    graph: Annotated[
        bool, typer.Option("--graph", help="Print only the protocol, as Mermaid.")
    ] = False,
    member: Annotated[
        str | None,
        typer.Option(metavar="ROLE", help="Print only this role's, or this number's, prompts."),
    ] = None,
) -> None:
    """Print a study's prompts, calls and tokens. Takes run's options, and calls no model."""
    # The options that are not used here are accepted so that any `run` command works with `show`.
    previews = biaslab.show(
        study,
        items=items,
        n=n,
        repeats=repeats,
        conditions=conditions,
        set=options.parse_changes(set),
        seed=seed,
        cast=options.parse_cast(cast),
        member=member,
        model=model,
        graph=graph,
    )
    if graph:
        distinct_graphs = dict.fromkeys(preview.graph for preview in previews)
        output.print_text("\n".join(distinct_graphs))
        return
    # Imported here, so that `--help` need not wait for the runtime.
    from biaslab.cli.previews import preview_lines
    from biaslab.models.names import can_quote
    from biaslab.models.unasked_reasoning import may_reason

    model_count = len(model) if model else 1
    cast_models = options.parse_cast(cast) or {}
    formatter = cast_models.get("formatter", scorer)
    named_models = [name for name in (*(model or []), *cast_models.values(), scorer) if name]
    costs = []
    if model and not cast:  # with a cast, the roles' prices differ
        from biaslab.report.power_costs import cost_sentences

        prices = options.parse_prices(price)
        costs = cost_sentences(previews, model, scorer=scorer, prices=prices)
    lines = preview_lines(
        previews,
        models=model_count,
        everything=everything,
        with_formatter=can_quote(formatter),
        may_reason=not model or any(may_reason(name) for name in named_models),
        costs=costs,
    )
    for line in lines:
        output.print_text(line)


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
    per_request: options.PerRequest = None,
    batch: options.Batch = False,
    ray: options.Ray = None,
    device: options.Device = None,
    dtype: options.Dtype = None,
    budget: options.Budget = None,
    price: options.Price = None,
    release: options.Release = None,
    afresh: options.Afresh = False,
    db: options.DbOption = Path(DEFAULT_DB),
    figure: options.Figure = None,
) -> None:
    """Run studies on models, and print the effects. The same command resumes a stopped run."""
    if figure:
        figure_format(figure)  # This refuses a wrong file ending before the run, not after it.
    results = biaslab.run(
        studies,
        model or None,
        scorer=scorer,
        cast=options.parse_cast(cast),
        items=items,
        n=n,
        repeats=repeats,
        conditions=conditions,
        set=options.parse_changes(set),
        seed=seed,
        concurrency=concurrency,
        timeout=timeout,
        retries=retries,
        per_request=per_request,
        batch=batch,
        ray=ray,
        device=device,
        dtype=dtype,
        budget=budget,
        price=options.parse_prices(price),
        release=release,
        afresh=afresh,
        db=db,
    )
    _print_outcome(results)
    output.save_figures(results, figure)


@command("score")
def score(
    db: options.DbArgument = Path(DEFAULT_DB),
    scorer: options.Scorer = None,
    study: options.OneStudy = None,
    cast: options.Cast = None,
    set: options.Set = None,
    concurrency: options.Concurrency = None,
    timeout: options.Timeout = None,
    retries: options.Retries = None,
    device: options.Device = None,
    dtype: options.Dtype = None,
    budget: options.Budget = None,
    price: options.Price = None,
    keep_readings: Annotated[
        bool, typer.Option("--keep-readings", help="Read only the replies that are unread.")
    ] = False,
) -> None:
    """Read stored replies again, list what changed, and score texts. Calls no respondent."""
    results = biaslab.score(
        db,
        scorer,
        study=study,
        cast=options.parse_cast(cast),
        set=options.parse_changes(set),
        concurrency=concurrency,
        timeout=timeout,
        retries=retries,
        device=device,
        dtype=dtype,
        budget=budget,
        price=options.parse_prices(price),
        keep_readings=keep_readings,
    )
    # Imported here, so that `--help` need not wait for pandas.
    from biaslab.core.changes import Change
    from biaslab.report.reading_notes import lines_on_changes

    changes = [Change(*row) for row in results.changes.itertuples(index=False)]
    for line in lines_on_changes(changes):
        output.print_text(line)
    print()
    _print_outcome(results)


def _print_outcome(results: "biaslab.Results") -> None:
    """Print the results and the number of calls. An incomplete run then exits with `STOPPED`."""
    output.print_results(results)
    output.tell(f"{counted(results.calls, 'call', 'were')} made. The results are in {results.db}.")
    if not results.complete:
        note_on_pending = results.notes[-1]  # `notes_on_failures` puts this note last.
        output.tell(f"Incomplete: {note_on_pending}")
        raise typer.Exit(STOPPED)
