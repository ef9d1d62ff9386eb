"""What differs on Windows and in old Pythons, as far as it can be tried on any system."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

import biaslab
from biaslab.store import permissions
from biaslab.store.connection import file_uri
from tests.support.scripted import TICKET, study

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it imitates Windows")


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\server\share\my lab\a.db", "file:////server/share/my%20lab/a.db"),
        (r"C:\lab\a#1.db", "file:///C:/lab/a%231.db"),
    ],
)
def test_a_windows_path_has_no_server_where_sqlite_refuses_one(path, uri):
    assert file_uri(PureWindowsPath(path)) == uri


@posix_only
def test_sqlite_opens_the_address_of_a_network_drive(tmp_path):
    # Here //tmp/x is /tmp/x, so the first folder can stand in for a server.
    on_a_share = PureWindowsPath(f"/{tmp_path}/a.db")
    with pytest.raises(sqlite3.OperationalError, match="invalid uri authority"):
        sqlite3.connect(on_a_share.as_uri(), uri=True)
    with closing(sqlite3.connect(file_uri(on_a_share), uri=True)) as db:
        db.execute("create table made (here)")
    assert (tmp_path / "a.db").stat().st_size > 0


def test_an_old_sqlite_is_named_before_a_file_is_made(run, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(biaslab.InputError, match=r"SQLite 3\.35 or later.* has 3\.34\.1"):
        run(study(), "random")
    assert not Path("biaslab.db").exists()


@posix_only
@pytest.mark.parametrize(("status", "is_restricted"), [(0, True), (5, False)])
def test_on_windows_the_access_list_is_cut_down_to_the_user(
    tmp_path, monkeypatch, status, is_restricted
):
    programs = {
        "whoami.exe": r"""printf '"lab\\doe, j","S-1-5-21-7-1001"\r\n'""",
        "icacls.exe": f'echo "$@" > arguments; exit {status}',
    }
    (tmp_path / "System32").mkdir()
    for name, script in programs.items():
        (tmp_path / "System32" / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "System32" / name).chmod(0o700)
    monkeypatch.setenv("SYSTEMROOT", str(tmp_path))
    assert permissions.restrict_on_windows(Path("a.private")) == is_restricted
    expected = f"{Path('a.private').resolve()} /inheritance:r /grant:r *S-1-5-21-7-1001:F\n"
    assert Path("arguments").read_text() == expected


@posix_only
def test_the_server_says_so_if_a_drive_ignores_permissions(monkeypatch, capsys):
    Path("biaslab.db.private").touch()
    Path("biaslab.db.private").chmod(0o644)
    monkeypatch.setattr(Path, "chmod", lambda *_: None)
    biaslab.create_app(TICKET)
    assert "may be able to read biaslab.db.private" in "".join(capsys.readouterr())
