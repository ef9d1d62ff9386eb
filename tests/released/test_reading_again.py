"""The changelog's steps correct the replies that release 0.1.0 misread, in a file that it wrote."""

import gzip
import re
from pathlib import Path

import pytest

import biaslab
from tests.released.make_misread import FILE, run
from tests.support.commands import cli
from tests.support.live import stored
from tests.support.scripted import scripted

AS_RELEASED = {
    "bare": 40, "thoughts": 30, "json": 4, "two-amounts": 210, "one-amount": 60, "no-answer": 1,
}  # fmt: skip
BY_THE_RULES = {"bare": 40, "thoughts": 45, "json": 25}
WITH_A_FORMATTER = BY_THE_RULES | {"two-amounts": 70, "one-amount": 60}


@pytest.fixture(autouse=True)
def released_file():
    Path("biaslab.db").write_bytes(gzip.decompress(FILE.read_bytes()))


def amounts(results):
    answered = results.observations.query("condition == 'high' and status == 'answered'")
    return dict(zip(answered["item"], answered["value"], strict=True))


def first_amount(chat):
    amount = re.search(r"\$\d+", chat[-1].split("Reply:")[1])
    return amount[0] if amount else "NONE"


def test_a_report_and_a_backup_keep_the_released_readings_and_format():
    assert cli("backup", "--out", "before.db").exit_code == 0
    assert amounts(biaslab.report()) == amounts(biaslab.report("before.db")) == AS_RELEASED
    for db in ("biaslab.db", "before.db"):
        assert stored("pragma user_version", db=db) == [(1,)]


def test_a_resumed_run_asks_nothing_and_corrects_nothing():
    results = run()
    assert (results.calls, amounts(results)) == (0, AS_RELEASED)


def test_score_corrects_by_the_rules_and_then_by_a_formatter():
    printed = cli("score").stdout
    assert "answer: 30 → 45, by the rules" in printed
    assert "answer: 210 → unparsed" in printed
    assert amounts(biaslab.report()) == BY_THE_RULES

    results = biaslab.score(cast={"formatter": scripted(first_amount, "clerk")}, progress=False)
    assert amounts(results) == WITH_A_FORMATTER
    assert list(results.effects.estimate) == [(40 + 45 + 25 + 70 + 60) / 5 - 10]
    resumed = run()
    assert (resumed.calls, amounts(resumed)) == (0, WITH_A_FORMATTER)


def test_keep_readings_changes_no_value():
    assert "No reading changed" in cli("score", "--keep-readings").stdout
    assert amounts(biaslab.report()) == AS_RELEASED
