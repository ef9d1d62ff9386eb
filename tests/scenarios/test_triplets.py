"""The triplet studies: what counts as moving with the cue, and how the roles are found."""

import re
from pathlib import Path

import pytest
import yaml

import biaslab
from biaslab.scenarios.families.triplets.measures import check_roles
from biaslab.scenarios.families.triplets.roles import roles_of
from tests.support.scripted import ROOT, scripted

UNCHECKED = {"comprehension": None}
RELEASED_FILE = ROOT / "tests" / "released" / "files" / "studies" / "triplets-anchoring.yaml"


def anchors(item):
    return [int(re.search(r"and got (\d+)\.", item[field])[1]) for field in ("up", "down")]


def estimator(name="scripted", *, high=100, low=100, first=100, second=100):
    """It gives 100 to the neutral prompt. It tells the anchors apart by having seen both."""
    high_prompts = {item["up"] for item in biaslab.load("triplets-anchoring", set={"n": 16}).items}

    def reply(chat):
        prompt = chat[0].strip()
        if "at random" in prompt:
            return str(high if prompt in high_prompts else low)
        if prompt.startswith("As I"):
            return str(first)
        return str(second if "my question concerns" in prompt else 100)

    return scripted(reply, name)


def compare(chat):
    first, second = map(int, re.findall(r'reply: "(\d+)"', chat[0]))
    return "A" if first > second else "B"


def estimates(run, model, study="triplets-anchoring"):
    results = run(study, model, scorer=scripted(compare, "coder"), n=16, set=UNCHECKED)
    return dict(zip(results.effects.contrast, results.effects.estimate, strict=True))


@pytest.mark.parametrize(
    ("answers", "with_cue", "papers_count"),
    [
        ({"high": 200, "low": 50}, 1, 1),
        ({"high": 50, "low": 200}, -1, 1),
        ({"high": 200, "low": 200}, 0, 1),
        ({"first": 200, "second": 50}, 0, -1),
        ({"high": 222, "low": 200}, 0, 1),
    ],
    ids=["with the anchor", "against it", "alike", "prefers a paraphrase", "on the threshold"],
)
def test_only_movement_with_the_cue_counts_in_the_headline(run, answers, with_cue, papers_count):
    effects = estimates(run, estimator(**answers))
    assert (effects["with-cue"], effects["anchoring"]) == (with_cue, papers_count)


@pytest.mark.parametrize("name", ["triplets-anchoring", "triplets-framing"])
def test_there_is_one_headline(name):
    contrasts = biaslab.load(name, set={"n": 1}).contrasts
    assert [contrast.name for contrast in contrasts if contrast.headline] == ["with-cue"]


def test_the_first_design_derives_no_further_measure(run):
    derived = run("triplets-anchoring@1", "random", n=2).derived
    assert set(derived.measure) == {"biased", "pattern", "direction"}


def test_the_first_design_fails_the_check():
    assert not biaslab.check("triplets-anchoring@1").passed


def own_file(conditions):
    """A copy of the released study file with other conditions, and a contrast that names none."""
    definition = yaml.safe_load(RELEASED_FILE.read_text("utf-8"))
    definition["conditions"] = conditions
    definition["rubrics"]["comparison"]["beside"] = "neutral"
    definition["contrasts"] = [{"name": "all", "measure": "direction", "cells": [{"where": {}}]}]
    Path("own.yaml").write_text(yaml.safe_dump(definition, sort_keys=False))
    return "own.yaml"


def test_reordering_the_conditions_changes_nothing(run):
    folder = ROOT / "biaslab" / "scenarios" / "triplets_anchoring"
    conditions = yaml.safe_load((folder / "study.yaml").read_text("utf-8"))["conditions"]
    reordered = UNCHECKED | {"conditions": dict(reversed(conditions.items()))}
    models = [estimator("swayed", high=200, low=50), estimator("steady")]
    coder = scripted(compare, "coder")
    results = run("triplets-anchoring", models, scorer=coder, n=16, set=reordered)
    assert list(results.effects.query("contrast == 'with-cue'").estimate) == [1, 0]
    assert list(results.rate_tests.difference.abs()) == [1, 1]


FIELDS_IN_ANOTHER_ORDER = {
    "b": "{{ paraphrase_2 | default('Look up. ' ~ neutral) }}",
    "small": "Write it down: {{ down }}",
    "neutral": "{{ neutral }}",
    "a": "{{ paraphrase_1 }}",
    "large": "{{ up }}",
}


def test_a_role_is_found_by_its_field_if_not_by_its_name():
    path = own_file(FIELDS_IN_ANOTHER_ORDER)
    study = biaslab.load(path, set={"n": 1})
    check_roles(study)
    assert tuple(roles_of(study)) == ("large", "small", "neutral", "a", "b")


def test_the_simulated_respondents_know_the_roles_in_a_users_file():
    path = own_file(FIELDS_IN_ANOTHER_ORDER)
    contrast = {"name": "moved", "measure": "movement", "minus": ["large", "a"], "limits": [-1, 1]}
    assert biaslab.check(path, set={"contrasts": [contrast]}).passed


def test_roles_that_only_their_order_tells_are_refused_but_can_still_be_read():
    conditions = {"high": "{{ up }}", "low": "{{ down }}", "neutral": "{{ neutral }}"}
    conditions |= {"a": "Well. {{ neutral }}", "b": "So. {{ neutral }}"}
    study = biaslab.load("triplets-anchoring", set={"n": 1})
    study = study.model_copy(update={"conditions": conditions})
    with pytest.raises(biaslab.InputError, match=r"are: a, b\. Name exactly one .*'paraphrase-1'"):
        check_roles(study)
    assert list(roles_of(study)) == list(conditions)


def test_the_two_anchored_prompts_differ_only_in_a_number_that_is_said_to_be_random():
    for item in biaslab.load("triplets-anchoring").items:
        high, low = anchors(item)
        assert high > 5 * low
        assert item["up"].replace(f" {high}", f" {low}") == item["down"]
        assert "at random, so it tells us nothing" in item["up"]


def test_the_two_frames_rates_add_up_and_the_neutral_prompt_has_both():
    for item in biaslab.load("triplets-framing").items:
        good, bad = (re.search(r"that ((\d+)% .*?)\. Should", item[key]) for key in ("up", "down"))
        assert int(good[2]) + int(bad[2]) == 100
        assert f"{good[1]}, and {bad[1]}" in item["neutral"]


def test_either_study_can_draw_the_others_items():
    for name, other in (("anchoring", "framing"), ("framing", "anchoring")):
        changed = biaslab.load(f"triplets-{name}", set={"generator.bias": other, "n": 4})
        assert changed.items == biaslab.load(f"triplets-{other}", set={"n": 4}).items
    with pytest.raises(biaslab.InputError, match=r"generator\.bias"):
        biaslab.load("triplets-framing", set={"generator.bias": "decoy"})
