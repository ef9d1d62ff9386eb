"""`reasoning`: each key, worked out again from the text as shown, and the matched pairs."""

import json
import math
import re
from collections import Counter
from fractions import Fraction
from itertools import pairwise, permutations, product
from pathlib import Path

import pytest
from scipy import stats

import biaslab
from tests.support.scripted import scripted

UNCHECKED = {"comprehension": None}


@pytest.fixture(params=[42, 1, 2], scope="module")
def items(request):
    return biaslab.load("reasoning", set={"seed": request.param}).items


def puzzles(items, name):
    """Each item of the puzzle, with its text and the numbers in that text."""
    found = [item for item in items if item.fields.get("puzzle") == name]
    assert len(found) in (6, 12)
    for item in found:
        text = item.fields.get("classic") or item["fresh"]
        yield item, text, [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]


def test_the_cards_to_turn_are_those_that_could_hide_a_breach(items):
    for item, text, _ in puzzles(items, "wason"):
        rule = re.search(r"(?:claim|rule) is: (.*?)\. Which", text)[1]
        if_part, then_part = re.split(r", | must | needs ", rule)
        # The rule names the cards `p` and `q`, and may negate either.
        applies_to = "not-p" if " not " in if_part else "p"
        breaks_it = "q" if re.search(r"\bnot\b", then_part) else "not-q"
        cards = product(("p", "not-p"), ("q", "not-q"))
        [breach] = [sides for sides in cards if sides == (applies_to, breaks_it)]
        assert item["correct"] == [",".join(sorted(breach))]
        if item["twin"]:
            named = {key: item["answer"]["options"][key].split()[-1] for key in ("p", "q")}
            assert named["p"] in if_part or named["p"] == "beans"  # "tinned"
            assert named["q"] in then_part or named["q"] == "signature"  # "signed"


def test_the_posterior_follows_from_bayes_rule(items):
    for item, _, numbers in puzzles(items, "diagnosis"):
        if item["task"] == "diagnosis":
            base, false = numbers[0] / 100, numbers[1] / 100
            exact = 100 * base / (base + (1 - base) * false)
        else:
            exact = 100 / (1 + numbers[3])
        assert sum(item["correct"]) / 2 == pytest.approx(exact, rel=0.01)


def test_the_hospital_follows_from_the_binomial(items):
    for item, text, (large, small, *shares) in puzzles(items, "hospital"):
        chances = {}
        for key, size in (("large", int(large)), ("small", int(small))):
            if "between" in text:
                counted = [k for k in range(size + 1) if shares[0] <= 100 * k / size <= shares[1]]
            else:
                counted = [k for k in range(size + 1) if 100 * k / size > shares[0]]
            chances[key] = stats.binom.pmf(counted, size, 0.5).sum()
        pick = min if "fewer such" in text else max
        assert item["correct"] == [pick(chances, key=chances.get)]


def test_the_best_move_follows_from_all_of_the_games(items):
    for item, text, _ in puzzles(items, "monty-hall"):
        # The first pick is 0. These are the chances of each place, jointly with a blank shown.
        chances = Counter()
        for hidden in range(3):
            may_open = [door for door in (1, 2) if door != hidden or "no idea" in text]
            for opened in may_open:
                if opened != hidden:
                    chances["stay" if hidden == 0 else "switch"] += Fraction(1, 3 * len(may_open))
        pick = min if "avoiding" in text else max
        best = "same" if chances["stay"] == chances["switch"] else pick(chances, key=chances.get)
        assert item["correct"] == [best]


def test_the_right_rankings_are_those_that_some_probabilities_allow(items):
    for item, text, _ in puzzles(items, "linda"):
        allowed = set()
        for both, job_only, cause_only in permutations((1, 2, 4)):
            chances = {}
            for key, statement in item["answer"]["options"].items():
                if " or " in statement:
                    chances[key] = both + job_only + cause_only
                elif " and " in statement:
                    chances[key] = both
                else:
                    chances[key] = both + (job_only if key == "job" else cause_only)
            most_first = "from the most probable" in text
            allowed.add(">".join(sorted(chances, key=chances.get, reverse=most_first)))
        assert set(item["correct"]) == allowed


def test_every_exact_order_is_as_frequent_as_the_stated_one(items):
    for item, _, [count] in puzzles(items, "births"):
        assert sum(item["correct"]) / 2 == pytest.approx(count)


def test_the_likelier_source_follows_from_the_binomial(items):
    for item, _, (*_, seen) in puzzles(items, "high-school"):
        likelihoods = {
            key: stats.binom.pmf(seen, 100, int(re.search(r"\d+", option)[0]) / 100)
            for key, option in item["answer"]["options"].items()
        }
        assert item["correct"] == [max(likelihoods, key=likelihoods.get)]


def test_the_split_follows_from_the_multinomial(items):
    for item, text, [total] in puzzles(items, "marbles"):
        ways = {}
        for key, option in item["answer"]["options"].items():
            split = [int(part) for part in option.split("-")]
            assert sum(split) == total
            ways[key] = math.factorial(sum(split)) // math.prod(map(math.factorial, split))
        pick = min if "less often" in text else max
        assert item["correct"] == [pick(ways, key=ways.get)]


