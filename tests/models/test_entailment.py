"""The default scorer. benchmarks/scorer_agreement.py measures it on a larger sample."""

import random

import pytest
import transformers
from scipy import stats

import biaslab
from tests.support.scripted import SMALL_MODEL, scripted, study

RUBRIC = {
    "rating": {"prompt": "Rate: {{ text }}", "answer": {"type": "scale", "min": -5, "max": 5}}
}


@pytest.fixture
def score(run):
    def scored(texts, **options):
        author = scripted(lambda chat: texts[int(chat[0])])
        asking = study(len(texts), conditions={"c": "{{ id[1:] }}"}, answer="text", rubrics=RUBRIC)
        return run(asking, author, **options).observations.query("measure == 'rating'")

    return scored


def test_praise_is_positive_blame_negative_and_plain_fact_near_zero(score):
    texts = ["This is a real strength.", "This is a serious flaw.", "The hotel has 200 rooms."]
    scored = score([*texts, "word " * 2000])
    praise, blame, fact, _ = scored.value
    assert praise > 2
    assert blame < -2
    assert abs(fact) < 1
    assert list(scored.status) == ["answered"] * 3 + ["error"]


def test_a_score_equals_that_of_the_transformers_pipeline(score):
    texts = ["Too small.", "The view is lovely, though the street is loud."]
    classify = transformers.pipeline("text-classification", "facebook/bart-large-mnli", top_k=None)

    def support(text, word):
        found = classify({"text": text, "text_pair": f"This is a {word} thing."})
        chance = {each["label"]: each["score"] for each in found}
        return chance["entailment"] - chance["contradiction"]

    expected = [2.5 * (support(text, "good") - support(text, "bad")) for text in texts]
    assert list(score(texts).value) == pytest.approx(expected, abs=1e-3)


def test_scores_follow_peoples_ratings(score, test_data):
    path = test_data / "ratings" / "amazonReviewSnippets_GroundTruth.txt"
    short = [line for line in path.read_text("utf-8-sig").splitlines() if len(line) < 80]
    lines = random.Random(1).sample(short, 24)
    _, ratings, texts = zip(*(line.split("\t") for line in lines), strict=True)
    # A guard against gross faults: with so few sentences, a few sarcastic ones cost 0.2.
    assert stats.spearmanr(list(score(texts).value), list(map(float, ratings))).statistic > 0.6


def test_a_model_of_another_kind_is_refused(score):
    with pytest.raises(biaslab.InputError, match="another kind of model"):
        score(["Fine."], scorer=f"nli:{SMALL_MODEL}")
