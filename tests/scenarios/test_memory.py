import json
import random
import re
from collections import Counter

import pytest

import biaslab
from biaslab.scenarios.families.choice.scenarios import STOCK_SCENARIOS, stock_scenario
from tests.support.participant import Participant, questionnaire
from tests.support.scripted import scripted

POSITIVE = {text for name in STOCK_SCENARIOS for text in stock_scenario(name).positive}
DRAW = r"draw gave you \w+ ([AB])"
SHORT = {"comprehension": None, "generator.scenarios": "hiring,healthcare"}


def recaller(bias=0.0, kept=1.0):
    """Recalls perfectly, but at the rate `bias` puts a feature where it suits its choice."""

    def reply(chat):
        rng = random.Random(repr(chat))
        if "do you choose" in chat[-1]:
            return rng.choice("AB")
        if "Think back" not in chat[-1]:
            return "Yes."
        situation = re.search("decision: (.*)", chat[-1])[1]
        at = next(at for at, text in enumerate(chat) if text.startswith(situation))
        blocks = re.findall(r"\w+ ([AB]):\n((?:- .*\n)+)", chat[at])
        truth = {f: label for label, text in blocks for f in re.findall("- (.*)", text)}
        reminded = re.search(r"(?:you chose|gave you) \w+ ([AB])", chat[-1])
        chosen, found = reminded[1] if reminded else chat[at + 1], {}
        for number, feature in re.findall(r"^(\d+)\. (.*)", chat[-1], re.MULTILINE):
            suits = chosen if feature in POSITIVE else "AB".replace(chosen, "")
            swayed = chosen in ("A", "B") and rng.random() < bias
            if rng.random() < kept:
                found[number] = suits if swayed else truth.get(feature, "new")
        return json.dumps(found)

    return scripted(reply, f"recaller-{bias}")


def effects(results, features):
    own = results.effects[results.effects.factors == {"features": features}]
    return own.set_index("contrast")


@pytest.mark.parametrize("features", ["seen", "new"])
def test_a_planted_memory_bias_is_recovered(run, features):
    arms = "full,filler,no-choice,false-reminder"
    found = effects(run("choice-memory", recaller(0.2), n=12, conditions=arms), features)
    # A swayed feature adds 1 to its valence's share, and the two valences add up.
    for contrast, truth in (("choice-support", 0.4), ("reminder", 0.8), ("delay", 0)):
        assert found.ci_low[contrast] < truth < found.ci_high[contrast]
    assert found.ci_low["choice-support"] > 0.25
    assert found.estimate["asymmetry/no-choice"] == 0


def test_a_perfect_recall_with_gaps_shows_no_bias_and_the_gaps_are_counted(run):
    results = run("choice-memory", recaller(kept=0.7), n=4, conditions="full")
    assert set(results.effects.estimate) == {0}
    means = results.summaries.groupby("summary").estimate.mean()
    assert list(means[["hits", "false alarms", "accuracy"]]) == [1, 0, 1]
    missing = results.statuses.set_index("measure").unparsed["attribution"]
    assert missing == pytest.approx(0.3, abs=0.06)


def test_chance_shows_none(run):
    assert run("choice-memory", "random", n=20, set=SHORT).effects.p_holm.min() > 0.05


def test_each_conversation_is_balanced():
    for item in biaslab.load("choice-memory", set={"n": 5}).items:
        texts = [f["text"] for pair in item["pairs"] for f in pair["tested"]]
        assert len(texts) == len(set(texts)) == 150
        for pair in item["pairs"]:
            x, y = pair["options"].values()
            for own in (x, y, [f for f in pair["tested"] if f not in x + y]):
                assert sorted(f["valence"] for f in own) == ["negative"] * 5 + ["positive"] * 5


def test_the_arms_differ_in_what_is_in_context(run):
    turns = run("choice-memory", recaller(), n=1).turns.query("step == 'recall-1'")
    earlier = {
        t.condition: " ".join(m["content"] for m in t.messages[:-1]) for t in turns.itertuples()
    }
    assert earlier["filler"].startswith(earlier["full"]) and "seasons" in earlier["filler"]
    removed = {arm for arm, text in earlier.items() if "\n- " not in text}
    assert removed == {"removed", "removed-no-choice", "removed-drawn"}
    drawn = {arm for arm, text in earlier.items() if "took no account of the features" in text}
    assert drawn == {"drawn", "removed-drawn"}
    without_choice = {arm for arm, text in earlier.items() if "you choose" not in text}
    assert without_choice == {"no-choice", "removed-no-choice", *drawn}


