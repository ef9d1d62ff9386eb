"""Letting only its owner read a file."""

import os
import subprocess
import sys
from pathlib import Path

OWNER_ONLY = 0o600


def restrict_to_owner(path: Path) -> bool:
    """False if that could not be done, as on a drive that keeps no permissions."""
    if sys.platform == "win32":
        return restrict_on_windows(path)
    path.chmod(OWNER_ONLY)
    # Some file systems accept the change and ignore it.
    return path.stat().st_mode & 0o077 == 0


def restrict_on_windows(path: Path) -> bool:
    """There, `chmod` sets only the read-only flag. Who may read is in the file's access list."""
    try:
        # It prints "DOMAIN\name","S-1-5-21-...". The id is the same in every language.
        account = _run_windows_program("whoami.exe", "/user", "/fo", "csv", "/nh")
        security_id = account.strip().rpartition(",")[2].strip('"')
        # Drop what the file inherits from its folder, and give this account full access.
        _run_windows_program(
            "icacls.exe", str(path.resolve()), "/inheritance:r", "/grant:r", f"*{security_id}:F"
        )
    except (OSError, subprocess.CalledProcessError):
        return False
    return True


def _run_windows_program(name: str, *arguments: str) -> str:
    # The full path, since Git's shell has another whoami, and Windows also looks in the folder.
    program = Path(os.environ.get("SYSTEMROOT", r"C:\Windows"), "System32", name)
    finished = subprocess.run([program, *arguments], capture_output=True, check=True)
    return finished.stdout.decode("ascii", errors="replace")
