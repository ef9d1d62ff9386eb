"""A user's own LangChain model, and `random`."""

import pytest
from langchain_core.caches import InMemoryCache
from langchain_core.language_models import FakeListChatModel
from langchain_openai import ChatOpenAI

import biaslab
from tests.support.scripted import Scripted, scripted, study


class Tunable(Scripted):
    temperature: float = 0.9
    num_predict: int | None = None

    def _generate(self, messages, **kwargs):
        self.script((self.temperature, self.num_predict))
        return Scripted(script=lambda chat: "yes")._generate(messages)


def test_the_studys_settings_win_and_leave_the_object_alone(run):
    used = []
    model = Tunable(script=used.append)
    results = run(study(sampling={"temperature": 0.1, "max_tokens": 7, "top_k": 3}), model)
    assert used == [(0.1, 7)]
    assert model.temperature == 0.9
    assert results.turns.sent[0] == {"temperature": 0.1, "num_predict": 7}
    assert "top_k was not sent" in results.notes[0]


def test_a_cache_does_not_turn_repeats_into_copies(run):
    model = Scripted(script=lambda chat: "yes", cache=InMemoryCache())
    run(study(repeats=5), model, concurrency=1)
    assert len(model.seen) == 5


def test_objects_that_are_set_up_differently_are_different_respondents(run, server):
    for reply in ("yes", "no"):
        results = run(study(), FakeListChatModel(responses=[reply]))
        assert list(results.observations.value) == [reply]
    for path in ("/a", "/b", "/a"):
        run(study(), ChatOpenAI(model="m", base_url=server.url + path, api_key="k"))
    assert len(server.bodies) == 2


def test_wrappers_and_scripts_are_told_apart_by_what_they_hold(run):
    def wrapping(inner):
        return Scripted(script=lambda chat: inner.invoke(chat[0]).text)

    for reply in ("yes", "no"):
        results = run(study(), wrapping(FakeListChatModel(responses=[reply])))
        assert list(results.observations.value) == [reply]


def test_an_object_that_counts_its_calls_is_still_the_same_respondent(run):
    model = Scripted(script=lambda chat: "yes")
    assert [run(study(), model).calls for _ in range(2)] == [1, 0]


def test_two_objects_of_one_name_are_refused(run):
    with pytest.raises(biaslab.InputError, match="Two models are called"):
        run(study(), [scripted(str), scripted(repr)])


@pytest.mark.parametrize(
    "answer",
    [
        "yes-no",
        "text",
        "number",
        {"type": "number", "max": -5},
        {"type": "number", "min": 0.5, "max": 0.6},
        {"type": "scale", "min": -3, "max": 3},
        {"type": "choice", "options": {"1": "2 euros", "2": "1 euro", "3": "three"}},
        {"type": "multi-choice", "options": {key: f"text {key}" for key in "pqrstuvwxyz"}},
    ],
)
def test_random_answers_every_kind_of_question_from_the_seed(run, answer):
    first, again, other = (
        run(study(answer=answer, repeats=30), "random", seed=seed, db=db).observations
        for seed, db in [(1, "a.db"), (1, "b.db"), (2, "c.db")]
    )
    assert set(first.status) == {"answered"}
    assert set(first.kind) == {"random"}
    assert list(first.text) == list(again.text) != list(other.text)


def test_the_methods_claim_no_more_than_the_fields_that_were_set(run):
    results = run(study(sampling={"temperature": 0.1}), Tunable(script=str, name="mine"))
    page = results.save_html("report.html").read_text("utf-8")
    assert "mine was set to temperature 0.1 and token limit 512; whether" in page
