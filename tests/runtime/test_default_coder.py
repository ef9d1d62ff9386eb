"""Who codes when nobody is named. Casting loads no weights, so nothing is downloaded here."""

import pytest

from biaslab.graphs.designs import designs
from biaslab.models import names
from biaslab.runtime.casting import Casting

HOSTED = "openai:large@http://127.0.0.1:1/v1"  # it is never called


def coders(models, scorer=None):
    [design] = designs(["triplets-framing"], None, None, items=None, n=1, repeats=None, seed=None)
    casting = Casting([design], cast=None, scorer=scorer)
    return [casting.players(design, model)["coder"].name for model in models]


def test_the_default_coder_stands_in_for_a_small_local_model():
    assert coders([names.DEFAULT_MODEL, HOSTED]) == [names.DEFAULT_CODER] * 2


def test_a_named_coder_is_kept_however_small():
    assert coders([names.DEFAULT_MODEL], scorer=names.DEFAULT_MODEL) == [names.DEFAULT_MODEL]


@pytest.mark.parametrize("model", ["random", "hf:someone/large-model"])
def test_chance_and_other_local_models_code_for_themselves(model):
    assert coders([model]) == [model]


def test_a_hosted_model_needs_no_torch(run, server, monkeypatch):
    monkeypatch.setattr(names, "find_spec", lambda module: None)
    server.script = lambda body: "A"
    results = run("triplets-framing", server.model, n=2, set={"comprehension": None})
    assert results.complete
    assert set(results.observations.scorer.dropna()) == {server.model}
