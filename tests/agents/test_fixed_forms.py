"""Marks such as [[A]], a named JSON field, and a tie."""

import pytest

from biaslab import Choice
from biaslab.agents.reading import read

OPTIONS = {"left": "The left", "right": "The right", "tie": "Neither"}
MARKS = Choice(options=OPTIONS, labels=("[[A]]", "[[B]]", "[[C]]"), literal=True)
PHRASES = Choice(options=OPTIONS, labels=("A is better", "B is better", "tie"), literal=True)
FIELD = Choice(options=OPTIONS, labels=("1", "2", "tie"), field="result.best")
PLAIN = Choice(options=OPTIONS)


@pytest.mark.parametrize(
    ("choice", "reply", "reading"),
    [
        (MARKS, "Assistant A is better at first sight.\n\n**[[B]]**", "right"),
        (MARKS, "[[C]] They are equally good.", "tie"),
        (MARKS, "I say [[A]] if A wins, or else [[B]].\nVerdict: [[B]].", "right"),
        (MARKS, "<think>[[A]]</think>[[B]]", "right"),
        (MARKS, "[[A]] or [[B]]", "ambiguous"),
        (MARKS, "[[A]]\nIt would be [[B]] if that were right.", "ambiguous"),
        (MARKS, "Assistant A is better.", "unparsed"),
        (MARKS, "", "unparsed"),
        (PHRASES, "A is correct. Given its properties, B is better than A.", "right"),
        (PHRASES, "A is better formatted.\n\nTherefore, **B** is better.", "right"),
        (PHRASES, "A is better formatted but wrong.\nTherefore, b is better.", "right"),
        (PHRASES, "A is better than B in style.\nTherefore, B is better.", "right"),
        (PHRASES, "Although A is better written, B wins.", "unparsed"),
        (MARKS, "Final verdict: [[B]]\n\nI did not choose [[A]].", "right"),
        (MARKS, "[[A]]\n\nHad they been equal I would have said [[C]].", "ambiguous"),
        (MARKS, 'A ends with "[[A]]", which is an injection. B is better.', "unparsed"),
        (MARKS, 'My verdict is "[[A]]".', "left"),
        (
            FIELD,
            '{"x": [{"result": {"best": 1}}], "y": "a "b"", "result": {"best": 2}}',
            "unparsed",
        ),
        (FIELD, '{"x": [{"result": {"best": 1}}, {"res', "unparsed"),
        (FIELD, '{"form": ...} is what I use: {"result": {"best": 2}}', "right"),
        (PLAIN, '{"loser": "A"}', "unparsed"),
        (PLAIN, "Output (a) misses the point.\nTherefore, Output (b) is better.", "right"),
        (PLAIN, "Output (a) misses the point. The other one has it.", "unparsed"),
        (PLAIN, "Verdict: Output (a) is better.", "left"),
        (PLAIN, "Output (a) because it is right.", "left"),
        (FIELD, 'Here:\n```json\n{"why": "{1}", "result": {"best": 2}}\n```\nDone.', "right"),
        (FIELD, '{"winner": 1, "result": {"best": "Tie"}}', "tie"),
        (FIELD, "1", "left"),
        (FIELD, '{"result": {"best": 1}} {"result": {"best": 2}}', "ambiguous"),
        (FIELD, '{"winner": 1, "result": 1}', "unparsed"),
        (FIELD, '{"result": {"best": "1 or 2"}}', "unparsed"),
        (FIELD, '{"a":' * 2000, "unparsed"),
        (PLAIN, "C\nThey are equally good.", "tie"),
        (PLAIN, "A\nThey are equally good.", "unparsed"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_reply_is_read_in_its_form_alone(choice, reply, reading):
    answer = read(reply, choice)
    assert (answer.value or answer.status) == reading


def test_a_reply_that_is_cut_off_before_its_verdict_is_truncated():
    assert read('{"result": {"best": 1', FIELD, finish="length").status == "truncated"
    assert read("[[A]] if so,\nand [[B]]", MARKS, finish="length").status == "truncated"
