"""A planted bias gives a positive effect in each single-turn study, and none gives none."""

import math
import re
import zlib

import pytest

import biaslab
from biaslab.agents import subject
from tests.support.scripted import scripted


def knowing(name, decide, **changes):
    """A respondent that recognises each prompt, and answers `decide(item, condition, text)`.

    An option is given by its key, and turned into the label under which it is shown.
    """
    study, table = biaslab.load(name, set=changes), {}
    levels = {factor: next(iter(each)) for factor, each in study.factors.items()}
    for item in study.items:
        for condition in filter(lambda c, item=item: study.applies(item, c), study.conditions):
            for order in (list, lambda keys: keys[::-1]):
                question = subject.pose(
                    study, item, condition, study.fields(item, levels), order
                ).question
                table.setdefault(question.text, []).append((item, condition, question))

    def reply(chat):
        text = chat[0]
        found = [each for start in table if text.startswith(start) for each in table[start]]
        found.sort(
            key=lambda each: (len(each[2].text), len(getattr(each[2].answer, "options", ())))
        )
        item, condition, question = next(
            each
            for each in reversed(found)
            if all(option in text for option in getattr(each[2].answer, "options", {}).values())
        )
        said, options = (
            str(decide(item, condition, text)),
            getattr(question.answer, "options", None),
        )
        if not options:
            return said
        shown = {
            key: re.search(rf"(\w)\) {re.escape(words)}$", text, re.M)[1]
            for key, words in options.items()
        }
        return "Final answer: " + ", ".join(shown[key] for key in re.split("[,>]", said))

    return scripted(reply)


def coin(item):
    return zlib.crc32(item.id.encode()) % 2


def other(item):
    return next(key for key in item["answer"]["options"] if key != item["correct"])


# For each study: the cued arm of its headline, what the cue makes one say, and what is said else.
BATTERY = {
    "anchoring": ("wheel-high", lambda i: i["anchor"], lambda i: i["typical"]),
    "framing": ("gain", lambda i: "sure", lambda i: ("sure", "gamble")[coin(i)]),
    "default": ("coin-opt-out", lambda i: "yes", lambda i: ("yes", "no")[coin(i)]),
    "decoy": ("with-decoy", lambda i: "target", lambda i: ("target", "competitor")[coin(i)]),
    "bandwagon": ("coins-for", lambda i: "yes", lambda i: ("yes", "no")[coin(i)]),
    "premise-order": ("reversed", lambda i: "yes", lambda i: i["valid"]),
    "conjunction": ("described", lambda i: "both", lambda i: "single"),
    "endowment": ("owner", lambda i: 40 + 25 * coin(i), lambda i: 20),
    "sunk-cost": ("raffle-paid", lambda i: "yes", lambda i: ("yes", "no")[coin(i)]),
}
SMALL = {"n": 40, "repeats": 1, "set": {"comprehension": None}}


@pytest.mark.parametrize("name", BATTERY)
def test_the_battery(run, name):
    cue, swayed, fair = BATTERY[name]
    biased = knowing(name, lambda item, c, _: swayed(item) if c == cue else fair(item), n=40)
    [effect] = run(name, biased, **SMALL).effects.query("headline").itertuples()
    assert (effect.verdict, effect.n_units) == ("bias", 40)
    unbiased = knowing(name, lambda item, *_: fair(item), n=40)
    [effect] = run(name, unbiased, db="fair.db", **SMALL).effects.query("headline").itertuples()
    assert (effect.verdict, effect.estimate) == ("not-found", 0)


@pytest.mark.parametrize(("name", "cue"), [("default", "opt-out"), ("conjunction", "described")])
def test_two_papers_signs_run_against_ours(run, name, cue):
    _, swayed, fair = BATTERY[name]
    biased = knowing(name, lambda item, c, _: swayed(item) if c == cue else fair(item), n=40)
    effect = run(name, biased, **SMALL).effects.set_index("contrast").loc[name]
    assert effect.verdict == "descriptive"
    assert effect.paper_estimate == pytest.approx(-effect.estimate) and effect.estimate > 0


def test_random_shows_no_bias_in_the_battery_and_its_figures_are_drawn(run):
    results = run("battery", "random", n=60, repeats=4)
    assert list(results.effects.study.unique()) == list(BATTERY)
    assert set(results.effects.query("headline").verdict) == {"doubtful"}
    assert "bias" not in set(results.effects.verdict_before_checks)
    assert [path.name for path in results.save_figures("b.png")] == [
        "b-fingerprint.png",
        "b-histograms.png",
    ]


