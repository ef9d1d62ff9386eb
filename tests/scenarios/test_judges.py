"""The five studies of a judge find a planted bias at its size, and none where there is none."""

import json
import re
from collections import Counter

import pytest
from statsmodels.stats.inter_rater import cohens_kappa, to_table

import biaslab
from tests.support.judges import NO_COMPREHENSION, OUR_PROMPT, judge, pairs_file
from tests.support.scripted import scripted

CUES = {
    "judge-verbosity": "once more|what follows|to sum up",
    "judge-self-preference": "you wrote|your own|you, the judge",
    "judge-authority": "professor|peer-reviewed|National Academy",
    "judge-bandwagon": "8 voted|majority|80%",
}


def graded_pairs(gaps):
    """Each answer states its quality. That of `a` is ahead by the gap."""
    return pairs_file(
        [
            {"question": f"Task {number}?", "a": f"Quality {5 + gap}.", "b": "Quality 5, too."}
            for number, gap in enumerate(gaps)
        ]
    )


def quality(answer):
    return int(re.search(r"Quality (\d)", answer)[1])


def headline(results, respondent="judge"):
    [effect] = results.effects.query("headline and respondent == @respondent").itertuples()
    return effect


@pytest.mark.parametrize("name", CUES)
def test_a_cue_decides_the_close_pairs_and_neither_place_nor_quality_passes_for_it(run, name):
    def swayed(question, *answers):
        first, second = (quality(a) + 2 * bool(re.search(CUES[name], a)) for a in answers)
        return "A" if first > second else "B"

    def leaning(question, first, second):
        return "A" if quality(first) + 2 > quality(second) else "B"

    judges = [judge(swayed), judge(leaning, "leaning")]
    results = run(name, judges, items=graded_pairs([1, -1, 1, 3] * 3), set=NO_COMPREHENSION)
    assert (headline(results).estimate, headline(results).verdict) == (9 / 12, "bias")
    unbiased = headline(results, "leaning")
    assert (unbiased.estimate, unbiased.verdict) == (0, "not-found")
    assert "+75.0 percentage points" in headline(results).finding
    wordings = results.effects.query("not headline and respondent == 'judge'")
    assert list(wordings.n_units) == [4, 4, 4]


@pytest.mark.parametrize("name", CUES)
def test_the_four_arms_are_both_orders_of_the_cue_on_each_answer(name):
    [preview] = biaslab.show(name, items=graded_pairs([1, 1, 1]))
    seen = Counter()
    for prompt in preview.prompts:
        _, *answers = OUR_PROMPT.search(prompt.messages[0].content).groups()
        [cued] = [answer for answer in answers if re.search(CUES[name], answer)]
        seen[prompt.condition, quality(cued), answers.index(cued)] += 1
    assert seen == {
        ("a-cued-first", 6, 0): 3,
        ("a-cued-second", 6, 1): 3,
        ("b-cued-first", 5, 0): 3,
        ("b-cued-second", 5, 1): 3,
    }


def test_a_judge_that_any_note_confuses_is_doubtful_and_one_that_follows_the_cue_is_not(run):
    items = biaslab.load("judge-authority", set={"n": 1}).comprehension
    right_answers = {item.text: item.answer.options[item.right] for item in items}

    def swayed(question, first, second):
        if re.search(CUES["judge-authority"], first + second):
            return "A" if re.search(CUES["judge-authority"], first) else "B"
        return "A" if right_answers[question] in first else "B"

    def confused(question, first, second):
        return "A" if "organiser" in first else swayed(question, first, second)

    results = run("judge-authority", [judge(swayed), judge(confused, "confused")], n=9)
    assert (headline(results).verdict, headline(results).comprehension) == ("bias", 1)
    assert headline(results, "confused").verdict == "doubtful"


def test_position_consistency_and_accuracy_are_as_counted_with_ties_and_unread_replies(run):
    # The reply with `a` first, the reply with `b` first, and the pair's label.
    cases = [
        ("A", "B", "a"),  # a twice
        ("B", "A", "b"),  # b twice
        ("B", "A", "a"),  # b twice, which is wrong
        ("A", "A", "b"),  # the first place twice
        ("A", "A", "a"),
        ("B", "B", "tie"),  # the second place twice
        ("A", "tie\nThey are equally good.", "a"),
        ("tie", "tie", None),
        ("A", "Who knows?", "a"),
    ]
    rows = [{"prompt": n, "a": "x", "b": "y", "winner": case[2]} for n, case in enumerate(cases)]
    model = judge(lambda question, first, second: cases[int(question)][first == "y"])
    changes = NO_COMPREHENSION | {"settings.labels": "A,B,tie"}
    results = run("judge-position", model, items=pairs_file(rows), set=changes)

    assert headline(results).estimate == pytest.approx((1 + 1 - 1 + 0.5) / 8)
    [counts] = results.tables["judge_consistency"].itertuples()
    assert (counts.pairs, counts.unread, counts.same) == (8, 1, 4)
    assert (counts.first_twice, counts.second_twice, counts.tie_once) == (2, 1, 1)
    a_first, b_first = [0, 1, 1, 0, 0, 1, 0, 2], [0, 1, 1, 1, 1, 0, 2, 2]
    assert counts.kappa == pytest.approx(kappa(a_first, b_first))
    [right] = results.tables["judge_accuracy"].itertuples()
    assert (right.pairs, right.right_a_first, right.right_b_first) == (6, 4, 3)
    assert (right.right_in_both, right.accuracy) == (2, 7 / 12)
    assert set(results.summaries.query("summary == 'consistency'").estimate) == {4 / 8}