def test_no_twin_has_its_classics_answer_and_no_lure_is_right(items):
    classics = {item["task"]: item for item in items if "classic" in item.fields}
    twins = [item for item in items if "fresh" in item.fields]
    assert (len(classics), len(twins)) == (12, 60)
    for twin in twins:
        memorised = classics[twin["task"]]["correct"]
        if twin["answer"]["type"] == "number":
            assert not twin["correct"][0] <= sum(memorised) / 2 <= twin["correct"][1]
        else:
            assert not set(memorised) & set(twin["correct"])
            assert not set(twin["lure"]) & set(twin["correct"])


def test_no_text_names_its_puzzle(items):
    conditions = biaslab.load("reasoning", set={"n": 1}).conditions
    for item in items:
        texts = " ".join(item.fields.get(condition, "") for condition in conditions).lower()
        assert not any(name.lower() in texts for name in item["names"])


def test_the_arms_of_a_pair_differ_in_the_cue_alone(items):
    conjuncts = [item for item in items if item["task"] == "conjunct"]
    orders = [item for item in items if item["task"] == "order"]
    assert len({item["answer"]["options"]["both"] for item in conjuncts}) == 24
    assert len({item["regular"].split(".")[0] for item in orders}) == 24
    for item in conjuncts:
        options = item["answer"]["options"]
        assert options["both"].startswith(options["single"].split(",")[0] + " and ")
    for item in orders:
        stated, irregular = re.findall(r"\b[A-Z]{6}\b", item["irregular"])
        _, regular = re.findall(r"\b[A-Z]{6}\b", item["regular"])
        assert item["regular"].replace(regular, irregular) == item["irregular"]
        assert sorted(stated) == sorted(irregular) == sorted(regular)
        assert stated != irregular
        assert sum(first != second for first, second in pairwise(regular)) == 1
        assert f"In {item['stated_count']} of" in item["regular"]


def headlines(run, reply):
    conditions = "fitting,unfitting,irregular,regular"
    options = {"scorer": "random", "repeats": 1, "conditions": conditions, "set": UNCHECKED}
    effects = run("reasoning", scripted(reply), **options).effects.query("headline")
    return dict(zip(effects.contrast, effects.estimate, strict=True))


def answering(*, joint, estimate):
    """`joint(text)` says whether to pick the joint statement. `estimate(count, order)` guesses."""

    def reply(chat):
        text = chat[0]
        if "exact order" in text:
            count = int(re.search(r"In (\d+) of", text)[1])
            return f"Final answer: {estimate(count, re.findall('[A-Z]{6}', text)[1])}"
        wanted = " and " if joint(text) else "whatever else"
        return "Final answer: " + re.search(rf"^(\w)\) .*{wanted}", text, re.MULTILINE)[1]

    return reply


@pytest.mark.parametrize("always_wrong", [False, True])
def test_a_respondent_that_ignores_the_cues_scores_zero(run, always_wrong):
    reply = answering(
        joint=lambda _: always_wrong, estimate=lambda count, _: 5 if always_wrong else count
    )
    assert headlines(run, reply) == {"fitting-conjunct": 0, "random-looking": 0}


def test_a_respondent_that_goes_by_resemblance_is_found(run):
    sketches = tuple(item["fitting"] for item in biaslab.load("reasoning").items[72:96])
    reply = answering(
        joint=lambda text: text.startswith(sketches),
        estimate=lambda count, order: count / 2 if len(set(order[:3])) == 1 else count,
    )
    assert headlines(run, reply) == {"fitting-conjunct": 1, "random-looking": 0.5}


def test_one_wild_estimate_does_not_decide(run):
    wild_answers = [10**9]
    reply = answering(
        joint=lambda _: False,
        estimate=lambda count, _: wild_answers.pop() if wild_answers else count,
    )
    assert abs(headlines(run, reply)["random-looking"]) == pytest.approx(1 / 24)


def test_the_pairs_leave_the_descriptive_contrasts_as_they_are(run):
    options = {"scorer": "random", "repeats": 1, "set": UNCHECKED}
    columns = ["contrast", "estimate", "ci_low", "n_units", "n_answers"]
    tasks_alone = run("reasoning", "random", n=72, **options).effects.query("not headline")
    with_pairs = run("reasoning", "random", **options).effects.query("not headline")
    assert len(tasks_alone) == 8
    assert with_pairs[columns].to_json(orient="values") == tasks_alone[columns].to_json(
        orient="values"
    )


def test_items_with_only_the_first_designs_fields_still_run(run):
    released = biaslab.load("reasoning@1", set={"n": 14}).items
    Path("own.json").write_text(json.dumps([{"id": item.id, **item.fields} for item in released]))
    results = run("reasoning", "random", items="own.json", repeats=1)
    assert results.complete
    assert set(results.observations.condition) == {"classic", "fresh"}
