"""Every built-in study runs unchanged on each provider's stand-in, through its real client."""

import pytest

import biaslab
from tests.support.hosted import on_the_wire, stored_requests
from tests.support.scripted import scripted

STUDIES = [entry["name"] for entry in biaslab.catalogue() if entry["kind"] != "suite"]
MODELS = [
    ("openai:gpt-6.1-sol", {}),
    ("anthropic:claude-sonnet-5-6", {}),
    ("google_genai:gemini-3.8-flash", {}),
    ("deepseek:deepseek-flash", {}),
    ("vllm", {"thinking": True}),
]
COMPARED = ["study", "item", "condition", "measure", "status", "value"]


@pytest.mark.parametrize("name", STUDIES)
def test_a_study_gives_the_same_answers_on_every_provider(name, run, serve):
    size = {"n": 1, "repeats": 1}
    by_chance = run(name, "random", scorer="random", db="chance.db", **size).turns
    replies = {turn.messages[-1]["content"]: turn.reply for turn in by_chance.itertuples()}

    def answer(last_message):
        return replies.get(last_message, "Yes")

    model = scripted(lambda chat: answer(chat[-1]))
    expected = run(name, model, scorer=model, db="expected.db", **size).observations
    assert (expected.status == "answered").any()

    for number, (model, options) in enumerate(MODELS):
        server = serve(model, **options)
        server.answer = lambda conversation: answer(conversation[-1][1])
        results = run(name, server.name, scorer=server.name, db=f"{number}.db", **size)
        assert results.complete, (model, results.notes)
        assert results.observations[COMPARED].equals(expected[COMPARED]), model
        assert set(results.turns.finish) == {"stop"}, model
        assert stored_requests(results.turns) <= on_the_wire(server), model
