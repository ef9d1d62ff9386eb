"""Merging several results files into one, all of them or none."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from biaslab.errors import InputError, StoppedError
from biaslab.store import erasure, merging
from biaslab.store.connection import sole_runner
from biaslab.store.erasure import PersonMatch
from biaslab.store.merging_erasures import erased_elsewhere, without
from biaslab.store.private import PrivateFile
from biaslab.store.store import Store

_CACHE_KIB = 32_000
"""Keys are hashes, so new rows fall all over the indexes. With SQLite's usual 2 MB, a large merge
would write each of their pages again and again."""


def merge_files(db: Path, sources: Sequence[Path]) -> Counter[str]:
    """Add the sources to `db` in one transaction, and count their trials by what became of them.

    Under "erased" it counts the people who were in one file, and erased from another.
    """
    for source in sources:
        _check_source(source, db)
    counts: Counter[str] = Counter()
    erased: set[PersonMatch] = set()
    with sole_runner(db), Store.open(db, create=True) as store:
        store.execute(f"pragma cache_size = -{_CACHE_KIB}")
        with store.writing():
            for source in sources:
                with Store.reading(source) as source_store, source_store.snapshot():
                    counts += _merge_file(store, source_store, erased)
        if erased:
            counts["erased"] = len(erased)
            _remove_traces(store, db, erased)
    return counts


def _check_source(source: Path, db: Path) -> None:
    """Opening the source shows whether it is a results file, before `db` is created."""
    with Store.reading(source):
        if db.exists() and source.samefile(db):
            raise InputError(f"{source} is the file that is merged into. Name another with --db.")


def _merge_file(store: Store, source: Store, erased: set[PersonMatch]) -> Counter[str]:
    """Each file first gets the other's erasures. The people concerned are added to `erased`."""
    only_here = erased_elsewhere(store, source)
    only_there = erased_elsewhere(source, store)
    erased.update(only_here, only_there)
    for person in only_here:
        erasure.erase(store, person)
    with without(source, only_there) as remainder:
        return merging.merge(store, remainder)


def _remove_traces(store: Store, db: Path, erased: set[PersonMatch]) -> None:
    for person in erased:
        if person.took_questionnaire:
            PrivateFile(db).erase(person.id)
    if not erasure.scrub(store):
        raise StoppedError(
            f"The files are merged, but traces of erased people are left in {db}: another program "
            "is reading it, or the disk is full. Put that right, and run `biaslab erase` with no "
            "name."
        )
