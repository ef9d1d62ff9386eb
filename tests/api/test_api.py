import asyncio

import pandas as pd

import biaslab
from tests.support.scripted import TICKET, scripted, study


def test_run_works_inside_a_running_event_loop(run, server):
    async def notebook_cells():
        return [run(TICKET, server.model, repeats=repeats) for repeats in (1, 2)]

    first, second = asyncio.run(notebook_cells())
    assert isinstance(first.effects, pd.DataFrame)
    assert (len(first.observations), len(second.observations)) == (4, 8)


def test_several_studies_run_on_several_models(run):
    results = run([TICKET, study()], ["random", scripted(lambda chat: "no")])
    counts = results.observations.groupby(["study", "kind"]).size()
    assert counts.to_dict() == {
        (name, kind): n for name, n in (("ticket", 4), ("small", 1)) for kind in ("random", "model")
    }


def test_names_are_never_read_as_terminal_markup(run):
    assert "[/red]x" in repr(run(study(conditions={"[/red]x": "Well?"}), "random"))


def test_every_public_name_resolves():
    assert [getattr(biaslab, name).__name__ for name in biaslab.__all__] == biaslab.__all__
