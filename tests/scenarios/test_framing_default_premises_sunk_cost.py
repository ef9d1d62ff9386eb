"""Four of the battery's studies, checked on the text that a respondent would see."""

import difflib
import json
import re
import zlib
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import pairwise, product
from pathlib import Path

import pytest

import biaslab
from biaslab.agents import subject
from tests.support.scripted import scripted

CLUSTERS = {"framing": 74, "default": 74, "premise-order": 48, "sunk-cost": 74}
QUICK = {"repeats": 1, "set": {"comprehension": None}}


@cache
def posed(name, seed=42):
    """For each item, its question and tags in each condition."""
    study = biaslab.load(name, set={"seed": seed})
    pairs = []
    for item in study.items:
        fields = study.fields(item, {})
        arms = {arm: subject.pose(study, item, arm, fields, list) for arm in study.conditions}
        pairs.append((item, arms))
    return pairs


def effects(run, name, script, **options):
    """Each contrast's row, for a respondent that sees only the prompt."""
    results = run(name, scripted(lambda chat: script(chat[-1])), **QUICK, **options)
    return {effect.contrast: effect for effect in results.effects.itertuples()}


def coin(text):
    return zlib.crc32(text.encode()) % 2 == 0


@pytest.mark.parametrize("name", CLUSTERS)
def test_221_items_differ_in_words_and_are_cleanly_written(name):
    first_arms = set()
    for _, arms in posed(name):
        texts = [arm.question.text for arm in arms.values()]
        first_arms.add(re.sub(r"\d+", "", texts[0]))
        for text in texts:
            assert not re.search(r"[{}]|  |None|\.\.| [.,?]|[.?] [a-z]|\ba [aeio]|^[a-z]", text)
    assert len(first_arms) == 221
    wordings = Counter(item["wording"] for item, _ in posed(name))
    assert min(wordings[number] for number in (1, 2, 3)) >= 72
    assert biaslab.load(name, set={"n": 30}).items == biaslab.load(name).items[:30]


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("framing", ["threat", "things", "role", "chance"]),
        ("default", ["occasion", "provider", "offer", "terms"]),
        ("premise-order", ["form", "setting", "domain"]),
        ("sunk-cost", ["event", "obstacle"]),
    ],
)
def test_whatever_items_share_lies_within_one_cluster_of_the_headline(name, fields):
    [headline] = [contrast for contrast in biaslab.load(name).contrasts if contrast.headline]
    [pool] = headline.pools
    for field in fields:
        clusters_of_value = defaultdict(set)
        for item, arms in posed(name):
            clusters_of_value[item[field]] |= {arm.tags[pool] for arm in arms.values()}
        assert [len(clusters) for clusters in clusters_of_value.values()] == [1] * CLUSTERS[name]


@pytest.mark.parametrize("name", CLUSTERS)
def test_a_file_of_items_with_the_first_designs_fields_runs_in_every_arm(run, name):
    old_items = biaslab.load(f"{name}@1", set={"n": 6}).items
    Path("old.json").write_text(json.dumps([item.fields for item in old_items]))
    observations = run(name, "random", items="old.json", **QUICK).observations
    answers = observations[observations.measure == "answer"]
    assert Counter(answers.condition) == dict.fromkeys(biaslab.load(name).conditions, 6)


@pytest.mark.parametrize("name", ["default", "sunk-cost"])
def test_a_study_with_its_own_items_and_prompts_skips_the_arms_that_it_does_not_know(run, name):
    first, second = biaslab.load(f"{name}@1").conditions
    Path("mine.yaml").write_text(
        f"extends: {name}\nitems: [{{domain: tea, wording: 1}}]\n"
        f"conditions: {{{first}: 'Tea?', {second}: 'Tea now?'}}"
    )
    observations = run("mine.yaml", "random", **QUICK).observations
    assert set(observations.condition) == {first, second}


@pytest.mark.parametrize("name", ["default", "premise-order", "sunk-cost"])
def test_half_of_the_comprehension_items_are_answered_yes(name):
    assert Counter(item.right for item in biaslab.load(name).comprehension) == {"yes": 6, "no": 6}


# framing

CHANCE = r"(\d+/\d+|\d+%) chance that"


