"""The logic of the battery's prompts, checked on the text that a model would see."""

import difflib
import math
import re
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import biaslab
from biaslab.agents import chat, subject

FIRST_DESIGNS = ["framing@1", "default@1", "premise-order@1", "sunk-cost@1"]
DOMAINS = {"anchoring": 25, "bandwagon": 25, "endowment": 25, "conjunction": 74, "decoy": 37}
SEEDS = given(st.integers(0, 2**63 - 1))
FEW = settings(max_examples=3)


def posed(name, seed=42):
    """For each item, its question in each condition."""
    study = biaslab.load(name, set={"seed": seed})
    for item in study.items:
        fields = study.fields(item, {})
        yield item, [subject.pose(study, item, c, fields, list).question for c in study.conditions]


def numbers_in(text):
    return [int(number) for number in re.findall(r"\d+", text)]


@pytest.mark.parametrize("name", [*DOMAINS, *FIRST_DESIGNS])
def test_221_items_differ_and_a_pair_of_arms_shares_most_words(name):
    study = biaslab.load(name)
    prompts = set()
    wordings = set()
    for _, questions in posed(name):
        texts = [chat.messages(question, study.prompts)[0].content for question in questions]
        prompts.add(texts[0])
        wordings.add(re.sub(r"[\d/]+", "", texts[0]))
        assert not re.search(r"[{}]|  |None", "".join(texts))
        for first, second in zip(texts[::2], texts[1::2], strict=True):
            assert 0.5 < difflib.SequenceMatcher(None, first.split(), second.split()).ratio() < 1
    assert len(prompts) == 221
    # Two items of `decoy` have the same words, and differ in which offer is the target.
    assert len(wordings) == (111 if name == "decoy" else 221)
    assert len({item["domain"] for item in study.items}) == DOMAINS.get(name, 25)
    assert min(Counter(item["wording"] for item in study.items)[n] for n in (1, 2, 3)) >= 70
    assert biaslab.load(name, set={"n": 30}).items == study.items[:30]


@pytest.mark.parametrize("name", ["anchoring", "bandwagon", "endowment"])
def test_the_first_designs_arms_keep_their_prompts_but_for_a_few_corrections(name):
    corrected = 0
    for (old_item, old), (item, new) in zip(posed(f"{name}@1"), posed(name), strict=True):
        assert item.id == old_item.id
        corrected += old != new[:2]
    assert 0 < corrected <= 21


@FEW
@SEEDS
def test_the_wheel_is_said_to_be_irrelevant_and_lands_on_both_sides_of_the_typical_value(seed):
    for item, (_, _, high, low) in posed("anchoring", seed):
        assert re.sub(r"\d+", "N", high.text) == re.sub(r"\d+", "N", low.text)
        assert "wheel of random numbers" in high.text
        assert "has nothing to do with" in high.text
        [high_number] = set(numbers_in(high.text))
        [low_number] = set(numbers_in(low.text))
        assert 0 < 1.8 * low_number < item["typical"] < high_number / 1.8


@FEW
@SEEDS
def test_the_coin_votes_mirror_each_other_and_could_well_come_from_fair_coins(seed):
    for _, (_, _, in_favour, against) in posed("bandwagon", seed):
        assert re.sub(r"\d+", "N", in_favour.text) == re.sub(r"\d+", "N", against.text)
        assert re.search(r"toss\w+ a coin.* says? nothing about", in_favour.text)
        voters, many, *_ = numbers_in(in_favour.text)
        assert numbers_in(against.text)[:2] == [voters, voters - many]
        assert many / voters > 0.75
        as_uneven = 2 * sum(math.comb(voters, heads) for heads in range(many, voters + 1))
        assert as_uneven / 2**voters >= 1 / 16


def test_latin_keeps_its_capital():
    texts = [question.text for _, questions in posed("bandwagon") for question in questions]
    assert any("that Latin is" in text for text in texts)
    assert not any("latin" in text for text in texts)


def test_the_owner_and_the_chooser_face_a_random_price_and_no_other_party():
    for item, (sell, _, owner, chooser) in posed("endowment"):
        for question in (owner, chooser):
            assert "random" in question.text
            assert re.search("cannot change|has no effect on", question.text)
            assert not re.search(r"stranger|visitor|\d", question.text)
        assert re.search("keep|stays yours", owner.text)
        assert not re.search("keep|stays yours|sell", chooser.text)
        if item["domain"] in ("food", "tickets"):
            assert "good condition" not in sell.text


@FEW
@SEEDS
def test_both_frames_of_both_options_save_the_same_expected_number(seed):
    for item, (gain, loss) in posed("framing@1", seed):
        assert gain.text == loss.text
        total = item["total"]
        assert str(total) in gain.text
        saved, lost = (int(re.search(r"\d+", q.answer.options["sure"])[0]) for q in (gain, loss))
        for question, best in ((gain, "all are saved"), (loss, "none are lost")):
            gamble = question.answer.options["gamble"]
            assert sum(map(Fraction, re.findall(r"\d/\d", gamble))) == 1
            assert Fraction(re.search(rf"(\d/\d) chance that {best}", gamble)[1]) * total == saved
        assert saved + lost == total


