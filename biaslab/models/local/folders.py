"""The revision of weights that lie in a folder. It needs no torch, so a finished run can ask."""

import hashlib
from pathlib import Path

PREFIX = "folder-"


def revision_of(source: str) -> str | None:
    """Stands in for a commit: each weight file's size and samples from all through it."""
    if not (folder := Path(source)).is_dir():
        return None
    hashed = hashlib.sha256()
    for path in sorted([*folder.glob("*.safetensors"), *folder.glob("*.bin")]):
        size = path.stat().st_size
        hashed.update(str(size).encode())
        with path.open("rb") as file:
            for start in range(0, size, size // 256 + 1):
                file.seek(start)
                hashed.update(file.read(4096))
    return PREFIX + hashed.hexdigest()[:16]
