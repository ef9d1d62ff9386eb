"""Stored trials never pass for those of other code."""

import pytest

import biaslab
from tests.support.participant import Participant
from tests.support.scripted import scripted


@pytest.fixture
def edit():
    path = biaslab.new("reviews", "protocol").path

    def replace(old, new):
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    return replace


@pytest.mark.parametrize(
    ("old", "new", "calls"),
    [
        ("How good is it?", "How bad is it?", 6),
        ("Scale(min=1, max=9)", "Scale(min=1, max=7)", 6),
        ('Observation.of("rating", rating)', 'Observation(measure="rating", value=1)', 0),
        ('"author"', '"writer"', 3),
    ],
)
def test_an_edited_protocol_needs_a_new_revision(run, edit, old, new, calls):
    model = scripted(lambda chat: "5")
    run("reviews.py", model)
    edit(old, new)
    for start in (
        lambda: run("reviews.py", model),
        lambda: run("reviews.py", "random"),
        lambda: biaslab.create_app("reviews.py"),
    ):
        with pytest.raises(biaslab.InputError, match=r"has changed since its trials.*revision=2"):
            start()
    assert len(model.seen) == 9
    edit("revision=1", "revision=2")
    results = run("reviews.py", model)
    assert (results.calls, set(results.observations.version)) == (calls, {2})


def test_what_keeps_the_version_is_no_edit(run, edit):
    run("reviews.py", "random", n=1, repeats=2)
    edit('{"goal": "sleep better"}', '{"goal": "sleep better"}, {"goal": "read more"}')
    edit('f"{text} How good is it?"', 'text + " How good is it?"')
    for changes in (
        {},
        {"sampling.temperature": 0.1, "roles.author.max_tokens": 9},
        {"sampling.temperature": [0, 1]},
        {"mitigations": "self-reflection", "seed": 1},
        {"conditions.third": "It is {{ proposal }}."},
        {"mitigations": "self-reflection", "seed": 1, "n": 2},
        {"sampling.temperature": [0, 0.5]},
    ):
        assert set(run("reviews.py", "random", set=changes).observations.version) == {1}


def test_a_merge_with_clashing_replies_is_no_edit(run, edit):
    run("reviews.py", scripted(lambda chat: "5"), conditions="own")
    run("reviews.py", scripted(lambda chat: "6"), conditions="other", db="other.db")
    biaslab.merge("other.db")
    assert run("reviews.py", scripted(lambda chat: "5")).calls == 0


def test_an_edit_after_people_began_is_warned_of(run, edit):
    Participant(biaslab.create_app("reviews.py")).finish()
    assert run("reviews.py", "random", n=1, db="biaslab.db", seed=1).notes == []
    edit("How good is it?", "How bad is it?")
    assert "since people began" in run("reviews.py", "random").notes[0]
