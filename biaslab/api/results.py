"""`biaslab.report`, and what it and `biaslab.run` return."""

import io
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import pandas as pd
from rich.console import Console, RenderableType
from rich.text import Text

from biaslab.analysis import participation, tables, terminal
from biaslab.analysis.derived import derived
from biaslab.analysis.participation import Standing
from biaslab.analysis.rates import between_models
from biaslab.api.files import DEFAULT_DB, figure_format, replacing
from biaslab.errors import InputError
from biaslab.human_study import roster
from biaslab.scenarios.study import Study
from biaslab.store import reads
from biaslab.store.store import Store

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from biaslab.graphs.plan import Plan

_CAUSES_SHOWN = 3


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """Observations and what follows from them. docs/results.md describes each frame."""

    db: Path
    observations: pd.DataFrame
    notes: list[str]
    """Warnings about the models, and about work left undone."""
    complete: bool
    """False if some trials are pending. Running again finishes them."""
    calls: int = 0
    """The replies that this run got from models, as against from the file."""
    _studies: tables.Studies = field(default_factory=dict)
    _scope: reads.Scope = reads.EVERYTHING
    _people: dict[str, list[Standing]] = field(default_factory=dict)

    @classmethod
    def of_run(
        cls, store: Store, db: Path, plans: Sequence["Plan"], calls: int, failures: Counter[str]
    ) -> Self:
        plans = [plan.as_scored(store) for plan in plans]
        trials = {
            (trial.key, scoring)
            for plan in plans
            for trial in plan.trials()
            for scoring in (None, plan.scoring.key if plan.scoring else None)
        }
        names = {player.name for plan in plans for player in plan.players.values()}
        notes = [f"{who}: {text}" for who, text in reads.warnings(store) if who in names]
        notes += _skipped(plan.study for plan in plans)
        notes += failure_notes(failures)
        scope = reads.Scope(trials)
        observed = _observations(store, scope, {})
        return cls(db, observed, notes, not failures, calls, reads.studies(store), scope)

    @cached_property
    def derived(self) -> pd.DataFrame:
        """Measures that compare trials, such as whether an answer flipped."""
        return _frame(derived(self.observations, self._studies), reads.OBSERVATION_COLUMNS)

    @cached_property
    def _measured(self) -> pd.DataFrame:
        if self.derived.empty:
            return _valid(self.observations)
        return _valid(pd.concat([self.observations, self.derived], ignore_index=True))

    @cached_property
    def participants(self) -> pd.DataFrame:
        """Everyone who was recruited, with any reason for which they are excluded."""
        columns, rows = roster.participants(self._people)
        return pd.DataFrame(list(rows), columns=list(columns))

    @cached_property
    def flow(self) -> pd.DataFrame:
        """The number of participants at each stage from recruited to valid, in each arm."""
        rows = [
            (study, stage, arm, n)
            for study, people in self._people.items()
            for stage, arms in participation.counts(people).items()
            for arm, n in arms.items()
        ]
        return pd.DataFrame(rows, columns=["study", "stage", "arm", "n"])

    @cached_property
    def effects(self) -> pd.DataFrame:
        return tables.effects(self._measured, self._studies)

    @cached_property
    def summaries(self) -> pd.DataFrame:
        return tables.summaries(self._measured, self._studies)

    @cached_property
    def statuses(self) -> pd.DataFrame:
        return tables.statuses(_valid(self.observations), self._studies)

    @cached_property
    def rate_tests(self) -> pd.DataFrame:
        """For the triplet studies: the tests between each two models."""
        return between_models(self.derived, self._studies)

    @cached_property
    def turns(self) -> pd.DataFrame:
        """The transcripts, every attempt included."""
        with Store.open(self.db) as store:
            return _frame(list(reads.turns(store, self._scope)), reads.TURN_COLUMNS)

    def figures(self) -> dict[str, "Figure"]:
        """The figures that the studies declare, by kind."""
        from biaslab.analysis.figures import figures

        frames = {"effects": self.effects, "summaries": self.summaries}
        frames["observations"] = _valid(self.observations)
        return dict(figures(frames, self._studies))

    def save_figures(self, path: str | Path) -> list[Path]:
        """As .png, .svg or .pdf. If there are several, each one's kind is added to the name."""
        path, drawn = Path(path), self.figures()
        format = figure_format(path)
        if not drawn:
            raise InputError("There is nothing to draw: no study with `figures` has results.")
        paths = [
            path.with_stem(f"{path.stem}-{kind}") if len(drawn) > 1 else path for kind in drawn
        ]
        for target, figure in zip(paths, drawn.values(), strict=True):
            with replacing(target, self.db) as file:
                figure.savefig(file, format=format, bbox_inches="tight")
        return paths

    def to_json(self) -> str:
        frames = {"effects": self.effects, "summaries": self.summaries, "statuses": self.statuses}
        frames |= {"rate_tests": self.rate_tests, "flow": self.flow}
        report: dict[str, Any] = {
            name: [{k: _plain(k, v) for k, v in row.items()} for row in frame.to_dict("records")]
            for name, frame in frames.items()
        }
        return json.dumps(report | {"notes": self.notes}, indent=2, allow_nan=False)

    def __rich_console__(self, *_: object) -> Iterator[RenderableType]:
        yield from terminal.report(self.effects, self.summaries, self.statuses)
        yield from terminal.between_models(self.rate_tests)
        for study, people in self._people.items():
            if people:
                yield from terminal.flow(study, participation.counts(people))
        if self.observations.empty:
            yield Text("No trial has finished yet.")
        for note in self.notes:
            yield Text(f"Warning: {note}", "yellow")

    def __repr__(self) -> str:
        text = io.StringIO()
        Console(file=text, width=120, force_jupyter=False, color_system=None).print(self)
        return "\n".join(line.rstrip() for line in text.getvalue().splitlines()).strip()


