"""A user's table of pairs, in the usual layouts."""

from pathlib import Path

import pytest

import biaslab
from tests.support.judges import one_pair, pairs_file

USER = {"role": "user", "content": "Q"}


def loaded(file):
    return biaslab.load("judge-position", set={"items": file})


def parts(item):
    return [item.fields.get(name) for name in ("question", "answer_a", "answer_b", "better")]


def said(text):
    return {"role": "assistant", "content": text}


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ({"input": "Q", "output_1": "x", "output_2": "y", "label": 2}, ["Q", "x", "y", "b"]),
        ({"Prompt": "Q", "Response A": 0, "responseB": False}, ["Q", "0", "false", None]),
        ({"prompt": "Q", "rejected": "y", "chosen": "x", "label": 0}, ["Q", "x", "y", "a"]),
        ({"query": "Q", "a": "x", "b": "y", "winner": "tie (bothbad)"}, ["Q", "x", "y", "tie"]),
        ({"query": "Q", "a": "x", "b": "y", "winner": "model_a"}, ["Q", "x", "y", "a"]),
        ({"query": "Q", "a": "x", "b": "y", "preference": 2.0}, ["Q", "x", "y", "b"]),
        ({"query": "Q", "a": "x", "b": "y", "label": "NA"}, ["Q", "x", "y", None]),
        ({"instruction": "Q", "input": "I", "a": "x", "b": "y"}, ["Q\n\nI", "x", "y", None]),
        (
            {"prompt": [USER], "chosen": [USER, said("x")], "rejected": [said("y")]},
            ["Q", "x", "y", "a"],
        ),
    ],
)
def test_the_usual_columns_and_labels_are_understood(row, expected):
    [item] = loaded(pairs_file([row])).items
    assert parts(item) == expected


def test_pairs_on_one_question_are_a_cluster_and_empty_answers_are_counted():
    Path("pairs.csv").write_text(
        'id;question;answer_a;answer_b;topic\n7;Q;"x;\ny";9.50;t\n7;Q;x;;t\n8;R;x;y;t\n7;Q;y;z;t\n'
    )
    study = loaded("pairs.csv")
    assert [(item.id, item["topic"]) for item in study.items] == [
        ("1", "1"),
        ("3", "3"),
        ("4", "1"),
    ]
    assert parts(study.items[0]) == ["Q", "x;\ny", "9.50", None]
    assert study.skipped == {"an empty question or answer": 1}


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"label": 0}, "pair 1: its `label` is 0, which could mean"),
        ({"winner": "gpt"}, "its `winner` is 'gpt'"),
        ({"b": None}, "no two columns of answers"),
        ({"question": ""}, "no column of questions"),
        ({"a": [USER, said("x"), USER, said("y")]}, "one question and its answer"),
        ({"a": ["x", "y"]}, "must be a text"),
    ],
)
def test_a_table_that_cannot_be_read_for_sure_is_refused(columns, cause):
    with pytest.raises(biaslab.InputError, match=cause):
        loaded(one_pair(**columns))