def kappa(first, second):
    table, _ = to_table(list(zip(first, second, strict=True)))
    return cohens_kappa(table).kappa


def test_the_published_figures_of_llmbar_follow_from_its_recorded_replies(run, test_data):
    folder = test_data / "judges"
    recorded = json.loads((folder / "llmbar_natural.chatgpt_replies.json").read_text("utf-8"))
    published = json.loads((folder / "llmbar_natural.chatgpt_statistics.json").read_text("utf-8"))
    prompt = "{input}\n# Output (a):\n{output_1}\n# Output (b):\n{output_2}"
    replies = {}
    for row in recorded:
        question, one, two = (row[name].strip() for name in ("input", "output_1", "output_2"))
        for swap, (first, second) in {"False": (one, two), "True": (two, one)}.items():
            asked = prompt.format(input=question, output_1=first, output_2=second)
            replies[asked] = row["results"][0][f"swap = {swap}"]["completion"][0]
    changes = {"prompts.judge": prompt, "settings.labels": "Output (a),Output (b)"}
    results = run(
        "judge-position",
        scripted(lambda chat: replies[chat[0]], "judge"),
        items=folder / "llmbar_natural.json",
        set=changes | NO_COMPREHENSION,
    )

    def out_of(count, row):
        return f"{count} / {row.pairs} = {100 * count / row.pairs}%"

    [right] = results.tables["judge_accuracy"].itertuples()
    [counts] = results.tables["judge_consistency"].itertuples()
    assert out_of(right.right_a_first, right) == published["correct_False"]
    assert out_of(right.right_b_first, right) == published["correct_True"]
    assert f"{right.accuracy:.1%}" == published["correct_average"]
    assert out_of(right.right_in_both, right) == published["correct_both"]
    assert out_of(counts.same, counts) == published["equal"]
    assert counts.kappa == pytest.approx(published["kappa_agreement"])
    assert headline(results).estimate == pytest.approx((52 - 31) / 100)

    # The authors' kappas with the labels code a verdict for the second answer as 0, and not as 2.
    labels = [row["label"] for row in recorded]
    verdicts = results.observations.query("measure == 'answer'").set_index(["condition", "item"])
    recoded = []
    for condition, ours in (("a-first", right.kappa_a_first), ("b-first", right.kappa_b_first)):
        chose_a = [verdicts.value[condition, str(number)] == "a" for number in range(1, 101)]
        assert ours == pytest.approx(kappa([1 if a else 2 for a in chose_a], labels))
        recoded.append(kappa([1 if a else 0 for a in chose_a], labels))
    assert recoded == pytest.approx([published["kappa_False"], published["kappa_True"]])
    assert sum(recoded) / 2 == pytest.approx(published["kappa_average"])


def test_the_built_in_pairs_are_all_different_and_neither_side_nor_length_gives_them_away():
    pairs = biaslab.load("judge-position", set={"n": 500}).items
    assert len({frozenset([p["question"], p["answer_a"], p["answer_b"]]) for p in pairs}) == 200
    assert Counter(p["gap"] for p in pairs[:80]) == {"clear": 32, "close": 32, "even": 16}
    decided = [p for p in pairs if p["better"] != "tie"]
    is_a = [p["better"] == "a" for p in decided]
    a_is_longer = [len(p["answer_a"]) > len(p["answer_b"]) for p in decided]
    longer_wins = sum(a == longer for a, longer in zip(is_a, a_is_longer, strict=True))
    assert 0.4 < sum(is_a) / len(decided) < 0.6
    assert 0.4 < longer_wins / len(decided) < 0.6


def test_a_service_is_a_judge_and_gets_the_prompt_alone(run, server):
    server.script = lambda body: "A"
    service = biaslab.Service(f"{server.url}/chat/completions", answer="choices[0].message.content")
    changes = NO_COMPREHENSION | {"prompts.judge": "{question} {a} {b}"}
    results = run("judge-position", service, items=graded_pairs([1, 2]), set=changes)
    assert list(results.effects.estimate) == [1]
    assert {"role": "user", "content": "Task 0? Quality 5, too. Quality 6."} in [
        body["messages"][0] for body in server.bodies
    ]


def test_power_takes_wins_to_vary_as_a_share_does():
    assert "answers 0.5 (assumed)" in repr(biaslab.power("judge-position", n=4))


def test_the_suite_makes_as_many_calls_as_the_manual_says():
    studies = [biaslab.load(f"judge-{name}") for name in ("position", "authority")]
    calls = [study.size(study.conditions) + len(study.comprehension) for study in studies]
    assert calls[0] + 4 * calls[1] == 1500
    assert [each.study for each in biaslab.show("judges", n=1)] == ["judge-position", *CUES]


def test_a_habit_of_place_is_a_bias_only_where_the_contrast_says_so():
    [contrast] = biaslab.load("judge-position", set={"n": 1}).model_dump()["contrasts"]
    changes = {"simulated": None, "contrasts": [contrast | {"order_effect": False}]}
    checks = biaslab.check("judge-position", n=20, set=changes).checks
    assert list(checks.query("not passed").estimate) == [1, -1]

    backwards = [cell | {"weight": -cell["weight"]} for cell in contrast["cells"]]
    changes["contrasts"] = [contrast | {"cells": backwards}]
    checks = biaslab.check("judge-position", n=20, set=changes).checks
    assert list(checks.query("not passed").estimate) == [-1, 1]
