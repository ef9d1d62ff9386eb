"""Writes a results file in which release 0.1.0 (e7c87b1) misread a script's replies.

Run it with that release first on the path: `python make_misread.py`.
"""

import gzip
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import biaslab
from tests.support.scripted import scripted

FILE = Path(__file__).resolve().with_name("files") / "misread-1.db.gz"
REPLIES = {
    "bare": "40",
    "thoughts": "<reasoning>I would guess 30. That is low.</reasoning>\n45",
    "json": '{"value": 25, "confidence": {"score": 4}}',
    "two-amounts": "As the lender, I would choose to initially lend $70. This would grow to $210.",
    "one-amount": "I would lend $60.",
    "no-answer": "1. I have no view on this, being a program.",
}


def lend(chat):
    if "low" in chat[-1]:
        return "10"
    return next(reply for loan, reply in REPLIES.items() if f"Loan {loan}." in chat[-1])


def run():
    definition = {
        "name": "lending",
        "items": [{"id": loan} for loan in REPLIES],
        "conditions": {
            side: f"Loan {{{{ id }}}}. You have $200. A wheel stopped {side}. How much do you lend?"
            for side in ("high", "low")
        },
        "answer": "number",
        "contrasts": [{"name": "anchor", "minus": ["high", "low"]}],
    }
    return biaslab.run(biaslab.Study.model_validate(definition), scripted(lend), progress=False)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        run()
        with closing(sqlite3.connect("biaslab.db")) as db:
            db.execute("vacuum into 'whole.db'")
        with FILE.open("xb") as file:
            file.write(gzip.compress(Path("whole.db").read_bytes()))
