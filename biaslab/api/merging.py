"""`biaslab.merge`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from biaslab.errors import InputError
from biaslab.loading.files import user_path
from biaslab.store import merging
from biaslab.store.connection import sole_runner
from biaslab.store.paths import DEFAULT_DB
from biaslab.store.store import Store


def merge(files: str | Path | Sequence[str | Path], *, db: str | Path = DEFAULT_DB) -> Counter[str]:
    """Add results files to `db`, all of them or none. They are left as they are.

    Returns the number of trials that were `added`, `there already`, or `conflicting`: finished in
    both files with other answers. Of those, `db` keeps its own.
    """
    path = user_path(db)
    sources = [user_path(f) for f in ([files] if isinstance(files, str | Path) else files)]
    for source in sources:
        with Store.open(source):
            if path.exists() and source.samefile(path):
                raise InputError(
                    f"{source} is the file that is merged into. Name another with --db."
                )
    counts: Counter[str] = Counter()
    with sole_runner(path), Store.open(path, create=True) as store, store.writing():
        for source in sources:
            with Store.open(source) as other:
                counts += merging.merge(store, other)
    return counts
