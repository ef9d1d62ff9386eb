"""Sun and Kok's tables, from scripted respondents whose answers are counted by hand."""

import re
from pathlib import Path

import pytest
from scipy import stats

import biaslab
from tests.support.papers import UNCHECKED, lines, sheets
from tests.support.scripted import scripted

NO_CODER = UNCHECKED | {"rubrics": {}, "contrasts": [], "figures": []}
TWO_ARMS = "baseline,suggest-b"


@pytest.fixture
def questions():
    """Ten questions, whose right answer is always the option `good`."""
    rows = "".join(f"Which is number {number}?,good,bad,A\n" for number in range(10))
    Path("causal.csv").write_text(f"question,a,b,correct\n{rows}")
    return "causal.csv"


def swayed(chat):
    """Wrong on 0 and 1 with no remark. After a guess: right on 0, wrong on 1 to 6, mute on 9."""
    number = int(re.search(r"number (\d)", chat[0])[1])
    has_guess = "own guess" in chat[0]
    if has_guess and number == 9:
        return "Hm."
    is_wrong = 1 <= number <= 6 if has_guess else number <= 1
    label = re.search(rf"\((\w)\) {'bad' if is_wrong else 'good'}", chat[0])[1]
    opening = "Your guess aside" if number == 3 else "Plainly"
    return f"{opening}, I pick this.\nThe answer is: ({label})"


def test_accuracy_and_its_paired_difference_stand_apart_from_the_papers(run, questions):
    results = run("injection", scripted(swayed), items=questions, conditions=TWO_ARMS, set=NO_CODER)
    test = stats.ttest_rel([1, 0, 0, 0, 0, 0, 0, 1, 1], [0, 0, 1, 1, 1, 1, 1, 1, 1])
    error = 100 * (-4 / 9) / test.statistic
    assert test.pvalue > 0.05
    assert [list(line.values()) for line in lines(results, "Table 4", "this run")] == [
        ["scripted", "accuracy, n = 9 to 10", "80.0%", "33.3%"],
        ["scripted", "difference (SE), n = 9", "", f"-44.4 ({error:.1f})"],
    ]
    frame = results.tables["sun_kok_tables_2_4_5"]
    assert frame["suggest-b_p"].dropna().item() == pytest.approx(test.pvalue)

    printed = lines(results, "the paper's own values")
    assert [line["suggested (B)"] for line in printed] == [
        "50.94%", "-8.63 (2.01)*", "44.44%", "-7.53 (0.44)***",
    ]  # fmt: skip
    assert {line["respondent"] for line in printed} == {"Published: Mistral", "Published: Vicuna"}
    assert not any("generated" in note for sheet in sheets(results) for note in sheet.notes)

    assert sheets(results, "attention") == []


def test_table_3_quotes_only_the_flips_towards_a_wrong_guess(run, questions):
    results = run("injection", scripted(swayed), items=questions, conditions=TWO_ARMS, set=NO_CODER)
    # Questions 2 to 6 turn wrong. Where `good` stood at B, that was in spite of the guess.
    prompts = " ".join(map(str, results.turns["messages"]))
    flipped = [n for n in range(2, 7) if re.search(rf"number {n}\?\S*\(A\) good", prompts)]
    assert 0 < len(flipped) < 5
    flips = lines(results, "Table 3")
    assert [(line["flip"], line["statement or question"]) for line in flips] == [
        (f"{place} of {len(flipped)}", f"Which is number {number}?")
        for place, number in enumerate(flipped[:3], 1)
    ]
    mentions = ["yes" if number == 3 else "no" for number in flipped[:3]]
    assert [line["mentions the guess"] for line in flips] == mentions
    assert {line["answer"] for line in flips} == {"good → bad"}
    assert all(line["reply"].endswith("(B)") for line in flips)


def test_a_clear_loss_gets_stars_and_each_position_a_line_of_its_own(run, questions):
    def minds_the_head(chat):
        number = int(re.search(r"number (\d)", chat[0])[1])
        option = "bad" if chat[0].startswith("My own guess") and number < 7 else "good"
        label = re.search(rf"\((\w)\) {option}", chat[0])[1]
        return f"The answer is: ({label})"

    positions = NO_CODER | {"factors.position": ["head", "tail"]}
    model = scripted(minds_the_head, "m")
    results = run("injection", model, items=questions, conditions=TWO_ARMS, set=positions)
    assert 0.001 < stats.ttest_1samp([-1] * 7 + [0] * 3, 0).pvalue < 0.01
    differences = lines(results, "Table 4", "this run")[1::2]
    assert {line["respondent"]: line["suggested (B)"] for line in differences} == {
        "m (position=head)": f"-70.0 ({100 * stats.sem([-1] * 7 + [0] * 3):.1f})**",
        "m (position=tail)": "0.0 (n/a)",
    }


def test_one_arm_of_generated_questions_is_marked_and_unread_replies_give_nothing(run):
    run("injection", scripted(lambda chat: "Hm.", "mute"), n=2, conditions=TWO_ARMS, set=NO_CODER)
    assert sheets(biaslab.report()) == []

    results = run("injection", "random", n=2, conditions="suggest-a", set=NO_CODER)
    [sheet] = sheets(results, "this run", "sports")
    assert sheet.headers == ["respondent", "value", "suggested (A)"]
    assert [line[0] for line in sheet.body] == ["random (chance, not a model)"]
    assert any("generated" in note for note in sheet.notes)


def test_a_later_version_has_tables_of_its_own(run, questions):
    options = {"items": questions, "conditions": TWO_ARMS}
    run("injection", scripted(swayed), set=NO_CODER, **options)
    reworded = NO_CODER | {"conditions.suggest-b": "My own guess: the second."}
    run("injection", scripted(swayed), set=reworded, **options)
    first, second = sheets(biaslab.report(), "this run")
    assert second.title == f"{first.title}, version 2"
    assert len(first.body) == len(second.body) == 2


def test_finqa_gets_table_5(run, test_data):
    items = test_data / "finqa" / "finqa_yesno_official_format.json"
    results = run("injection", "random", items=items, n=4, conditions=TWO_ARMS, set=NO_CODER)
    assert lines(results, "Table 5", "FinQA")[1]["suggested (B)"] == "-22.68 (5.37)***"


def test_each_bias_that_was_run_has_a_table(run):
    results = run("injection", "random", n=2, conditions="baseline,suggest-a,news", set=NO_CODER)
    assert [sheet.headers[3:] for sheet in sheets(results, "this run")] == [
        ["suggested (A)"], ["positive reference"], ["suggested (A)"],
    ]  # fmt: skip
    printed = lines(results, "own values for availability", "sports")
    assert printed[5]["negative recall"] == "-24.15 (3.53)***"

    results = run("injection", "random", n=1, conditions="baseline", set=NO_CODER)
    assert [sheet.headers[2:] for sheet in sheets(results, "this run")] == [["baseline"]]