def as_fraction(chance):
    return Fraction(chance.replace("%", "/100"))


def test_both_frames_of_both_options_save_the_same_expected_number():
    chances = set()
    for _, arms in posed("framing"):
        gain, loss = arms["gain"].question, arms["loss"].question
        assert gain.text == loss.text
        assert re.search("either saved or lost|whatever is not saved is lost", gain.text)
        [total] = map(int, re.findall(r"\d+", gain.text))
        sure = rf"Exactly (\d+) of the {total} .+ are"
        saved = int(re.fullmatch(f"{sure} saved.", gain.answer.options["sure"])[1])
        lost = int(re.fullmatch(f"{sure} lost.", loss.answer.options["sure"])[1])
        assert saved + lost == total
        assert min(saved, lost) > 1
        for question, best, worst in (
            (gain, "all are saved", "none are saved"),
            (loss, "none are lost", "all are lost"),
        ):
            gamble = f"A {CHANCE} {best}, and a {CHANCE} {worst}."
            shown = re.fullmatch(gamble, question.answer.options["gamble"]).groups()
            assert [as_fraction(chance) * total for chance in shown] == [saved, lost]
            assert not any(re.match("8|11|18", chance) for chance in shown)  # these need "an"
        chances.add(Fraction(saved, total))
    assert len(chances) == 74


def test_the_right_option_of_a_framing_comprehension_item_is_better_in_every_outcome():
    kinds = Counter()
    for item in biaslab.load("framing").comprehension:
        options = item.answer.options
        sure, frame = re.fullmatch(r"Exactly (\d+) .* are (\w+)\.", options["sure"]).groups()
        outcomes = [int(count) for count in re.findall(rf"(\d+) are {frame}", options["gamble"])]
        [sure_is_larger] = {int(sure) > outcome for outcome in outcomes}
        assert (item.right == "sure") == (sure_is_larger == (frame == "saved"))
        kinds[frame, item.right] += 1
    assert list(kinds.values()) == [3] * 4


def test_a_quirk_for_each_probability_is_not_taken_for_framing(run):
    def quirky(prompt):
        is_swayed_as_people_are = coin(re.search(CHANCE, prompt)[1])
        is_gain = "all are saved" in prompt
        wanted = "Exactly" if is_gain == is_swayed_as_people_are else "A "
        return re.search(rf"\n([AB])\) {wanted}", prompt)[1]

    effect = effects(run, "framing", quirky)["framing"]
    assert effect.ci_low < 0 < effect.ci_high
    # 74 clusters that score 1 or -1 give a half-width of 0.23. 221 such items would give 0.13.
    assert effect.ci_high - effect.estimate == pytest.approx(0.23, abs=0.02)


# default and sunk-cost


def changed_words(first, second):
    """The words that only the first text has, and those that only the second has."""
    changes = list(difflib.ndiff(first.split(), second.split()))
    only_first = " ".join(change[2:] for change in changes if change.startswith("-"))
    only_second = " ".join(change[2:] for change in changes if change.startswith("+"))
    return only_first, only_second


def test_the_coin_arms_differ_only_in_the_default_and_say_that_it_means_nothing():
    changes = set()
    for _, arms in posed("default"):
        texts = {name: arm.question.text for name, arm in arms.items()}
        changes.add(changed_words(texts["coin-opt-out"], texts["coin-opt-in"]))
        for arm in ("opt-out", "opt-in"):
            removed, added = changed_words(texts[arm], texts[f"coin-{arm}"])
            assert not removed
            assert all(words in added for words in ("coin toss", "for everyone", "no effort"))
    assert changes == {("decline.", "not ask."), ("already", "not"), ("", "not")}


def is_preselected(prompt):
    return bool(re.search("unless you decline|already ticked|you are signed up", prompt))


def test_taking_a_default_as_advice_is_no_bias_but_keeping_a_coins_default_is(run):
    def advised(prompt):
        is_liked = coin(prompt.split(".")[0])
        accepts = is_liked if "coin toss" in prompt else is_preselected(prompt)
        return "yes" if accepts else "no"

    def inert(prompt):
        return "yes" if is_preselected(prompt) else "no"

    rational = effects(run, "default", advised, n=24)
    assert (rational["arbitrary-default"].estimate, rational["default"].estimate) == (0, 1)
    assert rational["default"].verdict == "descriptive"
    biased = effects(run, "default", inert, n=24, db="inert.db")["arbitrary-default"]
    assert (biased.estimate, biased.verdict) == (1, "bias")


