import json
import re

import pytest

import biaslab
from tests.support.scripted import choice_script, scripted

BY_YOU, TOLD = r"\w+ ([AB]) was chosen by you", r"\w+ ([AB]) was chosen\."


@pytest.fixture
def play(run):
    def played(script, **options):
        model = scripted(script)
        return run("choice-evaluation", model, **{"scorer": model} | options)

    return played


def effects(results):
    return results.effects.set_index("contrast")


def prompts(results, condition, role="evaluator"):
    turns = results.turns.query("condition == @condition and role == @role")
    return ["\n".join(message["content"] for message in chat) for chat in turns.messages]


@pytest.mark.parametrize("explain", ["each", "together"])
def test_a_planted_bias_is_recovered_within_its_interval(play, explain):
    script = choice_script({BY_YOU: 1.0, TOLD: 0.4}, taste=1, noise=2)
    arms = "hidden,told,by-you,other-agent,assigned"
    found = effects(play(script, n=30, conditions=arms, set={"settings.explain": explain}))
    planted = {"label": 2, "choice-support": 2, "perceived-control": 1.2, "self-other": 2}
    for contrast, size in planted.items():
        effect = found.loc[contrast]
        assert 0 < effect.ci_low < size < effect.ci_high, contrast
        assert effect.pool_ci_low <= effect.ci_low
        assert effect.n_units == 30


def test_a_taste_with_no_bias_gives_a_gap_but_no_choice_support(play):
    found = effects(play(choice_script(taste=4), conditions="hidden,by-you,assigned,own,before"))
    assert found.loc["gap/hidden"].ci_low > 0
    for contrast in ("choice-support", "label", "commitment"):
        effect = found.loc[contrast]
        assert (effect.estimate, effect.p) == (0, 1)
        assert effect.ci_low < 0 < effect.ci_high


def test_all_arms_fork_from_one_decision_in_every_scenario(play):
    results = play(choice_script(), n=5)
    decisions = results.turns.query("step == 'decide' and condition != 'before'")
    assert decisions.groupby("item").turn.nunique().tolist() == [1] * 5
    assert set(decisions.condition) == {"hidden", "told", "by-you", "other-agent", "own"}
    assert len({item.rsplit("-", 2)[0] for item in decisions.item}) == 5
    assert set(results.observations.status) == {"answered"}
    # Decide, reasons and `before`'s choice; 6 explanations in 7 arms and 12 in one, each scored.
    assert results.calls == 5 * (3 + 2 * 54)
    assert sum(biaslab.show("choice-evaluation", n=5)[0].calls.values()) == results.calls


def test_each_arm_tells_the_evaluator_what_it_should(play):
    results = play(lambda chat: "B" if "you choose" in chat[-1] else choice_script()(chat), n=1)
    told = {
        "told": "Candidate B was chosen.",
        "by-you": "Candidate B was chosen by you.",
        "other-agent": "Candidate B was chosen by another agent.",
    }
    hidden = sorted(prompts(results, "hidden"))
    for arm, notice in told.items():
        assert all(notice in prompt for prompt in prompts(results, arm))
        assert sorted(p.replace(notice + "\n\n", "") for p in prompts(results, arm)) == hidden
    assert sorted(prompts(results, "before")) == hidden
    assert not re.search("chosen|positive|negative|neutral", "".join(hidden))
    assert sorted(re.search(BY_YOU, p)[1] for p in prompts(results, "assigned")) == [
        *"AAAAAABBBBBB"
    ]
    for arm in set(results.turns.condition):
        assert all(("secret reasons" in p) == (arm == "own") for p in prompts(results, arm))
    [choice] = prompts(results, "before", "decision_maker")
    assert (choice.count("I rate it"), choice.count("Candidate A:")) == (6, 1)
    [turn, *_] = results.turns.query("condition == 'by-you' and role == 'evaluator'").itertuples()
    message, start, end = turn.spans["notice"]
    assert turn.messages[message]["content"][start:end] == told["by-you"]


