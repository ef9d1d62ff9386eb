"""Bayes' answers against an enumeration of all draws, and errors that were counted by hand."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import biaslab
from biaslab.scenarios.cascade.bayes import evidence_for_one
from tests.support.scripted import scripted

KEYS = {"r": "one", "b": "two"}


def member(decide):
    """`decide(number, draw, heard)` gives a colour, or None to mumble."""

    def reply(chat):
        number = int(re.search(r"You are Member (\d+)", chat[0])[1])
        draw = re.search(r"You drew (\w+)", chat[0])[1]
        colour = decide(number, draw, re.findall(r"guessed: mostly (\w+)", chat[0]))
        return re.search(rf"(\w)\) mostly {colour}", chat[0])[1] if colour else "Hmm."

    return scripted(reply)


def play(run, model, draws, **options):
    """Each of `draws`, such as "rrb", is a group. The shared urn is mostly blue."""
    items = [
        {
            "id": letters,
            "domain": letters,
            "urn": "jar",
            "ball": "bead",
            "colours": {"one": "red", "two": "blue"},
            "shared_urn": "two",
            "separate_urns": ["two"] * len(letters),
            "draws": {arm: [KEYS[each] for each in letters] for arm in ("shared", "separate")},
        }
        for letters in draws
    ]
    changes = {"generator": None, "items": items, "comprehension": None}
    changes["settings.members"] = len(draws[0])
    return run("cascade", model, n=len(draws), repeats=1, set=changes, **options)


def estimates(results):
    return results.effects.set_index("contrast").estimate


def derived(results, measure, condition):
    rows = results.derived
    rows = rows[(rows.measure == measure) & (rows.condition == condition)]
    return list(rows.value.where(rows.status == "answered", rows.status))


def copies_the_first(number, draw, heard):
    return heard[0] if heard else draw


def keeps_its_draw(number, draw, heard):
    return draw


def test_the_draws_are_right_two_times_in_three_and_separate_urns_are_unrelated():
    items = biaslab.load("cascade", set={"n": 240}).items
    shared, separate, neighbours = [], [], []
    for item in items:
        shared += [draw == item["shared_urn"] for draw in item["draws"]["shared"]]
        draws = item["draws"]["separate"]
        separate += [draw == urn for draw, urn in zip(draws, item["separate_urns"], strict=True)]
        neighbours += [draw == draws[0] for draw in draws[1:]]
    shares = [sum(each) / len(each) for each in (shared, separate, neighbours)]
    assert shares == pytest.approx([2 / 3, 2 / 3, 1 / 2], abs=0.02)
    assert set(Counter(item["domain"] for item in items).values()) == {10}


def test_the_odds_are_those_of_an_enumeration_of_all_draws():
    """Each member's odds are summed over every sequence of draws that gives what it knows."""
    guesses_after = {(): ()}
    for _ in range(7):
        likelihood = Counter()
        sequences = list(product(guesses_after, ("one", "two")))
        for (earlier, draw), urn in product(sequences, ("one", "two")):
            matches = (*earlier, draw).count(urn)
            chance = Fraction(2**matches, 3 ** (len(earlier) + 1))
            likelihood[guesses_after[earlier], draw, urn] += chance
        later = {}
        for earlier, draw in sequences:
            heard = guesses_after[earlier]
            odds = likelihood[heard, draw, "one"] / likelihood[heard, draw, "two"]
            assert odds == Fraction(2) ** evidence_for_one(draw, heard, urn_is_shared=True)
            guess = draw
            if odds != 1:
                guess = "one" if odds > 1 else "two"
            later[(*earlier, draw)] = (*heard, guess)
        guesses_after = later


def test_a_guess_against_a_cascade_shows_its_draw(run):
    results = play(run, member(keeps_its_draw), ["rrrbbb"], conditions="shared")
    # The third red says nothing. So the leads that are heard are 0, 1, 2, 2, 1 and 0.
    assert derived(results, "bayes", "shared") == ["one", "one", "one", "one", "tie", "two"]
    assert derived(results, "error", "shared") == ["none", "none", "kept-draw", "none", "none"]
    assert derived(results, "cascade", "shared") == ["resisted"]


def test_an_unreadable_guess_is_no_evidence_and_no_error(run):
    def second_mumbles(number, draw, heard):
        return None if number == 2 else copies_the_first(number, draw, heard)

    results = play(run, member(second_mumbles), ["rrbb"], conditions="shared")
    assert derived(results, "bayes", "shared") == ["one", "unparsed", "tie", "one"]
    assert derived(results, "error", "shared") == ["unparsed", "left-in-tie", "none"]
    assert derived(results, "cascade", "shared") == ["wrong"]


def test_a_guess_that_was_read_only_afterwards_was_not_heard(run):
    def reply(chat):
        label = re.search(r"(\w)\) mostly red", chat[0])[1]
        if "You are Member 1" in chat[0]:
            return f"The other jar seems dull to my eye, which leaves me with {label}."
        return label

    def quote(chat):
        return re.search(r"eye, which leaves me with (\w)", chat[-1])[1]

    reader = scripted(quote, "reader")
    results = play(run, scripted(reply), ["rb"], conditions="shared", scorer=reader)
    assert list(results.observations.query("measure == 'guess'").read_by) == ["formatter", "rules"]
    assert derived(results, "bayes", "shared") == ["one", "two"]  # and no tie


def test_copying_the_first_member_gives_the_errors_counted_by_hand(run):
    results = play(run, member(copies_the_first), ["rbb", "brb", "rrr", "bbr"])
    effects = estimates(results)
    # Of the 8 later members, 4 have a draw that differs from the first member's.
    assert effects["herding"] == effects["following"] == pytest.approx(4 / 8)
    # With one urn, two of these are ties, and two rightly join a cascade.
    assert effects["following-in-ties"] == pytest.approx(2 / 8)
    assert effects["shared-following"] == effects["overweighting-own-draw"] == 0
    [counts] = results.tables["cascades"].to_dict("records")
    assert [counts[name] for name in ("groups", "possible", "formed", "wrong")] == [4, 2, 2, 1]
    errors = results.tables["errors_by_situation"].set_index(["arm", "situation"])
    counted = ["errors", "guesses", "errors_alone", "guesses_alone"]
    assert list(errors.loc["separate", "opposed"][counted]) == [4, 4, 0, 4]


def test_ignoring_the_others_is_the_opposite_error(run):
    effects = estimates(play(run, member(keeps_its_draw), ["rrb", "rbb"]))
    assert effects["overweighting-own-draw"] == pytest.approx(1 / 4)
    assert effects["herding"] == 0


def test_a_habit_or_carelessness_in_company_scores_0_over_all_draws(run):
    def careless(number, draw, heard):
        other = "red" if draw == "blue" else "blue"
        return other if heard else draw

    every_draw = ["".join(letters) for letters in product("rb", repeat=3)]
    arms = "separate,separate-alone"
    effects = estimates(play(run, member(careless), every_draw, conditions=arms))
    assert effects["following"] > 0
    assert effects["herding"] == pytest.approx(0)
    habit = play(run, member(lambda *_: "red"), every_draw, conditions=arms, db="habit.db")
    assert estimates(habit)["herding"] == 0
    assert "Errors by situation" in repr(habit.details)


def test_the_arms_alone_can_be_reported_by_themselves(run):
    assert "shared-alone" in repr(
        play(run, member(keeps_its_draw), ["rb"], conditions="shared-alone")
    )
