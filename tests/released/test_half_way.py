"""A questionnaire that a release left half way goes on: its links, cookies and open pages work."""

import json
import tarfile
from pathlib import Path

import pytest
from itsdangerous import TimestampSigner

import biaslab
from tests.released.make_half_way import FOLDER, SETTINGS
from tests.support.participant import Participant


@pytest.mark.parametrize(
    "archive", sorted(FOLDER.glob("half-way-*.tar.gz")), ids=lambda path: path.name
)
def test_everyone_goes_on_from_the_page_that_they_have_open(archive, monkeypatch):
    with tarfile.open(archive) as files:
        files.extractall(filter="data")
    state = json.loads(Path("browsers.json").read_text())
    # A cookie lasts for 90 days.
    monkeypatch.setattr(TimestampSigner, "get_timestamp", lambda _: int(state["time"]))

    app = biaslab.create_app("choice-evaluation", set=SETTINGS)
    assert app.config["BIASLAB_LINKS"] == state["links"]
    codes = []
    for browser in state["browsers"]:
        person = Participant(app, browser["link"])
        for name, value in browser["cookies"].items():
            person.http.cookies.set(name, value, domain="localhost.local")
        assert [each.text.strip() for each in person.open().page.select(".asked")] == browser[
            "asked"
        ]
        address, values = browser["form"]
        person.send((address, values))
        assert person.status == 200, person.text
        assert values["page"] not in person.response.text
        codes.append(person.finish().code)

    assert codes[2] == "DONE"
    results = biaslab.report()
    assert list(results.participants["outcome"]) == ["finished"] * 3
    trials = results.observations.groupby("participant")["item"].nunique()
    assert list(trials) == [2, 2, 2]
