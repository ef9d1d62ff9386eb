"""Merging several results files into one, all of them or none."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from biaslab.errors import InputError
from biaslab.store import merging
from biaslab.store.connection import sole_runner
from biaslab.store.store import Store


def merge_files(db: Path, sources: Sequence[Path]) -> Counter[str]:
    """Add the sources to `db` in one transaction, and count their trials by what became of them."""
    for source in sources:
        _check_source(source, db)
    counts: Counter[str] = Counter()
    with sole_runner(db), Store.open(db, create=True) as store, store.writing():
        for source in sources:
            with Store.reading(source) as source_store:
                counts += merging.merge(store, source_store)
    return counts


def _check_source(source: Path, db: Path) -> None:
    """Opening the source shows whether it is a results file, before `db` is created."""
    with Store.reading(source):
        if db.exists() and source.samefile(db):
            raise InputError(f"{source} is the file that is merged into. Name another with --db.")
