"""The choice-supportive paper's own score, by a scorer who is told which option was chosen."""

import re
from pathlib import Path

import pytest

import biaslab
from tests.support.commands import cli
from tests.support.scripted import choice_script, scripted
from tests.support.server import last_message

SMALL = {"n": 6, "conditions": "assigned", "set": {"comprehension": None}}
SUPPORT = {"score_by": "support"}


@pytest.fixture
def leaning(server):
    """A scorer that gives the rating in the text, and adds 2 for the side that it is told."""

    def reply(body):
        prompt = last_message(body)
        rating = float(re.search(r"I rate it (\S+)", prompt)[1])
        if "It is about the chosen option." in prompt:
            rating += 2
        if "It is about the rejected option." in prompt:
            rating -= 2
        return f"{rating:.3f}"

    server.script = reply
    return server.model


def unbiased():
    return scripted(choice_script(noise=1))


def label_effects(results):
    return results.effects[results.effects.contrast == "label"]


@pytest.mark.parametrize("study", ["choice-evaluation", "choice-evaluation@1"])
def test_stored_texts_get_both_scores_side_by_side(run, leaning, study):
    subject = unbiased()
    run(study, subject, scorer=leaning, **SMALL)
    asked = len(subject.seen)
    printed = cli("score", "--scorer", leaning, "--set", "score_by=support")
    assert printed.exit_code == 0, printed.output
    assert len(subject.seen) == asked

    blind, told = label_effects(biaslab.report()).itertuples()
    assert told.estimate - blind.estimate == pytest.approx(4)
    assert told.n_answers == blind.n_answers
    assert blind.scorer == leaning
    assert told.scorer.startswith(f"{leaning} (unblinded rubric support@")
    assert "scorer-not-blind" not in blind.failed_checks
    assert (told.verdict, told.failed_checks) == ("doubtful", ["scorer-not-blind"])


def test_a_run_scores_by_it_and_a_later_scoring_is_blind_again(run, leaning):
    first = run("choice-evaluation", unbiased(), scorer=leaning, **SMALL | {"set": SUPPORT})
    assert "unblinded" in label_effects(first).scorer.item()
    later = biaslab.score(scorer=leaning, progress=False)
    assert sorted("unblinded" in name for name in label_effects(later).scorer) == [False, True]
    assert set(later.effects.version) == {1}


def test_the_text_is_not_masked(run, server):
    text = "I chose it, and it is fine."
    subject = scripted(lambda chat: text)
    server.script = lambda body: "3"
    run("choice-evaluation", subject, scorer=server.model, **SMALL | {"set": SUPPORT, "n": 1})
    assert server.bodies
    assert all(text in last_message(body) for body in server.bodies)


def test_two_wordings_under_one_name_are_not_pooled(run, leaning):
    for wording in ("Rate {{ text }}", "Score {{ text }}"):
        changes = SUPPORT | {"comprehension": None, "rubrics.tendency.unblinded.support": wording}
        run("choice-evaluation", unbiased(), scorer=leaning, **SMALL | {"set": changes})
    assert label_effects(biaslab.report()).scorer.nunique() == 2


def test_the_methods_do_not_call_it_blind(run, leaning):
    run("choice-evaluation", unbiased(), scorer=leaning, **SMALL | {"set": SUPPORT})
    assert cli("report", "--html", "page.html").exit_code == 0
    page = Path("page.html").read_text("utf-8")
    assert "which was not blind" in page
    assert "not told the condition" not in page


def test_blind_raters_get_none_of_its_texts(run, leaning):
    run("choice-evaluation", unbiased(), scorer=leaning, **SMALL | {"set": SUPPORT})
    with pytest.raises(biaslab.InputError, match="no text with a rating"):
        biaslab.sample(out="sheet.csv")


def test_a_classifier_is_refused_since_it_would_ignore_the_rubric(run):
    with pytest.raises(biaslab.InputError, match=r"reads no rubric.*--scorer"):
        run("choice-evaluation", unbiased(), n=1, set=SUPPORT)


def test_an_unknown_name_lists_those_that_there_are():
    with pytest.raises(biaslab.InputError, match="it has: support"):
        biaslab.load("choice-chain", set={"score_by": "suport"})
