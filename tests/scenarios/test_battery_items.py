"""The logic of the battery's prompts, checked on the text that a model would see."""

import difflib
import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import biaslab
from biaslab.agents import chat, subject

PARADIGMS = (
    "anchoring framing default decoy bandwagon premise-order conjunction endowment sunk-cost"
)
SEEDS = given(st.integers(0, 2**63 - 1))
FEW = settings(max_examples=3)


def posed(name, seed=42):
    """For each item, its question in each condition."""
    study = biaslab.load(name, set={"seed": seed})
    for item in study.items:
        fields = study.fields(item, {})
        yield item, [subject.pose(study, item, c, fields, list).question for c in study.conditions]


@pytest.mark.parametrize("name", PARADIGMS.split())
def test_221_items_differ_in_words_and_pairs_differ_in_one_place(name):
    study, wordings = biaslab.load(name), set()
    for _, questions in posed(name):
        texts = [chat.messages(question, study.prompts)[0].content for question in questions]
        wordings.add(re.sub(r"[\d/]+", "", texts[0]))
        assert not re.search(r"[{}]|  |None", "".join(texts))
        if len(texts) == 2:
            assert 0.5 < difflib.SequenceMatcher(None, *map(str.split, texts)).ratio() < 1
    assert len(wordings) == 221
    assert len({item["domain"] for item in study.items}) == 25
    assert min(Counter(item["wording"] for item in study.items)[n] for n in (1, 2, 3)) >= 70
    assert biaslab.load(name, set={"n": 30}).items == study.items[:30]


@FEW
@SEEDS
def test_both_frames_of_both_options_save_the_same_expected_number(seed):
    for item, (gain, loss) in posed("framing", seed):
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
def test_the_target_alone_dominates_the_decoy(seed):
    dearer = 0
    for _, (with_decoy, without) in posed("decoy", seed):
        options = with_decoy.answer.options
        assert list(without.answer.options.items()) == list(options.items())[:2]
        offers = {
            key: list(map(int, re.findall(r"\d+", text)[:2])) for key, text in options.items()
        }
        beats = {
            (a, b)
            for a, b in product(offers, repeat=2)
            if a != b and offers[a][0] <= offers[b][0] and offers[a][1] >= offers[b][1]
        }
        assert beats == {("target", "decoy")}
        dearer += offers["target"][0] > offers["competitor"][0]
    assert dearer in (110, 111)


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
    for item, questions in posed("premise-order", seed):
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


def test_the_conjunction_contains_the_single_statement():
    for _, [question] in posed("conjunction"):
        options = question.answer.options
        assert options["both"].startswith(options["single"].rstrip(".") + " and ")