def report(db: str | Path = DEFAULT_DB) -> Results:
    """The results of everything in a file. It calls no model, and works beside a running study."""
    path = Path(db).expanduser()
    with Store.open(path) as store, store.snapshot():
        undone = reads.left_undone(store)
        notes = [f"{who}: {text}" for who, text in reads.warnings(store)] + undone
        people, studies = roster.everyone(store), reads.studies(store)
        observed = _observations(store, reads.EVERYTHING, roster.exclusions(people))
        return Results(path, observed, notes, not undone, 0, studies, reads.EVERYTHING, people)


def failure_notes(failures: Counter[str]) -> list[str]:
    notes = [f"{n} trials failed: {cause}." for cause, n in failures.most_common(_CAUSES_SHOWN)]
    pending = f"{failures.total()} trials are pending. Run the same command again."
    return notes + [pending] * bool(failures)


def _valid(observations: pd.DataFrame) -> pd.DataFrame:
    left_out = observations["excluded"] != ""
    return observations[~left_out] if left_out.any() else observations


def _skipped(studies: Iterable[Study]) -> list[str]:
    skips = ((study.name, *skip) for study in studies for skip in study.skipped.items())
    return [
        f"{name}: {n} rows of the items file were skipped: {why}."
        for name, why, n in dict.fromkeys(skips)
    ]


def _observations(store: Store, scope: reads.Scope, excluded: dict[str, str]) -> pd.DataFrame:
    columns, rows = reads.flat_observations(store, scope, excluded)
    return _frame(list(rows), columns)


def _frame(rows: list[reads.Row], columns: Sequence[str]) -> pd.DataFrame:
    # `value` mixes numbers, keys and lists, and its type must not depend on which are present.
    values = pd.Series([row["value"] for row in rows], dtype=object)
    return pd.DataFrame(rows, columns=list(columns)).assign(value=values)


def _plain(column: object, value: Any) -> Any:
    if isinstance(value, float) and pd.isna(value):
        return None
    return json.loads(value) if value and column in reads.JSON_TEXT else value