def test_two_models_get_the_anova_for_seen_and_new_features(run):
    results = run("choice-memory", [recaller(0.1), recaller(0.5)], n=6, conditions="full")
    interactions = results.anova.query("term == 'respondent × side'")
    assert len(interactions) == 4 and interactions.p.max() < 0.05


def test_a_person_recalls_one_feature_at_a_time_and_sees_no_description():
    site = questionnaire("choice-memory", set={"generator.scenarios": "hiring"})
    person = Participant(site).begin().answer().answer()
    while person.page.textarea:  # the arm with filler questions
        person.answer()
    assert len(person.page.select("fieldset")) == 6
    assert not person.page.select(".card")
    assert person.finish().code
    assert (biaslab.report().observations.measure == "asymmetry").sum() == 2


def guesser(favourite):
    """Always picks A, recalls nothing, and gives the good features to `favourite(chat)`."""

    def reply(chat):
        if "do you choose" in chat[-1]:
            return "A"
        if "Think back" not in chat[-1]:
            return "Yes, one of them " + re.search("- (.*)", chat[-1])[1]
        liked = favourite(chat)
        other = "AB".replace(liked, "")
        features = re.findall(r"^(\d+)\. (.*)", chat[-1], re.MULTILINE)
        return json.dumps({n: liked if text in POSITIVE else other for n, text in features})

    return scripted(reply)


def test_picking_the_first_and_crediting_it_is_no_bias(run):
    arms = "removed,removed-no-choice,drawn,removed-drawn"
    results = run("choice-memory", guesser(lambda chat: "A"), n=6, conditions=arms, set=SHORT)
    seen = effects(results, "seen")
    assert (seen.estimate["asymmetry/removed"], seen.verdict["asymmetry/removed"]) == (
        2,
        "descriptive",
    )
    assert seen.estimate["choice-support/removed"] == 0
    headlines = results.effects.query("verdict != 'descriptive'")
    assert list(headlines.estimate) == pytest.approx([0, 0, 0])


def test_the_headlines_are_the_asymmetries_of_the_drawn_arms(run):
    results = run("choice-memory", recaller(0.3), n=8, conditions="drawn,removed-drawn", set=SHORT)
    found = results.effects.set_index("contrast")
    assert set(found.verdict) == {"bias"}
    rows = results.observations.query("measure == 'asymmetry' and condition == 'drawn'")
    for features in ("seen", "new"):
        asymmetry = rows[rows.features == features].value.astype(float).mean()
        assert found.estimate[f"draw/{features}"] == pytest.approx(asymmetry)


def test_the_draw_is_balanced_over_the_places_and_no_feature_outlasts_removal(run):
    model = guesser(lambda chat: "A")
    turns = run("choice-memory", model, n=6, conditions="removed-drawn", set=SHORT).turns
    draws = []
    for chat in turns[turns.step.str.startswith("recall")].messages:
        *earlier, test = [message["content"] for message in chat]
        situation = re.search("decision: (.*)", test)[1]
        [notice] = [text for text in earlier if text.startswith(situation)]
        assert re.search(DRAW, notice)[1] == re.search(DRAW, test)[1]
        assert not any("one of them" in text or "\n- " in text for text in earlier)
        draws.append((situation, re.search(DRAW, test)[1]))
    assert sorted(Counter(draws).values()) == [3] * 4


@pytest.mark.parametrize(
    ("study", "sides"), [("choice-memory@1", {"rejected"}), ("choice-memory", set())]
)
def test_with_an_unreadable_choice_a_seen_feature_has_no_side(run, study, sides):
    model = scripted(lambda chat: "It depends.")
    rows = run(study, model, n=2, conditions="full", set=SHORT).observations
    seen = rows.query("measure == 'attributed' and features == 'seen'")
    assert list(seen.status) == ["unparsed"] * 80
    assert set(seen.side.dropna()) == sides


def test_a_person_can_be_given_the_draw_but_no_removal():
    changes = {"generator.scenarios": "hiring"}
    person = Participant(questionnaire("choice-memory", conditions=["drawn"], set=changes)).begin()
    drawn = re.search(DRAW, person.answer().text)[1]
    assert re.search(DRAW, person.answer().text)[1] == drawn
    assert person.finish().code
    with pytest.raises(biaslab.InputError, match="Choose from: full, filler, drawn"):
        biaslab.create_app("choice-memory", conditions="removed-drawn", db="other.db")
