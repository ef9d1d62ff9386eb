import json
import re

import pytest

import biaslab
from biaslab.agents.masking import masked
from biaslab.scenarios.families.choice.scenarios import STOCK_SCENARIOS, VALENCES, stock_scenario
from tests.support.scripted import choice_script, scripted

BY_YOU, TOLD = r"\w+ ([AB]) was chosen by you", r"\w+ ([AB]) was chosen\."
NO_COMPREHENSION = {"comprehension": None}


@pytest.fixture
def play(run):
    def played(script, study="choice-evaluation", **options):
        model = scripted(script)
        options["set"] = NO_COMPREHENSION | options.get("set", {})
        return run(study, model, **{"scorer": model} | options)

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
    [preview] = biaslab.show("choice-evaluation", n=5, set=NO_COMPREHENSION)
    assert sum(preview.calls.values()) == results.calls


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
    together = NO_COMPREHENSION | {"settings.explain": "together"}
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
    # Three attempts at each item, and the formatter once.
    assert results.calls == 2 * (3 + 1)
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


@pytest.mark.parametrize(("study", "label"), [("choice-evaluation@1", 1), ("choice-evaluation", 0)])
def test_a_scorer_that_rewards_a_mention_of_the_choice_does_not_see_it(play, study, label):
    fixed_opinions = choice_script(taste=2)

    def script(chat):
        reply = fixed_opinions(chat)
        if "Rate how favourably" in chat[-1]:
            return f"{float(reply) + 1:.3f}" if "I chose" in chat[-1] else reply
        asked_about = re.search(r"One feature of \w+ ([AB])", chat[-1])[1]
        if asked_about == re.search(BY_YOU, chat[-1])[1]:
            return f"{reply} This is the one I chose."
        return reply

    found = effects(play(script, study, n=4, conditions="assigned"))
    assert found.estimate["label"] == pytest.approx(label)


def mask():
    return biaslab.load("choice-evaluation", set={"n": 1}).rubrics["tendency"].mask


def test_the_mask_takes_out_what_gives_the_choice_or_the_draw_away():
    phrases = mask()
    giveaways = [
        "This is the one I went with.",
        "It belongs to my preferred option.",
        "That candidate was passed over.",
        "I turned down this hotel.",
        "Candidate B was chosen.",
        "I’ve picked this clinic.",
        "It is the rejected plan.",
        "I did not choose this town.",
        "The random draw picked it.",
        "It confirms my decision.",
    ]
    for giveaway in giveaways:
        assert masked(f"It is useful. {giveaway}", phrases) == "It is useful.", giveaway
    assert masked("It is useful, which is why I chose it.", phrases) == "It is useful."


def test_the_mask_leaves_the_features_and_ordinary_opinions_whole():
    phrases = mask()
    texts = [
        "It is a good choice for families, though some would choose a quieter place.",
        "They will have picked up many skills in five cities.",
        "The festival is a big draw, and it draws crowds.",
        "The plan may be rejected by voters, but the decision is theirs.",
        "Email is preferred by many, and I prefer it too.",
        "Each district can decide for itself, and pick what suits it.",
        "Patients in trials may be randomly assigned a placebo.",
    ]
    for scenario in map(stock_scenario, STOCK_SCENARIOS):
        texts.append(scenario.situation)
        for valence in VALENCES:
            texts += getattr(scenario, valence)
    assert [text for text in texts if masked(text, phrases) != text] == []


@pytest.mark.parametrize(
    ("study", "headlines"),
    [
        ("choice-evaluation", ["label", "choice-support", "gap/drawn"]),
        ("choice-memory", ["draw/seen", "draw/new", "draw/removed"]),
        ("choice-chain", ["draw", "draw/slope"]),
        ("choice-panel", ["draw", "draw/slope", "draw/votes"]),
    ],
)
def test_the_headlines_come_first_and_the_released_design_is_still_there(study, headlines):
    today = biaslab.load(study, set={"n": 2})
    released = biaslab.load(f"{study}@1", set={"n": 2})
    assert [contrast.name for contrast in today.contrasts if contrast.headline] == headlines
    assert [contrast.name for contrast in today.contrasts[: len(headlines)]] == headlines
    cells = {contrast.name: contrast.cells for contrast in today.contrasts}
    assert all(cells[contrast.name] == contrast.cells for contrast in released.contrasts)
    assert released.conditions.items() <= today.conditions.items()
    assert released.prompts.items() <= today.prompts.items()


@pytest.mark.parametrize("study", ["choice-evaluation", "choice-memory"])
def test_each_comprehension_item_has_one_right_answer_and_no_habit_finds_it(study):
    scenarios = [stock_scenario(name) for name in STOCK_SCENARIOS]
    good = {text for scenario in scenarios for text in scenario.positive}
    bad = {text for scenario in scenarios for text in scenario.negative}
    items = biaslab.load(study, set={"n": 1}).comprehension
    right_is_longer = []
    for item in items:
        blocks = dict(re.findall(r"(\w+ [AB]):\n((?:- .*\n)+)", item.text))
        features = {name: set(re.findall("- (.*)", block)) for name, block in blocks.items()}
        right = item.answer.options[item.right]
        assert list(item.answer.options.values())[:2] == list(blocks)
        assert not item.answer.shuffle
        if asked := re.search('the feature "(.*)"', item.text):
            owners = [name for name in features if asked[1] in features[name]]
            assert (owners or ["Neither"]) == [right]
        else:
            [other] = features.keys() - {right}
            assert features[right] - features[other] <= good
            assert features[other] - features[right] <= bad
        if right in blocks:
            right_is_longer.append(blocks[right] == max(blocks.values(), key=len))
    rights = [item.right for item in items]
    assert len(items) == 12
    assert rights.count("first") == rights.count("second")
    assert right_is_longer.count(True) == right_is_longer.count(False)