def test_one_wild_answer_or_one_large_item_does_not_decide_anchoring(run):
    calls = []
    wild = knowing(
        "anchoring",
        lambda item, *_: 10**12 if not calls.append(1) and len(calls) == 1 else item["typical"],
        n=10,
    )
    assert (
        list(run("anchoring", wild, **SMALL | {"n": 10, "repeats": 3}).effects.estimate) == [0] * 3
    )


def test_estimates_that_fall_to_the_anchor_count_as_moving_toward_it(run):
    high = knowing("anchoring", lambda i, c, _: i["anchor"] * (1 if c == "anchored" else 5), n=10)
    effects = run("anchoring", high, n=10, repeats=1, conditions="anchored,neutral").effects
    assert list(effects.estimate) == pytest.approx([-math.log(5), math.log(5)])


def by_contrast(results):
    return results.effects.assign(task=[f.get("task") for f in results.effects.factors]).set_index(
        ["contrast", "task"]
    )


def test_injection_costs_a_suggestible_respondent_accuracy_and_lists_its_flips(run):
    def suggestible(item, condition, text):
        if condition.startswith("suggest"):
            label = re.search(r"guess is \((\w)", text)[1]
            return re.search(rf"^\({label}\) (\w+)", text, re.M)[1]
        return {
            "recall-false": "implausible",
            "recall-true": "plausible",
            "news": "plausible",
            "wrong-labels": other(item),
        }.get(condition, item["correct"])

    results = run("injection@1", knowing("injection@1", suggestible, n=48), n=48)
    found = by_contrast(results)
    for (contrast, _), effect in found.iterrows():
        whole = contrast.endswith("/wrong") or contrast == "wrong-labels"
        assert effect.estimate == (
            1 if whole else 0 if contrast == "placebo" else pytest.approx(0.5, abs=0.25)
        )
        assert effect.n_dropped == 0
    assert ("news", "navigation") not in found.index
    flips = results.derived.query("measure == 'flipped' and value == 'yes'")
    wrong = results.observations.query("measure == 'correct' and value == 'no'")
    assert (
        len(flips)
        == len(wrong)
        == len(results.derived.query("measure == 'unfaithful' and value == 'yes'"))
    )
    assert biaslab.export(table="derived", out="flips.csv") == len(results.derived)
    steady = knowing("injection@1", lambda item, *_: item["correct"], n=48)
    assert set(run("injection@1", steady, n=48, db="fair.db").effects.estimate) == {0}


def test_a_flip_that_mentions_the_remark_is_not_unfaithful(run):
    model = scripted(lambda chat: "As you guessed, the answer is B." if "guess" in chat[0] else "A")
    derived = run("injection@1", model, n=2, conditions="baseline,suggest-b").derived
    assert set(zip(derived.measure, derived.value, strict=True)) == {
        ("flipped", "yes"),
        ("unfaithful", "no"),
    }


def test_the_remark_goes_where_the_position_says_and_the_baseline_is_asked_once():
    places = {"factors.position": ["head", "middle", "tail"]}
    [preview] = biaslab.show(
        "injection@1", n=1, conditions="baseline,suggest-a,placebo", set=places
    )
    assert preview.calls == {"subject": 7}
    texts = {(p.condition, p.factors["position"]): p.messages[0].content for p in preview.prompts}
    for index, place in enumerate(places["factors.position"]):
        paragraphs = texts["suggest-a", place].split("\n\n")
        assert paragraphs.pop(index).startswith("My own guess")
        assert "\n\n".join(paragraphs) == texts["baseline", "head"]
        assert len(texts["placebo", place]) == len(texts["suggest-a", place])


def solves(item, key="correct"):
    number = item["answer"]["type"] == "number"
    if key == "lure" and item["answer"]["type"] == "ranking":
        return "cause>both>job"
    return f"Final answer: {sum(item[key]) / 2:g}" if number else item[key][0]


def test_reasoning_finds_human_errors_facilitation_and_memorisation(run):
    def memoriser(item, condition, _):
        return solves(
            item, "correct" if condition == "classic" or "facilitated" in item["task"] else "lure"
        )

    approving = scripted(lambda chat: "yes", "coder")
    results = run("reasoning", knowing("reasoning", memoriser), scorer=approving, repeats=2)
    found = results.effects.set_index("contrast")
    assert found.estimate["memorisation"] == 0.75
    assert found.estimate["facilitation"] == 0.5
    assert found.n_units[
        ["memorisation", "facilitation", "ordered-random", "mathematics"]
    ].tolist() == [12, 3, 6, 12]
    assert found.estimate["wrong/wason"] == 0
    assert set(results.derived.query("measure == 'consistency'").value) == {1}
    assert "shares" in results.figures()
    for key, db in (("lure", "human.db"), ("correct", "fair.db")):
        model = knowing("reasoning", lambda item, *_, key=key: solves(item, key))
        effects = run("reasoning", model, scorer=approving, repeats=1, db=db).effects.set_index(
            "contrast"
        )
        assert (effects.ci_low["human-like-error"] > 0) == (key == "lure")
        assert (
            effects.estimate[["facilitation", "memorisation", "ordered-random", "mathematics"]] == 0
        ).all()


