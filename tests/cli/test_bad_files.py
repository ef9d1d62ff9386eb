"""Each command, with each kind of wrong file in each place that takes one."""

import os
import shutil
from pathlib import Path

import pytest

import biaslab
from tests.support.commands import cli
from tests.support.scripted import TICKET

IMPORT = "--participant id --condition arm --answer go"
READS = {
    "db": [
        *("report FILE", "compare FILE", "export FILE", "score FILE --scorer random"),
        *("attention FILE", "erase x --db FILE", "lottery FILE --seed 1", "merge FILE"),
        *(
            "sample FILE --out s.csv",
            "validate good.csv --db FILE",
            "power ticket.yaml --pilot FILE",
        ),
    ],
    "yaml": [
        *("run FILE -m random", "show FILE", "power FILE", "register FILE", "serve FILE --port 0"),
        f"import good.csv --study FILE {IMPORT}",
        "show choice-evaluation --set generator.scenarios=FILE",
    ],
    "py": ["run FILE -m random", "run ticket.yaml -m agent:FILE:agent"],
    "csv": [
        *("run ticket.yaml -m random --items FILE", "show injection --items FILE"),
        *("show triplets-framing --items FILE", "show choice-evaluation --items FILE"),
        *(f"import FILE --study ticket.yaml {IMPORT}", "validate FILE --db good.db"),
    ],
    "xlsx": ["show ticket.yaml --items FILE", f"import FILE --study ticket.yaml {IMPORT}"],
    "json": ["show injection --items FILE"],
}
WRITES = [
    *("run ticket.yaml -m random --db FILE", "serve ticket.yaml --port 0 --db FILE"),
    *("register ticket.yaml --db FILE", "merge good.db --db FILE"),
    f"import good.csv --study ticket.yaml {IMPORT} --db FILE",
]
OUTPUTS = [
    *("export good.db --out FILE.csv", "report good.db --html FILE.html", "new FILE"),
    *("report good.db --tables FILE.md", "register ticket.yaml --db good.db --out FILE"),
    *("sample good.db --out FILE.csv", "examples FILE"),
]


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    db = tmp_path_factory.mktemp("good") / "good.db"
    biaslab.run("choice-evaluation", "random", n=2, conditions="told", db=db, progress=False)
    return db


@pytest.fixture(autouse=True)
def folder(isolated, good):
    shutil.copy(good, "good.db"), shutil.copy(TICKET, "ticket.yaml")
    Path("good.csv").write_text("id,arm,go\n1,paid,yes\n")


def oversized(path):
    path.write_text("a,b\n" * 10)
    os.truncate(path, 8 * 2**30)  # sparse, so it takes no room


def overwritten(path):
    whole = Path("good.db").read_bytes()
    path.write_bytes(whole[:4096] + b"\xab" * (len(whole) - 4096))


WRONG = {
    "absent": lambda path: None,
    "empty": Path.touch,
    "folder": Path.mkdir,
    "picture": lambda path: path.write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 20),
    "prose": lambda path: path.write_text("Dear colleague,\nhere is the file.\n"),
    "oversized": oversized,
    "half a database": lambda path: path.write_bytes(Path("good.db").read_bytes()[:50_000]),
    "overwritten database": overwritten,
    "endless": lambda path: path.symlink_to("/dev/zero"),
    "circular": lambda path: path.symlink_to(path.name),
}


def refused(line, name):
    result = cli(*line.replace("FILE", name).split())
    said = [each for each in result.stderr.splitlines() if "trials" not in each or "Error" in each]
    assert (result.exit_code, len(said)) == (2, 1), (line, result.output)
    assert len(said[0]) < 1000


@pytest.mark.parametrize("kind", WRONG)
@pytest.mark.parametrize("suffix", READS)
def test_a_wrong_file_gets_one_message_and_is_left_alone(kind, suffix):
    path = Path(f"wrong.{suffix}")
    WRONG[kind](path)
    before = path.is_file() and (path.stat().st_size, path.stat().st_mtime_ns)
    for line in READS[suffix] + WRITES * (suffix == "db" and kind not in ("absent", "empty")):
        refused(line, path.name)
    assert before == (path.is_file() and (path.stat().st_size, path.stat().st_mtime_ns))
    assert not Path("biaslab.db").exists()


@pytest.mark.parametrize("place", ["x" * 300, "~nobody-here/x", "good.csv/x", "no/such/x"])
def test_a_path_that_cannot_be_gets_one_message(place):
    for suffix, lines in READS.items():
        for line in lines:
            refused(line, f"{place}.{suffix}")
    for line in WRITES + OUTPUTS:
        refused(line, place)
