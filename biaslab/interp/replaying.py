"""Putting cases through the weights that answered them, and storing the analyses as they come."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from biaslab.interp.cases import Case
from biaslab.interp.selection import Job
from biaslab.runtime.progress import ProgressBar
from biaslab.store import attention as stored
from biaslab.store.store import Store

_CASES_AT_ONCE = 8
"""So many cases are analysed together and then stored, so a stop loses no more than these."""


@dataclass(frozen=True)
class ModelSettings:
    """How to load and run the model. `biaslab.attention` describes the fields."""

    weights: str | None
    device: str | None
    batch_tokens: int


class _Origin(NamedTuple):
    """The weights that gave a stored reply, and the number format in which to run them."""

    source: str
    revision: str
    dtype: str


def replay(store: Store, jobs: Iterable[Job], settings: ModelSettings, bar: ProgressBar) -> int:
    """Analyse the cases that the file has no analysis of, and return their number."""
    analysed = 0
    for player, cases in jobs:
        done = []
        due = []
        for case in cases:
            if stored.has_analysis(store, case.key):
                done.append(case)
            else:
                due.append(case)
        stored.unlink_other_formats(store, player.cast, player.role, {case.dtype for case in cases})
        # These turns may have no link yet, or a link to an analysis with other options.
        stored.add(store, analyses={}, links=[(case.turn, case.key) for case in done])
        label = f"attention · {player.model}"
        # The bar also counts calls to respondents, and a replay makes none.
        bar.begin(label, total=len(cases), done=len(done), calls=lambda: 0)
        for count in _analyse_and_store(store, due, settings):
            bar.advance(count)
            analysed += count
    return analysed


def _analyse_and_store(store: Store, cases: list[Case], settings: ModelSettings) -> Iterator[int]:
    """Work through the cases in chunks, and yield each chunk's size once it is stored."""
    # These bring in torch, which is slow to import, so they wait until the input is checked.
    from biaslab.interp.examining import examine
    from biaslab.models.local.weights import load_again

    for origin, same_origin in groupby(sorted(cases, key=_origin), key=_origin):
        source = settings.weights or origin.source
        loaded = load_again(source, origin.revision, settings.device, origin.dtype)
        for chunk in _chunks(list(same_origin)):
            # Trials can share a turn, whose analysis is then worked out only once.
            new = {case.key: case for case in chunk if not stored.has_analysis(store, case.key)}
            analyses = examine(
                loaded.model, loaded.tokenizer, list(new.values()), settings.batch_tokens
            )
            stored.add(
                store,
                analyses=dict(zip(new, analyses, strict=True)),
                links=[(case.turn, case.key) for case in chunk],
                dtype=origin.dtype,
            )
            yield len(chunk)


def _origin(case: Case) -> _Origin:
    return _Origin(case.turn["sent"]["source"], case.turn["details"]["revision"], case.dtype)


def _chunks(cases: list[Case]) -> Iterator[list[Case]]:
    for start in range(0, len(cases), _CASES_AT_ONCE):
        yield cases[start : start + _CASES_AT_ONCE]