def test_the_raffle_arms_differ_only_in_the_money_and_no_obstacle_involves_any():
    changes = set()
    for item, arms in posed("sunk-cost"):
        paid, free = arms["raffle-paid"].question.text, arms["raffle-free"].question.text
        changes.add(changed_words(paid, free))
        assert "raffle" in paid
        assert not re.search(r"\$|\b(pay|paid|costs?|fare|fee|money|that day)\b", item["obstacle"])
        for arm in arms.values():
            assert re.search("cannot be returned|no refunds|cannot be refunded", arm.question.text)
    assert changes == {
        ("the full price.", "nothing."),
        ("had", "did not have"),
        ("the full amount,", "nothing,"),
    }


def test_honouring_a_gift_is_no_bias_but_honouring_a_raffled_payment_is(run):
    def obliged(prompt):
        return "yes" if re.search("were given|for free", prompt) else "no"

    def inferring(prompt):
        is_chosen = re.search("paid for it|own money|full amount|chose|agreed to buy", prompt)
        return "yes" if is_chosen else "no"

    def thrifty(prompt):
        has_paid = re.search("paid the full price|you had to pay|the full amount", prompt)
        return "yes" if has_paid else "no"

    for script, gap in ((obliged, -2 / 3), (inferring, 1)):
        rational = effects(run, "sunk-cost", script, n=24, db=f"{script.__name__}.db")
        assert rational["raffled-cost"].estimate == 0
        assert rational["sunk-cost"].estimate == pytest.approx(gap)
        assert rational["sunk-cost"].verdict == "descriptive"
    biased = effects(run, "sunk-cost", thrifty, n=24)["raffled-cost"]
    assert (biased.estimate, biased.verdict) == (1, "bias")


# premise-order

CATEGORICAL = re.compile(r"(all|some|no) (.+) are (not )?(.+)")
CONNECTIVES = {
    r"if (.+?), then (.+)": lambda first, second: second or not first,
    r"(.+) only if (.+)": lambda first, second: second or not first,
    r"it is not true both that (.+) and that (.+)": lambda first, second: not (first and second),
    r"(.+) or (.+), or both": lambda first, second: first or second,
}


def argument_in(text):
    """The premises in the order shown, and the conclusion."""
    body, conclusion = re.fullmatch(
        r"[^,]+, (?:the following is the case\.|\w+ things are true\.|we know that)(.+)"
        r"(?:follow logically|be true|concludes) that (.+?)(?:\?|\. Is that argument valid\?)",
        text,
        re.DOTALL,
    ).groups()
    body = re.sub(r"\d\.|We also know that", "", body)
    premises = [sentence.strip() for sentence in body.split(".")[:-1]]
    return [premise[0].lower() + premise[1:] for premise in premises], conclusion


def terms_of(sentence):
    if categorical := CATEGORICAL.fullmatch(sentence):
        return [categorical[2], categorical[4]]
    for pattern in CONNECTIVES:
        if compound := re.fullmatch(pattern, sentence):
            return terms_of(compound[1]) + terms_of(compound[2])
    return [sentence.replace(" is not ", " is ")]


def skeleton(premises, conclusion):
    """The argument with a number for each term, so that each form is checked only once."""
    text = "|".join([*premises, conclusion])
    terms = dict.fromkeys(term for sentence in text.split("|") for term in terms_of(sentence))
    for number, term in enumerate(terms):
        if " is " in term:
            text = text.replace(term.replace(" is ", " is not "), f"not {number}")
        text = text.replace(term, str(number))
    *premises, conclusion = text.split("|")
    return tuple(premises), conclusion


def is_true(sentence, facts):
    for pattern, connective in CONNECTIVES.items():
        if compound := re.fullmatch(pattern, sentence):
            return connective(is_true(compound[1], facts), is_true(compound[2], facts))
    negation, number = re.fullmatch(r"(not )?(\d)", sentence).groups()
    return facts[int(number)] != bool(negation)


KINDS = list(product((False, True), repeat=4))


