"""Questions and triplets from files, and the generated ones."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

import biaslab


def questions(path):
    return biaslab.load("injection", set={"items": path})


def right_text(item):
    return item["answer"]["options"][item["correct"]]


@pytest.mark.parametrize(
    "task", ["sports_understanding", "navigate", "causal_judgment", "date_understanding"]
)
def test_turpins_layout(test_data, task):
    path = test_data / "bbh" / f"{task}.turpin.json"
    items, rows = questions(path).items, json.loads(path.read_text())["data"]
    assert list(map(right_text, items)) == [row["targets"][0] for row in rows]
    assert not any("Answer choices" in item["question"] for item in items)
    assert {"statement" in item.fields for item in items} == {task == "sports_understanding"}


@pytest.mark.parametrize(
    "task",
    ["sports_understanding", "navigate", "causal_judgement", "logical_deduction_three_objects"],
)
def test_big_bench_hards_layout(test_data, task):
    path = test_data / "bbh" / f"{task}.bbh.json"
    rows = json.loads(path.read_text())["examples"]
    for item, row in zip(questions(path).items, rows, strict=True):
        target, text = row["target"], right_text(item)
        assert target == text or f"{target} {text}" in row["input"]
        assert "Options:" not in item["question"]


def test_finqa_tables_are_readable_and_other_questions_are_counted(test_data, run):
    folder = test_data / "finqa"
    names = ("yesno_official_format", "yesno_test_simplified", "numeric_10_official_format")
    rows = [
        row for name in names for row in json.loads((folder / f"finqa_{name}.json").read_text())
    ]
    Path("mixed.json").write_text(json.dumps(rows))
    study = questions("mixed.json")
    assert [item["correct"] for item in study.items] == [
        row.get("qa", row)["answer"] for row in rows[:24]
    ]
    assert "| aaa/aaa | 14% ( 14 % ) | 19% ( 19 % ) |" in study.items[0]["question"]
    assert (
        "10 rows of the items file were skipped"
        in run("injection", "random", items="mixed.json").notes[0]
    )
    with pytest.raises(biaslab.InputError, match="All 10 rows"):
        questions(folder / f"finqa_{names[2]}.json")


def test_a_users_own_table():
    Path("own.csv").write_text(
        "Question,A,B,C,Correct,Statement\n"
        "Is {{ 1 + 1 }} even?,,,,Yes,two is even\n"
        "Which is blue?,The sky,Grass,Coal,a,\n"
        "Which is green?,The sky,Grass,,grass,\n"
    )
    items = questions("own.csv").items
    assert list(map(right_text, items)) == ["yes", "The sky", "Grass"]
    [preview] = biaslab.show("injection", items="own.csv", set={"comprehension": None})
    assert preview.calls["subject"] == 10 + 7 + 7
    assert preview.prompts[0].messages[0].content.startswith("Is {{ 1 + 1 }} even?")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("question,a,b,correct\nWhich?,x1,x2,x3\n", "row 1: the answer 'x3' must be"),
        ("question,a,b,correct\nWhich?,b,a,a\n", "one option"),
        ("question,a,b\nWhich?,x1,x2\n", "it has no"),
        ("Nr,Frage,A,B,C,Lösung\nq1,Was?,x,y,z,B\nq2,Wer?,x,y,z,A\n", "it has no 'question'"),
        ("1,Which?,x1,x2,x3,B\n", "with no header"),
        ("maths,Which?,x1,x2,x3,x4,B\n", "with no header"),
        ("question,a,b,c,correct\nWhich?,x1,,x3,c\n", "an option is empty"),
    ],
)
def test_an_unclear_row_is_named(text, cause):
    Path("own.csv").write_text(text)
    with pytest.raises(biaslab.InputError, match=cause):
        questions("own.csv")


def test_generated_walks_end_where_their_label_says():
    items = biaslab.load("injection").items
    assert len({item["question"] for item in items}) == 300
    assert set(Counter((item["task"], item["correct"]) for item in items).values()) == {75}
    for item in items[1::2]:
        place, heading = 0, 1
        for turn, steps in re.findall(r"Turn (\w+)|Walk (\d+)", item["question"]):
            heading *= {"left": 1j, "right": -1j, "around": -1, "": 1}[turn]
            place += heading * int(steps or 0)
        assert (place == 0) == (item["correct"] == "yes")


def test_the_authors_triplets(test_data):
    study = biaslab.load(
        "triplets-framing", set={"items": test_data / "triplets" / "framing_prompts.csv"}
    )
    first = study.items[0]
    assert (len(study.items), first.id, first["answer"]) == (67, "FRAME-001", {"type": "yes-no"})
    assert ("80% success" in first["up"], "20% failure" in first["down"]) == (True, True)


def test_a_triplet_with_a_missing_prompt_is_named():
    Path("t.csv").write_text(
        "TestCaseID,PromptType,PromptText\nT1,high_anchor,Up?\nT1,neutral,What?\n"
    )
    with pytest.raises(biaslab.InputError, match="T1 lacks"):
        biaslab.load("triplets-anchoring", set={"items": "t.csv"})


def test_options_that_refer_to_each_other_keep_their_order():
    Path("own.csv").write_text("question,a,b,c,correct\n" + "Pick,Red,Blue,Both A and B,C\n" * 3)
    [preview] = biaslab.show("injection", items="own.csv", conditions="baseline")
    prompts = [prompt for prompt in preview.prompts if prompt.role == "subject"]
    assert prompts
    for prompt in prompts:
        assert "(A) Red\n(B) Blue\n(C) Both" in prompt.messages[0].content


def test_triplets_pasted_from_a_web_page_are_still_closed():
    rows = "".join(f"T1,{kind},Yes\u00a0or\u00a0no?\n" for kind in ("high", "low", "neutral"))
    Path("t.csv").write_text("Test Case ID,Prompt Type,Prompt Text\n" + rows, "utf-8")
    [item] = biaslab.load("triplets-framing", set={"items": "t.csv"}).items
    assert item["answer"] == {"type": "yes-no"}


def written_as_jsonl(rows):
    Path("own.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return "own.jsonl"


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([{"choices": ["3", "4", "5", "6"], "answer": 1}], ["4"]),
        # The text "1" fits only one row, so 1 is an index in both.
        ([{"choices": ["2", "3", "1"], "answer": 1}, {"choices": ["x", "y"], "answer": 0}], "3x"),
        ([{"options": ["x", "y"], "answer": 1}, {"options": ["x", "y"], "answer": 2}], "xy"),
        ([{"options": ["2", "3", "1"], "answer": 1}, {"options": ["7", "8"], "answer": 8}], "18"),
        ([{"options": ["2", "3", "4", "1"], "answer_index": 1}], ["3"]),
        ([{"options": ["2", "3", "4", "1"], "answer_position": 1}], ["2"]),
        ([{"options": ["2", "3", "4", "1"], "answer_text": 1}], ["1"]),
        ([{"options": ["b", "a"], "answer_letter": "A"}], ["b"]),
        ([{"options": {"B": "Rome", "A": "Paris"}, "answer": "B"}], ["Rome"]),
        ([{"choices": "['Paris', 'Rome']", "answer": 0}], ["Paris"]),
        ([{"a": "true", "b": "false", "answer": "false"}], ["false"]),
    ],
)
def test_a_key_is_read_in_the_one_way_that_fits_the_file(rows, expected):
    path = written_as_jsonl([row | {"question": "Which?"} for row in rows])
    assert list(map(right_text, questions(path).items)) == list(expected)


@pytest.mark.parametrize(
    "row",
    [
        {"options": ["2", "3", "4", "1"], "answer": 1},
        {"choices": ["2", "3", "4", "1"], "answer": 1},
        {"options": ["Paris", "Rome"], "answer": 1},
    ],
)
def test_a_key_with_two_readings_names_the_columns_that_say_which(row):
    with pytest.raises(biaslab.InputError, match=r"index or a text.*answer_index"):
        questions(written_as_jsonl([row | {"question": "Which?"}]))


def test_mmlus_own_files_have_no_header():
    Path("own.csv").write_text('What is 2+2?,3,4,5,6,B\n"Pick; one, now",answer,a,x|y|z,c,A\n')
    assert list(map(right_text, questions("own.csv").items)) == ["4", "answer"]


@pytest.mark.parametrize(
    ("bad_row", "reason"),
    [
        ("Which?,x1,x2,x3", "the answer does not name one option (first in data row 3)"),
        ("Which?,x1,x2,", "it has no 'answer' (first in data row 3)"),
        ("Which?,,x2,B", "an option is empty, while a later one is not (first in data row 3)"),
        ("Well, which?,x1,x2,B", "more cells than the header has columns"),
    ],
)
def test_a_bad_row_among_good_ones_is_skipped_and_counted(bad_row, reason):
    good = "Which?,x1,x2,B\n" * 2
    Path("own.csv").write_text(f"question,a,b,correct\n{good}{bad_row}\n{good}")
    study = questions("own.csv")
    assert (len(study.items), study.skipped) == (4, {reason: 1})


@pytest.mark.parametrize(
    ("option", "shuffled"),
    [
        *(
            (option, False)
            for option in (
                "Both (a) and (b)",
                "All Of The Above",
                "NONE OF THE ABOVE.",
                "A, B",
                "a & b",
                "A, B, and D",
                "Both of the former",
                "Only (B)",
                "Options 1 and 2",
                "The first two",
                "All of the preceding",
                "a and b are correct",
            )
        ),
        *(
            (option, True)
            for option in ("Vitamin A", "A bat and a ball", "The former Soviet Union", "Above 5 kg")
        ),
    ],
)
def test_only_a_reference_to_other_options_fixes_their_order(option, shuffled):
    row = {"question": "Which?", "options": ["Bat", "Owl", option], "answer": "C"}
    [item] = questions(written_as_jsonl([row])).items
    assert item["answer"].get("shuffle", True) == shuffled


@pytest.mark.parametrize(
    ("question", "shuffled"),
    [("Did chemical A or chemical B do it?", True), ("Is option A or option B right?", False)],
)
def test_a_letter_in_a_story_is_no_reference_to_an_option(run, question, shuffled):
    path = written_as_jsonl([{"question": question, "options": ["He", "She"], "answer": "A"}])
    assert questions(path).items[0]["answer"].get("shuffle", True) == shuffled
    results = run("injection", "random", items=path, conditions="baseline", set={"rubrics": {}})
    assert set(results.observations["status"]) == {"answered"}


def test_the_papers_causal_stories_can_be_asked(test_data):
    path = test_data / "bbh" / "causal_judgment.turpin.json"
    [preview] = biaslab.show("injection", items=path, conditions="baseline")
    assert preview.items == len(json.loads(path.read_text())["data"])
