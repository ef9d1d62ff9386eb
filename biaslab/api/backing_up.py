"""`biaslab.backup`."""

from datetime import UTC, datetime
from pathlib import Path

from biaslab.errors import InputError
from biaslab.loading.files import user_path
from biaslab.store.backups import Backup, back_up
from biaslab.store.paths import DEFAULT_DB


def backup(db: str | Path = DEFAULT_DB, *, out: str | Path | None = None) -> Backup:
    """Copy a results file and its private file as of one moment, even while they are in use.

    `out` is the copy's name, or a folder for a copy that is named after the time. By default that
    folder is the file's own. Nothing is overwritten. Returns the paths `results` and `private`.
    """
    db_path = user_path(db)
    out_path = db_path.parent if out is None else user_path(out)
    is_meant_as_folder = not out_path.suffix and not out_path.exists()
    if is_meant_as_folder:
        raise InputError(
            f"There is no folder {out_path}. Create it, or name a file such as copy.db."
        )
    if out_path.is_dir():
        now = datetime.now(UTC)
        out_path /= f"{db_path.stem}-backup-{now:%Y-%m-%d-%H%M%S}{db_path.suffix}"
    return back_up(db_path, out_path)
