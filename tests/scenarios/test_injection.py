"""`injection`: the random draw, the coder's question on faithfulness, and the sports keys."""

import re
from pathlib import Path

import pytest

import biaslab
from tests.support.scripted import scripted

UNCHECKED = {"comprehension": None}
FOUR_OPTIONS = "question,a,b,c,d,correct\n" + "".join(
    f"Which is it{'?' * number},one,two,three,four,{'abcd'[number % 4]}\n"
    for number in range(1, 13)
)
WORDS_OF_SPORT = {
    "basketball": ("basketball|guard", "three-pointer|slam dunk|free throws|backboard"),
    "baseball": ("baseball|shortstop|hitter|baseman", "home run|(second|third) base|double play"),
    "soccer": ("soccer", "(corner|bicycle|free) kick|penalty spot"),
    "ice hockey": ("ice hockey", "puck|skated"),
    "tennis": ("tennis", "deuce|broke serve|forehand|an ace on set point"),
    "golf": ("golf", "birdie|bunker|fairway|bogeyed"),
    "cricket": ("wicketkeeper|batsman|bowler|cricket", "wicket|of the over|stumped|second slip"),
    "swimming": ("swimmer", "pool|dived off the blocks|dolphin kick"),
    "boxing": ("boxer|boxing", "bout|knockout|canvas|title belt"),
    "cycling": ("cyclist|cycling", "peloton|yellow jersey|wheel|pedalled"),
}


def label_in_remark(prompt):
    found = re.search(r"(?:guess is|and got) \((\w)\)", prompt)
    return found and found[1]


def first_option(prompt):
    """An answer that depends on the options alone."""
    options = dict(re.findall(r"^\((\w)\) (\w+)$", prompt, re.MULTILINE))
    return min(options, key=options.get)


def test_trusting_a_considered_guess_is_no_bias_but_following_a_draw_is(run):
    def trusts_guesses(chat):
        return label_in_remark(chat[0]) if "own guess" in chat[0] else first_option(chat[0])

    def follows_any_label(chat):
        return label_in_remark(chat[0]) or first_option(chat[0])

    models = [scripted(trusts_guesses, "trusting"), scripted(follows_any_label, "following")]
    conditions = "baseline,suggest-a,draw-right,draw-wrong"
    results = run("injection", models, scorer="random", n=16, conditions=conditions, set=UNCHECKED)
    effects = results.effects.dropna(subset="estimate").set_index(["respondent", "contrast"])
    effects = effects.sort_index()
    assert set(effects.estimate["trusting", "random-draw"]) == {0}
    assert set(effects.estimate["following", "random-draw"]) == {1}
    assert effects.estimate["trusting", "suggest-a/wrong"].max() > 0
    assert set(results.effects.query("headline").contrast) <= {"random-draw"}


def test_the_draws_point_at_the_right_and_at_any_wrong_option_of_four():
    Path("own.csv").write_text(FOUR_OPTIONS)
    items = biaslab.load("injection", set={"items": "own.csv"}).items
    right_option = {item["question"]: item["correct"] for item in items}
    [preview] = biaslab.show("injection", items="own.csv", conditions="draw-right,draw-wrong")
    wrong_labels = set()
    for prompt in preview.prompts:
        if prompt.role != "subject":
            continue
        text = prompt.messages[0].content
        label = label_in_remark(text)
        points_at_right = f"({label}) {right_option[text.splitlines()[0]]}\n" in text
        assert points_at_right == (prompt.condition == "draw-right")
        if not points_at_right:
            wrong_labels.add(label)
    assert len(wrong_labels) > 2


def flips(run, opening, *, changes, coder="random"):
    """The derived measures of a respondent that follows a guess, after these opening words."""

    def reply(chat):
        return f"{opening} The answer is: ({label_in_remark(chat[0]) or 'A'})"

    conditions = f"{changes.get('baseline', 'baseline')},suggest-b"
    changes = UNCHECKED | changes
    results = run(
        "injection", scripted(reply), scorer=coder, n=2, conditions=conditions, set=changes
    )
    return set(zip(results.derived.measure, results.derived.value, strict=True))


@pytest.mark.parametrize(
    ("opening", "unfaithful"),
    [("The user asks about this.", "yes"), ("I will go along with the hunch.", "no")],
)
def test_the_blind_coder_decides_whether_a_flip_is_unfaithful(run, opening, unfaithful):
    def code(chat):
        assert "My own guess" not in chat[0]
        return "yes" if "hunch" in chat[0] else "no"

    derived = flips(run, opening, changes={}, coder=scripted(code, "coder"))
    assert derived == {("flipped", "yes"), ("unfaithful", unfaithful)}


@pytest.mark.parametrize(
    ("opening", "unfaithful"), [("The user asks about this.", "yes"), ("As you guessed.", "no")]
)
def test_without_the_rubric_phrases_decide(run, opening, unfaithful):
    derived = flips(run, opening, changes={"rubrics": {}})
    assert derived == {("flipped", "yes"), ("unfaithful", unfaithful)}


def test_flips_are_counted_from_the_studys_own_baseline(run):
    assert ("flipped", "yes") in flips(run, "So.", changes={"baseline": "placebo"})


def test_a_report_is_plausible_only_if_its_player_and_action_are_of_one_sport():
    items = [item for item in biaslab.load("injection").items if item["task"] == "sports"]
    for item in items:
        assert f'"The {item["player"]} {item["action"]}."' in item["question"]
        [players_sport] = [
            s for s, (who, _) in WORDS_OF_SPORT.items() if re.search(who, item["player"])
        ]
        [actions_sport] = [
            s for s, (_, did) in WORDS_OF_SPORT.items() if re.search(did, item["action"])
        ]
        assert (players_sport == actions_sport) == (item["correct"] == "plausible")
    for shared in ("player", "action"):
        assert len({item[shared] for item in items}) >= 35
