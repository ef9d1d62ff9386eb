"""Writes what a release makes of its built-in studies, for later releases to be held to.

Run it in a checkout of that release. Every answer in the file is by chance.
"""

import gzip
import hashlib
import json
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import biaslab

FILES = Path(__file__).with_name("files")
SEED = 7
SIZES = {
    "anchoring": {"n": 6, "repeats": 2},
    "bandwagon": {"n": 6, "repeats": 2},
    "choice-chain": {"n": 2},
    "choice-evaluation": {"n": 2},
    "choice-memory": {"n": 2, "set": {"generator.features": 2}},
    "choice-panel": {"n": 2},
    "conjunction": {"n": 6, "repeats": 2},
    "decoy": {"n": 6, "repeats": 2},
    "default": {"n": 6, "repeats": 2},
    "endowment": {"n": 6, "repeats": 2},
    "framing": {"n": 6, "repeats": 2, "set": {"mitigations": "warning,self-reflection"}},
    "injection": {"n": 6},
    "many-labs": {"repeats": 3},
    "premise-order": {"n": 6, "repeats": 2},
    "reasoning": {"n": 24, "repeats": 2},
    "sunk-cost": {"n": 6, "repeats": 2},
    "triplets-anchoring": {"n": 8},
    "triplets-framing": {"n": 8},
}


def first_design(name):
    """The release itself knows its design by the plain name."""
    return f"{name}@1" if hasattr(biaslab, "check") else name


def run(name, source=None):
    return biaslab.run(
        source or first_design(name), "random", seed=SEED, progress=False, **SIZES[name]
    )


def exported(table):
    biaslab.export(out="rows.jsonl", table=table)
    return [json.loads(line) for line in Path("rows.jsonl").read_text("utf-8").splitlines()]


def items_hash(source):
    """Of all the items of the study at its full size."""
    items = [[item.id, item.fields] for item in biaslab.load(source).items]
    return hashlib.sha256(json.dumps(items, sort_keys=True).encode()).hexdigest()


def main():
    for name in SIZES:
        run(name)
    expected = {
        "observations": exported("observations"),
        "derived": exported("derived"),
        "effects": json.loads(biaslab.report().to_json())["effects"],
        "items": {name: items_hash(name) for name in SIZES},
    }
    with closing(sqlite3.connect("biaslab.db")) as db:
        db.execute("vacuum into 'whole.db'")
    with (FILES / "built-in-1.db.gz").open("xb") as file:
        file.write(gzip.compress(Path("whole.db").read_bytes()))
    with (FILES / "built-in-1.json.gz").open("xb") as file:
        file.write(gzip.compress(json.dumps(expected).encode()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