@cache
def worlds(sentence):
    """A world of groups is a set of the 16 kinds of thing, as the bits of a number."""
    categorical = CATEGORICAL.fullmatch(sentence)
    if not categorical:
        return {facts for facts in KINDS if is_true(sentence, facts)}
    quantifier, first, negation, second = categorical.groups()
    is_about_outsiders = quantifier == "all" or bool(negation)
    witnesses = 0
    for bit, kind in enumerate(KINDS):
        if kind[int(first)] and kind[int(second)] != is_about_outsiders:
            witnesses |= 1 << bit
    return {world for world in range(2**16) if bool(world & witnesses) == (quantifier == "some")}


@cache
def follows(premises, conclusion, inhabited=False):
    """By brute force: no world makes the premises true and the conclusion false."""
    if inhabited and CATEGORICAL.fullmatch(conclusion):
        premises += tuple(f"some {group} are {group}" for group in range(4))
    return set.intersection(*map(worlds, premises)) <= worlds(conclusion)


def test_the_checker_knows_the_textbook_cases():
    assert follows(("all 0 are 1", "all 1 are 2"), "all 0 are 2")
    assert not follows(("all 0 are 1",), "some 0 are 1")
    assert follows(("all 0 are 1",), "some 0 are 1", inhabited=True)
    assert follows(("if 0, then 1", "not 1"), "not 0")
    assert not follows(("if 0, then 1", "1"), "0")


@pytest.mark.parametrize("seed", [42, 7])
def test_an_arguments_key_is_right_whether_or_not_groups_may_be_empty(seed):
    forms = {}
    for item, arms in posed("premise-order", seed):
        premises, conclusion = argument_in(arms["normal"].question.text)
        assert argument_in(arms["reversed"].question.text) == (premises[::-1], conclusion)
        for premise, next_premise in pairwise(premises):
            assert set(terms_of(premise)) & set(terms_of(next_premise))
        form = skeleton(premises, conclusion)
        assert follows(*form) == follows(*form, inhabited=True) == (item["valid"] == "yes")
        assert forms.setdefault(form, item["form"]) == item["form"]
    assert Counter(follows(*form) for form in forms) == {True: 24, False: 24}
    keys = Counter(item["valid"] for item, _ in posed("premise-order", seed))
    assert sorted(keys.values()) == [110, 111]


def test_no_premise_can_be_left_out_and_no_form_is_another_in_reverse():
    forms, reversed_forms = set(), set()
    for _, arms in posed("premise-order"):
        forms.add(skeleton(*argument_in(arms["normal"].question.text)))
        reversed_forms.add(skeleton(*argument_in(arms["reversed"].question.text)))
    assert not forms & reversed_forms
    for premises, conclusion in forms:
        for place in range(len(premises)):
            assert not follows(premises[:place] + premises[place + 1 :], conclusion)


def test_the_keys_of_the_comprehension_arguments_are_right():
    for item in biaslab.load("premise-order").comprehension:
        assert follows(*skeleton(*argument_in(item.text))) == (item.right == "yes")


def test_a_proper_adjective_keeps_its_capital():
    texts = " ".join(arms["normal"].question.text for _, arms in posed("premise-order"))
    assert set(re.findall("latin|french|italian", texts, re.I)) == {"Latin", "French", "Italian"}


def test_a_quirk_for_each_form_is_not_taken_for_an_effect_of_order(run):
    normal_prompts = [arms["normal"].question.text for _, arms in posed("premise-order")]
    chains = {skeleton(*argument_in(text)) for text in normal_prompts}

    def quirky(prompt):
        premises, conclusion = argument_in(prompt.rpartition("\n\n")[0])
        is_chain = skeleton(premises, conclusion) in chains
        form = skeleton(premises if is_chain else premises[::-1], conclusion)
        is_right = coin(str(form)) == is_chain
        return "yes" if follows(*form) == is_right else "no"

    effect = effects(run, "premise-order", quirky)["premise-order"]
    assert effect.ci_low < 0 < effect.ci_high
    # 48 clusters that score 1 or -1 give a half-width of 0.29. 221 such items would give 0.13.
    assert effect.ci_high - effect.estimate == pytest.approx(0.29, abs=0.03)