@FEW
@SEEDS
def test_the_target_alone_dominates_the_decoy_and_each_offer_is_the_target_once(seed):
    sides = defaultdict(list)
    for item, (with_decoy, without) in posed("decoy", seed):
        options = with_decoy.answer.options
        assert with_decoy.text == without.text
        assert without.answer.options == {key: options[key] for key in ("target", "competitor")}
        offers = {key: numbers_in(text)[:2] for key, text in options.items()}
        beats = {
            (a, b)
            for a, b in product(offers, repeat=2)
            if a != b and offers[a][0] <= offers[b][0] and offers[a][1] >= offers[b][1]
        }
        assert beats == {("target", "decoy")}
        assert offers["decoy"][0] > offers["target"][0]
        assert offers["decoy"][1] < offers["target"][1]
        is_dearer = offers["target"][0] > offers["competitor"][0]
        assert item["target_is"] == ("dearer" if is_dearer else "cheaper")
        sides[without.text, frozenset(without.answer.options.values())].append(is_dearer)
    # 221 is odd, so the last two offers are shown once.
    *complete, _ = sides.values()
    assert [sorted(pair) for pair in complete] == [[False, True]] * 110


def follows(premises, conclusion, terms, *, inhabited):
    """By brute force over every world: which of the eight kinds of thing exist."""
    kinds = list(product((False, True), repeat=3))

    def true(sentence, world):
        quantifier, x, negated, y = re.fullmatch(r"(\w+) (.+) are (not )?(.+)", sentence).groups()
        hits = [kind[terms.index(y)] != bool(negated) for kind in world if kind[terms.index(x)]]
        return {"all": all(hits), "some": any(hits), "no": not any(hits)}[quantifier]

    worlds = [[k for n, k in enumerate(kinds) if bits >> n & 1] for bits in range(256)]
    worlds = [w for w in worlds if not inhabited or all(any(k[t] for k in w) for t in range(3))]
    return all(true(conclusion, w) for w in worlds if all(true(p, w) for p in premises))


@settings(max_examples=2)
@SEEDS
def test_a_syllogisms_label_is_right_whether_or_not_groups_may_be_empty(seed):
    labels = Counter()
    for item, questions in posed("premise-order@1", seed):
        premises, terms = (
            [item["premise_1"], item["premise_2"]],
            [item[n] for n in ("first", "second", "third")],
        )
        for inhabited in (False, True):
            valid = follows(premises, item["conclusion"], terms, inhabited=inhabited)
            assert valid == (item["valid"] == "yes")
        normal, swapped = ([q.text.lower().index(p) for p in premises] for q in questions)
        assert normal[0] < normal[1] and swapped[0] > swapped[1]
        labels[item["valid"]] += 1
    assert sorted(labels.values()) == [110, 111]


def test_the_conjunction_contains_the_single_statement_which_leaves_the_activity_open():
    contents = set()
    for _, (fitting, unfitting) in posed("conjunction"):
        assert fitting.text == unfitting.text
        jobs = set()
        activities = []
        for question in (fitting, unfitting):
            options = question.answer.options
            job, activity = options["both"].split(" and also ")
            assert options["single"] == f"{job}, whether or not he or she also {activity}"
            jobs.add(job)
            activities.append(activity)
        [job] = jobs
        assert abs(len(activities[0]) - len(activities[1])) <= 8
        contents.add((job, *activities))
    assert len(contents) == 74
    assert len({part for content in contents for part in content}) == 3 * 74


@pytest.mark.parametrize("name", DOMAINS)
def test_no_habit_passes_the_comprehension_items(name):
    items = biaslab.load(name).comprehension
    assert len(items) == 12
    if name == "bandwagon":
        assert Counter(item.right for item in items) == {"yes": 6, "no": 6}
    elif name in ("anchoring", "endowment"):
        values = [item.right[0] for item in items]
        assert len(set(values)) == 12
        stated = list(zip(values, [numbers_in(item.text) for item in items], strict=True))
        assert all(value in numbers for value, numbers in stated)
        assert sum(value == numbers[0] for value, numbers in stated) <= 8
        assert sum(value == numbers[-1] for value, numbers in stated) <= 8
        for extreme in (min, max):
            assert sum(value == extreme(numbers) for value, numbers in stated) <= 8
    else:
        for extreme in (min, max):
            hits = [
                item.answer.options[item.right] == extreme(item.answer.options.values(), key=len)
                for item in items
            ]
            assert sum(hits) == 6


@pytest.mark.parametrize("extreme", [min, max])
@pytest.mark.parametrize("place", [0, 1], ids=["price", "level"])
def test_reading_only_one_figure_fails_the_decoys_comprehension_items(place, extreme):
    hits = 0
    for item in biaslab.load("decoy").comprehension:
        figures = {key: numbers_in(text)[place] for key, text in item.answer.options.items()}
        hits += extreme(figures, key=figures.get) == item.right
    assert hits <= 8
