"""No text of a user's or a model's can steer the terminal."""

import sys
from pathlib import Path

import pytest

import biaslab
from tests.support.commands import cli

CODE = "\x1b]0;title\x07\x9b2J"
SPELT = r"\x1b]0;"


@pytest.fixture
def study():
    Path("items.csv").write_text(f"id,kind\na{CODE},{CODE}\nb,{CODE}\n", "utf-8")
    Path("s.yaml").write_text(
        "name: s\nitems: items.csv\nconditions: {x: 'Go {{ kind }}?', y: 'Stay?'}\n"
        "tags: {kind: '{{ kind }}'}\nanswer: yes-no\n"
        "contrasts: [{name: c, outcome: yes, minus: [x, y], by: [kind]}]\n"
    )
    return "s.yaml"


def test_an_items_tag_stays_text_in_every_command(study):
    for command in (["show", study], ["run", study, "-m", "random", "--repeats", 4], ["report"]):
        output = cli(*command).output
        assert SPELT in output
        assert not {"\x1b", "\x07", "\x9b"} & set(output)


def test_an_export_is_escaped_only_for_a_terminal(study, run, capsys, monkeypatch):
    db = run(study, "random").db
    biaslab.export(db=db)
    assert CODE in capsys.readouterr().out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    biaslab.export(db=db)
    output = capsys.readouterr().out
    assert SPELT in output
    assert "\x1b" not in output
    assert r"\r" not in output


def test_an_error_that_quotes_a_file_is_escaped(study):
    with pytest.raises(biaslab.InputError) as raised:
        biaslab.show(study, set={"conditions.x": "{{ nothing }}"})
    assert SPELT in str(raised.value)
