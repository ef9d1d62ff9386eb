"""Writes a questionnaire whose scripted participants are half way, with their browsers' cookies.

Run it with a released biaslab first on the path: `python make_half_way.py NUMBER`.
"""

import json
import os
import sqlite3
import sys
import tarfile
import tempfile
import time
from contextlib import closing
from pathlib import Path

import biaslab
from tests.support.participant import Participant

FOLDER = Path(__file__).resolve().with_name("files")
SETTINGS = {
    "n": 4,
    "questionnaire.items": 2,
    "questionnaire.recruitment": {"prolific": {"finished": "DONE"}, "open": {}},
}
LINKS_AND_PAGES = [("/", 0), ("/?source=forum", 2), ("/?PROLIFIC_PID=abc&STUDY_ID=s", 3)]


def main(number):
    app = biaslab.create_app("choice-evaluation", db="live.db", set=SETTINGS)
    browsers = []
    for link, pages in LINKS_AND_PAGES:
        person = Participant(app, link).open()
        for _ in range(pages):
            person.answer()
        questions = [asked.text.strip() for asked in person.page.select(".asked")]
        cookies = dict(person.http.cookies)
        browsers.append(
            {"link": link, "cookies": cookies, "form": person.filled(), "asked": questions}
        )
    state = {"time": time.time(), "links": app.config["BIASLAB_LINKS"], "browsers": browsers}
    Path("browsers.json").write_text(json.dumps(state))
    for suffix in ("", ".private"):
        with closing(sqlite3.connect(f"live.db{suffix}")) as db:
            db.execute("vacuum into ?", [f"biaslab.db{suffix}"])
    with tarfile.open(FOLDER / f"half-way-{number}.tar.gz", "x:gz") as archive:
        for name in ("browsers.json", "biaslab.db", "biaslab.db.private"):
            archive.add(name)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main(sys.argv[1])
