"""Work grows no faster than the data. It is counted in steps and calls, and never timed."""

import shutil
import sqlite3
import sys
from collections import Counter

import pytest

import biaslab
from biaslab.agents.reading import read
from biaslab.report.transcripts.lines import reply_line
from biaslab.store import merging_trials, merging_turns
from tests.support.scripted import choice_script, scripted, study

SIZES = (2, 6, 10)
"""Evenly spaced, so that work which is in proportion to the data has two equal rises."""
TWO_ARMS = {
    "conditions": {"first": "First {{ id }}?", "second": "Second {{ id }}?"},
    "contrasts": [{"name": "order", "outcome": "yes", "minus": ["first", "second"]}],
}


def says_yes(name="scripted"):
    return scripted(lambda chat: "yes", name=name)


def sqlite_steps(work):
    """The instructions that SQLite's virtual machine runs, on all connections."""
    steps = Counter()
    connect = sqlite3.connect

    def count():
        steps["all"] += 1

    def counting(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_progress_handler(count, 1)
        return connection

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sqlite3, "connect", counting)
        work()
    return steps["all"]


def calls_in(work):
    """How often each function is called in this thread. Those written in C count as one."""
    calls = Counter()

    def count(frame, event, _argument):
        if event == "call":
            calls[frame.f_code] += 1
        elif event == "c_call":
            calls["built in"] += 1

    sys.setprofile(count)
    try:
        work()
    finally:
        sys.setprofile(None)
    return calls


def is_in_proportion(counts):
    small, middle, large = counts
    return 0 < large - middle <= 1.02 * (middle - small)


def steps_by_command(run, db, *, items=2, repeats=2, models=1):
    respondents = [says_yes(f"scripted-{number}") for number in range(models)]

    def run_study():
        run(study(items, **TWO_ARMS), respondents, repeats=repeats, db=db)

    commands = {
        "run": run_study,
        "resume": run_study,
        "score": lambda: biaslab.score(db, progress=False),
        "report": lambda: biaslab.report(db).save_html("report.html", transcripts_mb=0),
        "export": lambda: biaslab.export(db, out="observations.csv"),
        "merge": lambda: biaslab.merge(db, db=f"merged-{db}"),
    }
    return {name: sqlite_steps(command) for name, command in commands.items()}


@pytest.mark.parametrize("grown", ["items", "repeats", "models"])
def test_no_command_asks_more_of_sqlite_than_the_data_call_for(run, grown):
    by_size = [steps_by_command(run, f"{size}.db", **{grown: size}) for size in SIZES]
    for command in by_size[0]:
        counts = [steps[command] for steps in by_size]
        assert is_in_proportion(counts), (command, counts)


def test_derived_measures_take_work_in_proportion_to_the_repeats(run):
    counts = []
    for size in SIZES:
        results = run("judge-position", "random", n=1, repeats=5 * size, db=f"{size}.db")
        results.derived  # noqa: B018  (so that what is loaded only once is not counted)
        fresh = biaslab.report(f"{size}.db")
        counts.append(calls_in(lambda fresh=fresh: fresh.derived).total())
    assert is_in_proportion(counts), counts


def test_a_page_words_equal_replies_once(run, tmp_path):
    results = run(study(2, **TWO_ARMS), says_yes(), repeats=20)
    calls = calls_in(lambda: results.save_html("report.html"))
    assert calls[reply_line.__code__] == 4
    assert (tmp_path / "report.html").read_text().count("×20 read as yes") == 4


def test_scoring_reads_equal_replies_once(run, monkeypatch):
    run(study(2, **TWO_ARMS), says_yes(), repeats=20)
    replies = []

    def noting(reply, *arguments, **options):
        replies.append(reply)
        return read(reply, *arguments, **options)

    monkeypatch.setattr("biaslab.runtime.readers.read", noting)
    biaslab.score(progress=False)
    assert replies == ["yes"] * 4


def test_a_merge_copies_the_same_rows_whatever_the_size_of_its_batches(run, monkeypatch):
    model = scripted(choice_script(noise=1))
    options = {"conditions": ["hidden", "told"], "scorer": "random"}
    run("choice-evaluation", model, n=2, db="begun.db", **options)
    shutil.copy("begun.db", "whole.db")
    run("choice-evaluation", model, n=5, db="whole.db", **options)
    monkeypatch.setattr(merging_trials, "_BATCH_TRIALS", 3)
    monkeypatch.setattr(merging_turns, "_BATCH_TURNS", 7)
    biaslab.merge("whole.db", db="begun.db")
    merged, whole = biaslab.report("begun.db"), biaslab.report("whole.db")
    assert merged.observations.equals(whole.observations)
    assert sorted(merged.turns["turn"]) == sorted(whole.turns["turn"])