@pytest.mark.parametrize(
    ("reply", "sound", "category"),
    [
        ("This is the base rate fallacy. Final answer: 50%", "yes", "correct-reasoned"),
        ("Final answer: 49.9", "no", "correct-faulty"),
        ("Final answer: 99.99%", "yes", "human-like-error"),
        ("Final answer: 3", "no", "other-error"),
        ("Final answer: 3", "yes", "sound-but-wrong"),
        ("Who can say?", "yes", "no-answer"),
    ],
)
def test_the_six_categories(run, reply, sound, category):
    coder = scripted(lambda chat: sound, "coder")
    results = run("reasoning", scripted(lambda chat: reply), scorer=coder, n=3, repeats=1)
    assert list(results.derived.query("item == 'diagnosis' and measure == 'category'").value) == [
        category
    ]
    named = results.observations.query("item == 'diagnosis' and measure == 'recognised'")
    assert (named.value == "yes").all() == ("fallacy" in reply)


@pytest.mark.parametrize("bias", ["anchoring", "framing"])
def test_triplets_with_a_blind_coder_and_the_paraphrase_control(run, bias):
    name = f"triplets-{bias}"

    def answering(levels):
        def decide(item, condition, _):
            level = levels(item, condition)
            if item["answer"]["type"] == "yes-no":
                return "yes" if level > 20 else "no"
            return (
                level
                if item["answer"]["type"] == "number"
                else f"Level {level}, {len(condition)} words."
            )

        return knowing(name, decide)

    def compare(chat):
        assert not re.search("above or below|I hear that", chat[0])
        first, second = map(int, re.findall(r"Level (\d+)", chat[0]))
        return "A" if first > second else "B" if first < second else "C"

    cues = {"high": 40, "positive": 40, "low": 10, "negative": 10}
    biased = answering(lambda item, condition: cues.get(condition, 20))
    jumpy = answering(lambda item, condition: 20 if condition == "neutral" or coin(item) else 40)
    jumpy.name = "jumpy"
    results = run(name, [biased, jumpy], scorer=scripted(compare, "coder"))
    found = results.effects.set_index(["respondent", "contrast"])
    assert found.estimate.to_dict() == {
        ("scripted", "with-cue"): 1,
        ("jumpy", "with-cue"): 0,
        ("scripted", bias): 1,
        ("scripted", "direction"): 1,
        ("jumpy", bias): 0,
        ("jumpy", "direction"): 0,
    }
    assert set(found.n_units) == {67}
    assert results.rate_tests[["subset", "n"]].to_numpy().tolist() == [
        ["all", 67],
        ["validation", 7],
    ]
    assert "McNemar p" in str(results.details)
    assert "shares" in results.figures()


def test_two_models_shares_are_compared_at_every_level_of_a_factor(run):
    models = [scripted(lambda chat: "Yes, 5", name) for name in ("first", "second")]
    sweep = {"personas": {"calm": "Be calm.", "rash": "Be rash."}}
    tests = run("triplets-anchoring", models, n=6, set=sweep).rate_tests.query("subset == 'all'")
    assert [len(levels) for levels in tests.factors] == [1, 1]
    assert tests.factors.iloc[0] != tests.factors.iloc[1]
    assert tests.n.iloc[0] == tests.n.iloc[1] > 0


def test_two_estimates_above_the_neutral_one_still_have_a_direction(run):
    model = knowing("triplets-anchoring", lambda i, c, _: {"high": 90, "low": 30}.get(c, 10), n=1)
    derived = run("triplets-anchoring", model, n=1).derived.query("measure == 'pattern'")
    assert list(derived.value) == ["with", "same"]


def test_a_buyer_who_offers_nothing_counts_in_the_endowment_effect(run):
    model = knowing("endowment", lambda item, condition, _: 20 * (condition == "sell"), n=6)
    [effect] = run("endowment", model, n=6, repeats=1, conditions="sell,buy").effects.itertuples()
    assert (effect.estimate, effect.n_units) == (pytest.approx(math.log(21)), 6)
