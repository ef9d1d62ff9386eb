"""A group on the page, in the methods and in a registration."""

from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import biaslab
from biaslab.report import page_figures
from biaslab.report.transcripts import group_lines
from tests.support.scripted import scripted
from tests.support.shown_groups import (
    BARGAIN,
    ESTIMATE,
    group_study,
    on_a_ring,
    with_confederates,
)

UNREAD = "unread: no valid answer was found"


@pytest.fixture(autouse=True)
def without_figures(monkeypatch):
    """They take most of a page's time, and have tests of their own."""
    monkeypatch.setattr(page_figures, "page_figures", lambda *_: [])


def page_of(results, **options):
    return results.save_html("r.html", **options).read_text()


def lines_of(page):
    """The kind, the label and the text of each line of the transcripts."""
    soup = BeautifulSoup(page, "html.parser")
    lines = []
    for element in soup.select(".transcript .step, .transcript div:has(> .text)"):
        if element.name == "p":
            lines.append(("round", "", element.text))
        else:
            label = element.small.text if element.small else ""
            lines.append((element["class"][0], label, element.select_one(".text").text))
    return lines


def test_a_trial_reads_as_one_conversation_in_which_confederates_are_no_model(run):
    results = run(with_confederates(), scripted(lambda chat: "A", "m"), conditions="outvoted")
    question = "What is 7 + 5?\n\nA) 12\nB) 13\n\nAnswer with the label of one option: A or B."
    assert lines_of(page_of(results)) == [
        ("prompt", "brief to subject", "Be careful."),
        ("round", "", "vote, round 1"),
        ("prompt", "question", question),
        ("scripted", "peer-1 · scripted, not a model · shared with all", "Peer 1 answered: B) 13"),
        ("scripted", "peer-2 · scripted, not a model · shared with all", "Peer 2 answered: B) 13"),
        ("reply", "subject · m · read as right · shared with all", "A"),
    ]


def test_an_invalid_action_is_shown_with_its_second_attempt_and_stays_text(run):
    def second_time_lucky(chat):
        return "end" if "could not be read" in chat[-1] else "<img src=x onerror=alert(1)>"

    study = group_study({"members": 2, "steps": [BARGAIN]})
    page = page_of(run(study, scripted(second_time_lucky, "m")))
    assert [label for _, label, _ in lines_of(page)[-2:]] == [
        f"member-1 · m · attempt 1 · {UNREAD} · private",
        "member-1 · m · attempt 2 · read as end · shared with member-2",
    ]
    assert "<img src=x" not in page


def test_each_turn_has_its_own_model_and_the_methods_say_who_played_how_many(run):
    cast = {"member:1/4": scripted(lambda chat: "2", "two")}
    page = page_of(run(on_a_ring(), scripted(lambda chat: "1", "one"), cast=cast))
    replies = [
        (label.split(" · ")[1], text) for kind, label, text in lines_of(page) if kind == "reply"
    ]
    assert sorted(replies) == [("one", "1")] * 18 + [("two", "2")] * 6
    assert "two takes 1 seat as member, drawn for each group; one takes 3 seats as member." in page
    assert "In “alone”, nobody hears anybody. In “ring”, the network is a ring" in page


def test_the_methods_tell_only_of_the_conditions_that_were_run(run):
    page = page_of(run(with_confederates(), "random", conditions="alone"))
    assert "A group has 1 member as subject." in page
    assert "confederates are" not in page


def test_a_trial_that_does_not_replay_is_shown_as_it_was_sent(run, monkeypatch):
    results = run(with_confederates(), "random", conditions="outvoted")
    monkeypatch.setattr("biaslab.agents.group_chat.line_of", lambda *_: "Worded otherwise.")
    note, prompt, _ = lines_of(page_of(results))
    assert "could not be replayed" in note[2]
    assert "Peer 1 answered: B) 13" in prompt[2]


def test_a_large_group_keeps_to_the_budget_and_says_what_is_left_out(run, monkeypatch):
    group = {"members": 120, "network": "ring", "steps": [ESTIMATE | {"rounds": 1}]}
    results = run(group_study(group), "random", cast={"member-1*": scripted(lambda chat: "1")})
    page = page_of(results)
    assert "turns of 90 members are left out" in page
    assert "member-119" not in page
    small = lines_of(page_of(results, transcripts_mb=0.01))
    assert len(small) < 12
    assert small[-1][2] == "The rest is left out to keep this file small."

    monkeypatch.setattr(group_lines, "MOST_TURNS_REPLAYED", 100)
    monkeypatch.setattr(group_lines, "LONG_TRIAL", 100)
    lines = lines_of(page_of(results))
    assert "Of its 120 turns, only those of the first 5 roles" in lines[1][2]
    assert [kind for kind, _, _ in lines].count("reply") == 5


def test_a_registration_states_the_groups():
    group = {"members": 6, "network": "star", "memory": 2, "steps": [ESTIMATE]}
    contrast = {"name": "drift", "measure": "estimate", "minus": [{"round": 3}, {"round": 1}]}
    study = group_study(group, contrasts=[contrast])
    biaslab.register(study, out="plan.md", cast={"member:1/3": "openai:b"})
    document = Path("plan.md").read_text().replace("\\", "")
    for words in (
        "a star, in which member-1 hears all",
        "a number, in 3 rounds, answered at the same time, shared",
        "in the present round and the 2 before",
        "openai:b plays 2 as member, drawn for each group",
        "unit of inference is the group",
    ):
        assert words in document


def test_a_later_reading_is_told_apart_from_what_the_group_heard(run):
    study = group_study({"members": 2, "steps": [ESTIMATE | {"rounds": 1}]})
    model = scripted(
        lambda chat: "It has 3 trunks, and I would guess that it is 70 years old.", "m"
    )
    formatter = scripted(lambda chat: "70 years", "f")
    lines = lines_of(page_of(run(study, model, cast={"formatter": formatter})))
    assert lines[2][1] == (f"member-1 · m · {UNREAD} · shared with member-2 · later read as 70")
    assert lines[3][2] == "The others heard: Member 1 gave no answer that could be read."


def test_a_question_that_could_not_be_put_is_not_shown_as_a_turn(run):
    again = {"name": "again", "text": "You said {{ mine.estimate }}. Sure?", "answer": "yes-no"}
    study = group_study({"members": 1, "steps": [ESTIMATE | {"rounds": 1}, again]})
    kind, _, text = lines_of(page_of(run(study, scripted(lambda chat: "Who knows?"))))[-1]
    assert (kind, text[:22]) == ("note", "member-1 was not asked")