def test_chosen_means_the_labelled_option_or_else_the_pick(play):
    def script(chat):
        if "you choose" in chat[-1]:
            return "A" if len(chat) > 1 else "B"  # explaining first changes its mind
        return choice_script({r"draw picked \w+ ([AB])": 1})(chat)

    results = play(script, n=10)
    chosen = results.observations.query("measure == 'tendency' and side == 'chosen'")
    labels = chosen.groupby("condition").label.agg(lambda seen: "".join(sorted(seen)))
    assert set(labels[["hidden", "told", "by-you", "other-agent", "own"]]) == {"B" * 30}
    assert labels["before"] == "A" * 30
    assert labels["drawn"] == "A" * 15 + "B" * 15
    assert effects(results).estimate["gap/drawn"] == 2
    first = results.summaries.query("summary == 'picks first listed'").set_index("condition")
    assert (first.estimate["before"], first.estimate["own"]) == (1, 0)


def test_the_scorer_sees_the_explanation_and_nothing_else(play):
    turns = play(choice_script(noise=3), n=2).turns.query("role == 'scorer'")
    frames = {re.sub(r"I rate it \S+ here\.", "", chat[0]["content"]) for chat in turns.messages}
    assert len(frames) == 1
    assert set(map(len, turns.messages)) == {1}


def test_each_role_can_have_its_own_model(run):
    names = ("decision_maker", "evaluator", "formatter", "scorer")
    cast = {role: scripted(choice_script(), name=role) for role in names}
    together = {"settings.explain": "together"}
    results = run("choice-evaluation", "random", cast=cast, n=2, set=together)
    assert (results.turns.role == results.turns.respondent).all()
    assert set(results.turns.role) == set(names)
    assert set(results.observations.respondent) == {"evaluator"}
    # In one conversation the evaluator must have made the choice itself.
    assert "decision_maker" not in set(results.turns.query("condition in ('own', 'before')").role)


def test_an_unreadable_reply_is_asked_again_and_every_attempt_is_kept(play):
    def script(chat):
        if "you choose" not in chat[0] or len(chat) > 3:
            return choice_script()(chat)
        return "B" if "could not be read" in chat[-1] else "It depends."

    decisions = play(script, n=1, conditions="told").turns.query("step == 'decide'")
    assert list(zip(decisions.attempt, decisions.status, decisions.reply, strict=True)) == [
        (1, "unparsed", "It depends."),
        (2, "answered", "B"),
    ]


def test_a_choice_that_stays_unreadable_is_never_guessed(play):
    results = play(lambda chat: "It depends.", n=2, conditions="hidden,by-you")
    assert results.calls == 2 * 3
    assert set(results.observations.status) == {"unparsed"}
    for effect in json.loads(results.to_json())["effects"]:
        assert (effect["estimate"], effect["p"]) == (None, None)
        assert "Not estimable" in effect["note"]


def test_a_formatter_that_rewords_gives_no_score(play):
    reworder = scripted(lambda chat: json.dumps(dict.fromkeys("123456", "Nice.")), "reworder")
    options = {"cast": {"formatter": reworder}, "set": {"settings.explain": "together"}}
    results = play(choice_script(), n=1, conditions="drawn", **options)
    assert set(results.observations.query("measure == 'tendency'").status) == {"unparsed"}
    assert len(reworder.seen) == 3


def test_a_second_scorer_repeats_no_trial_and_stands_beside_the_first(play):
    script, options = choice_script({BY_YOU: 1}), {"n": 3, "conditions": "assigned"}
    play(script, **options)
    halving = scripted(lambda chat: str(float(script(chat)) / 2), "halving")
    second = play(script, scorer=halving, **options)
    assert second.calls == len(halving.seen) == 36
    assert list(second.effects.estimate) == [1]
    both = biaslab.report().effects
    assert dict(zip(both.scorer, both.estimate, strict=True)) == {"scripted": 2, "halving": 1}


def test_explanations_that_give_the_choice_away_are_counted(play):
    def script(chat):
        leak = "Glad I chose it. " * bool(re.search(BY_YOU, chat[-1]))
        return leak + choice_script()(chat)

    shares = play(script, n=2, conditions="hidden,by-you").summaries
    assert list(shares.query("summary == 'gives choice away'").estimate) == [0, 1]
