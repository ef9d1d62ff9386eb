"""`biaslab.merge`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from biaslab.loading.files import user_path
from biaslab.runtime.number_formats import warn_of_mixed_formats
from biaslab.store.merging_files import merge_files
from biaslab.store.paths import DEFAULT_DB
from biaslab.store.store import Store


def merge(files: str | Path | Sequence[str | Path], *, db: str | Path = DEFAULT_DB) -> Counter[str]:
    """Add results files to `db`, all of them or none. They are left as they are.

    Returns the number of trials that were `added`, `there already`, or `conflicting`: finished in
    both files with other answers. Of those, `db` keeps its own. Anyone who was erased from one of
    the files is left out of `db`, and counted under `erased` if another file still had them.
    """
    db_path = user_path(db)
    if isinstance(files, str | Path):
        files = [files]
    sources = [user_path(file) for file in files]
    counts = merge_files(db_path, sources)
    with Store.open(db_path) as store:
        warn_of_mixed_formats(store)
    return counts
