"""`biaslab.attention`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from biaslab.core.base import names_in
from biaslab.core.trials import Cast
from biaslab.errors import InputError, unknown
from biaslab.interp import sheets as report_of
from biaslab.interp.averages import Attention
from biaslab.loading.files import user_path
from biaslab.models import names
from biaslab.report.files import save_figures
from biaslab.report.printable import Printable
from biaslab.report.sheets import Sheet
from biaslab.runtime.progress import ProgressBar
from biaslab.store import attention as stored
from biaslab.store import reads
from biaslab.store.connection import sole_runner
from biaslab.store.definitions import all_casts, study_of
from biaslab.store.paths import DEFAULT_DB
from biaslab.store.store import Store

if TYPE_CHECKING:
    from biaslab.interp.cases import Case

_CASES_AT_ONCE = 8
_FRAMES = ("labels", "spans", "blocking", "curves", "heads")


@dataclass(frozen=True, eq=False, repr=False)
class AttentionResults(Printable, Attention):
    """Every analysis that the file holds."""

    db: Path
    notes: list[str]
    analysed: int
    """The turns that this call worked through, as against found in the file."""

    def to_json(self) -> str:
        return self._json({name: getattr(self, name) for name in _FRAMES})

    def save_figures(self, path: str | Path, kinds: Sequence[str] | None = None) -> list[Path]:
        """`prompt`, `heads`, `curves` and `blocking`, as .png, .svg or .pdf."""
        from biaslab.interp.figures import KINDS, attention_figures
        from biaslab.report import figures

        for kind in kinds or ():
            if kind not in (*figures.KINDS, *KINDS):
                raise unknown("kind of figure", kind, (*figures.KINDS, *KINDS))

        return save_figures(attention_figures(kinds, self), Path(path), self.db)

    def _sheets(self, *, whole: bool) -> list[Sheet]:
        return list(report_of.sheets(self))


def attention(
    db: str | Path = DEFAULT_DB,
    *,
    study: str | None = None,
    model: str | None = None,
    role: str | None = None,
    n: int | None = None,
    repeats: int = 1,
    conditions: str | Sequence[str] | None = None,
    spans: Mapping[str, str] | None = None,
    block: Sequence[str] = (),
    bands: int = 4,
    weights: str | None = None,
    device: str | None = None,
    dtype: str | None = None,
    batch_tokens: int = 4096,
    progress: bool = True,
) -> AttentionResults:
    """Replay an open-weight model's stored turns, to see what it attended to, and what that did.

    What `db` already holds is not worked out again, so the same call resumes.

    Args:
        model: Only this one of the file's models.
        role: By default the last that a trial asks.
        n: The first n items.
        repeats: The first so many of each.
        spans: Further passages by name, as templates over an item's fields.
        block: The spans to block. By default those that the baseline lacks.
        bands: Also block in each of so many bands of layers. With enough, each is one layer.
        weights: Where the model now is, if it has moved.
        device: Such as "cuda:1", or "auto" to spread it over several GPUs.
        batch_tokens: The most in one forward pass.
    """
    if min(1 if n is None else n, repeats, batch_tokens) < 1 or bands < 0:
        raise InputError("n, repeats and batch_tokens must be 1 or more, and bands 0 or more.")
    conditions = names_in(conditions)
    path, done = user_path(db), 0
    with Store.open(path) as store, sole_runner(path), ProgressBar(visible=progress) as bar:
        casts, notes = _local_casts(store, study, model, role)
        names.need_local_extra("attention", "torch", "transformers")
        work = [
            (cast, own, _cases(store, cast, own, n, repeats, conditions, spans or {}, block, bands))
            for cast, own in casts
        ]
        known = dict.fromkeys(
            name for *_, cases in work for case in cases for name in case.passages
        )
        for name in (name for name in (*(spans or ()), *block) if name not in known):
            raise InputError(f"No prompt has the span '{name}'. They have: {', '.join(known)}.")
        if not any(cases for *_, cases in work):
            raise InputError("No stored turn is in these conditions.")
        for cast, own, cases in work:
            due = [case for case in cases if not stored.has(store, case.key)]
            stored.add(store, (), ((c.turn, c.key) for c in cases if stored.has(store, c.key)))
            bar.begin(
                f"attention · {cast.roles[own]}", len(cases), len(cases) - len(due), lambda: 0
            )
            for count in _worked(store, due, weights, device, dtype, batch_tokens):
                bar.advance(count)
                done += count
        return AttentionResults(list(stored.results(store, reads.EVERYTHING)), path, notes, done)


def _local_casts(
    store: Store, study: str | None, model: str | None, role: str | None
) -> tuple[list[tuple[Cast, str]], list[str]]:
    studies = {id_: name for (name, _), id_ in reads.versions(store).items()}
    if study and study not in studies.values():
        raise unknown("study in this file", study, dict.fromkeys(studies.values()))
    casts = [c for c in all_casts(store) if study in (None, studies[c.version])]
    asked = [(cast, own) for cast in casts if (own := stored.roles(store, cast))]
    if role and not any(role in own for _, own in asked):
        raise unknown("role", role, dict.fromkeys(name for _, own in asked for name in own))
    found = [(cast, role or own[-1]) for cast, own in asked if role in (None, *own)]
    played = dict.fromkeys(cast.roles[own] for cast, own in found)
    if model and (model := names.public_name(model)) not in played:
        raise unknown("model in this file", model, played)
    found = [(cast, own) for cast, own in found if model in (None, cast.roles[own])]
    local = [(cast, own) for cast, own in found if next(stored.turns(store, cast, own, 1), None)]
    others = ", ".join(dict.fromkeys(c.roles[own] for c, own in found if (c, own) not in local))
    why = "Attention needs a model's weights, so it is for trials that were run with -m hf:NAME."
    if not local:
        raise InputError(
            f"{why} This file has {f'those of {others}' if others else 'no such trial'}."
        )
    return local, [f"Left out: {others}. {why}"] * bool(others)


def _cases(
    store: Store,
    cast: Cast,
    role: str,
    n: int | None,
    repeats: int,
    conditions: Sequence[str] | None,
    spans: Mapping[str, str],
    block: Sequence[str],
    bands: int,
) -> list["Case"]:
    from biaslab.interp.cases import baseline_of, cases

    study = study_of(store, cast.version)
    items, arms = (
        {i.id for i in study.items[:n]},
        {*(conditions or study.conditions), baseline_of(study)},
    )
    if not arms & set(conditions or study.conditions) & set(study.conditions):
        return []
    turns = (
        t
        for t in stored.turns(store, cast, role, repeats)
        if t["item"] in items and t["condition"] in arms
    )
    return list(cases(turns, study, study.spans | dict(spans), block, bands))


def _worked(
    store: Store,
    due: list["Case"],
    source: str | None,
    device: str | None,
    dtype: str | None,
    batch_tokens: int,
) -> Iterator[int]:
    """Stores a few cases at a time, and gives their number."""
    from biaslab.interp.examining import examine
    from biaslab.models.local.weights import load_again

    def origin(case: "Case") -> tuple[str, str]:
        return case.turn["sent"]["source"], case.turn["details"]["revision"]

    for (was, revision), group in groupby(sorted(due, key=origin), origin):
        loaded, cases = load_again(source or was, revision, device, dtype), list(group)
        for start in range(0, len(cases), _CASES_AT_ONCE):
            some = cases[start : start + _CASES_AT_ONCE]
            fresh = {case.key: case for case in some if not stored.has(store, case.key)}
            found = examine(loaded.model, loaded.tokenizer, list(fresh.values()), batch_tokens)
            stored.add(
                store, zip(fresh, found, strict=True), ((case.turn, case.key) for case in some)
            )
            yield len(some)
