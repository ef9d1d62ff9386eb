import random
import re

import numpy as np
import pytest
from scipy import optimize, stats

import biaslab
from tests.support.participant import Participant, questionnaire
from tests.support.scripted import TICKET, choice_script, scripted, study

CONTRAST = {"name": "gap", "minus": ["a", "b"]}
NUMERIC = study(
    20, conditions={"a": "a {{ id }}", "b": "b {{ id }}"}, answer="number", contrasts=[CONTRAST]
)
LEFT = {"Be warned": 0.5, "opposite answer": 0.0, "look back": 0.25}


def reply(chat):
    if "single number" not in chat[-1]:
        return "Let me think."
    arm, item = re.search(r"([ab]) i(\d+)", chat[0]).groups()
    left = next((share for words, share in LEFT.items() if words in " ".join(chat)), 1)
    effect = random.Random(item).gauss(4, 1) * left
    return f"{50 + effect * (arm == 'a') + random.Random(repr(chat)).gauss(0, 0.3):.4f}"


def test_planted_mitigations_are_recovered_with_fiellers_interval(run):
    results = run(NUMERIC, scripted(reply), set={"mitigations": "all"})
    found = results.mitigations.set_index("mitigation")
    planted = {"placebo": 0, "warning": 0.5, "third-person": 0, "step-by-step": 0}
    planted |= {"consider-the-opposite": 1, "self-reflection": 0.75}
    assert dict(found.removed) == pytest.approx(planted, abs=0.07)
    assert found.beyond_placebo_ci_low["warning"] > 1
    y = results.observations.pivot_table("value", "item", ["mitigation", "condition"], "first")
    none, warned = (np.array(y[m].a - y[m].b, float) for m in ("none", "warning"))

    def edge(share):  # a share is in the interval if a paired t test does not reject it
        return stats.ttest_rel(none - warned, share * none).pvalue - 0.05

    ends = [optimize.brentq(edge, found.removed["warning"], far) for far in (0, 1)]
    assert list(found.loc["warning", ["removed_ci_low", "removed_ci_high"]]) == pytest.approx(ends)
    assert "share removed" in repr(results)


def test_with_no_effect_there_is_no_share(run):
    found = run(NUMERIC, "random", set={"mitigations": "warning"}).mitigations
    assert found.removed.isna().all() and found.p_holm.min() > 0.05


def test_thinking_is_a_turn_of_its_own_with_room_for_it(run, server):
    run(TICKET, server.model, n=1, conditions="paid", set={"mitigations": ["step-by-step"]})
    think, answer = (body for body in server.bodies if "step by step" in str(body))
    assert (think["max_tokens"], answer["max_tokens"]) == (300, 32)
    assert "Answer yes or no" not in str(think)
    assert [message["role"] for message in answer["messages"]] == ["user", "assistant", "user"]


def test_only_the_measured_roles_are_mitigated_and_given_a_persona(run):
    changes = {"mitigations": {"mine": "Be fair."}, "personas": {"judge": "You are a judge."}}
    model = scripted(choice_script())
    turns = run("choice-chain", model, scorer=model, n=1, conditions="told", set=changes).turns
    for words in ("Be fair.", "You are a judge."):
        roles = {turn.role for turn in turns.itertuples() if words in str(turn.messages)}
        assert roles == {f"agent-{n}" for n in range(1, 5)}


STUDIES = [entry["name"] for entry in biaslab.catalogue() if entry["kind"] != "suite"]


@pytest.mark.parametrize("name", STUDIES)
def test_every_study_can_be_crossed_with_them_and_the_placebo_is_as_long(name):
    [preview] = biaslab.show(name, n=1, repeats=1, set={"mitigations": "all"})
    assert len({prompt.factors["mitigation"] for prompt in preview.prompts}) == 7
    texts = biaslab.load(name, set={"n": 1, "mitigations": "all"}).mitigations.values()
    assert all(28 <= len(each.text.split()) <= 34 for each in texts if each.text)


def test_people_get_mitigations_and_no_persona():
    changes = {"mitigations": "self-reflection", "personas": {"a": "You are A.", "b": "You are B."}}
    site = questionnaire(study(), set=changes)
    for _ in range(3):
        Participant(site).finish()
    results = biaslab.report()
    assert [set(each) for each in results.observations.factors] == [{"mitigation"}] * 3
    assert list(results.turns.step).count("answer/think") == 1


def test_an_unknown_mitigation_lists_the_choices():
    with pytest.raises(biaslab.InputError, match="step-by-step"):
        biaslab.load(TICKET, set={"mitigations": "pray"})


def test_a_tag_that_is_named_mitigation_is_a_tag_like_any_other(run):
    changes = {
        "tags.mitigation": "{{ 'none' if id < 'i2' else 'some' }}",
        "contrasts": [CONTRAST | {"by": ["mitigation"]}],
    }
    results = run(NUMERIC, scripted(reply), set=changes)
    assert results.mitigations.empty
    assert {"none", "some"} <= {factors.get("mitigation") for factors in results.effects.factors}


def test_all_can_stand_in_a_list():
    listed = biaslab.load(NUMERIC, set={"mitigations": "all,warning"})
    assert listed.mitigations == biaslab.load(NUMERIC, set={"mitigations": "all"}).mitigations
