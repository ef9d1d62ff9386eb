"""The revision of weights that lie in a folder.

This imports no torch, so a run that has no calls left to make can check the revision quickly.
"""

import hashlib
from pathlib import Path

PREFIX = "folder-"
"""Tells a folder's revision from a commit on the hub."""
_SAMPLES_PER_FILE = 256
_SAMPLE_BYTES = 4096
_HASH_DIGITS = 16


def revision_of(source: str) -> str | None:
    """A hash that stands in for a commit, or None if the source is not a folder.

    Weight files are large, so it covers only each one's size and evenly spaced samples of it.
    """
    folder = Path(source)
    if not folder.is_dir():
        return None
    hashed = hashlib.sha256()
    for path in sorted([*folder.glob("*.safetensors"), *folder.glob("*.bin")]):
        size = path.stat().st_size
        hashed.update(str(size).encode())
        spacing = size // _SAMPLES_PER_FILE + 1
        with path.open("rb") as file:
            for start in range(0, size, spacing):
                file.seek(start)
                hashed.update(file.read(_SAMPLE_BYTES))
    return PREFIX + hashed.hexdigest()[:_HASH_DIGITS]
