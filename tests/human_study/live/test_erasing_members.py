"""Erasing one member takes their words out of all that the others were shown or sent."""

import threading
from pathlib import Path

import pytest

import biaslab
from tests.support.live import (
    TALK,
    VOTE,
    Member,
    at_their_turns,
    live_app,
    play_to_end,
    seated,
    stored,
    until,
)
from tests.support.scripted import scripted

WORDS = 'My "zebracorn" lives in Düsseldorf.\nIt eats 斑马草 daily.'
ROUNDS = TALK | {"rounds": 2}


def bytes_on_disk():
    return b"".join(path.read_bytes() for path in Path().glob("biaslab.db*"))


def id_of(member):
    return member.pulse_address.split("/")[3]


def parrot():
    """It repeats the whole of its question, and so what the others have said."""
    return scripted(lambda chat: "7" if "Guess" in chat[-1] else f"I heard: {chat[-1]}")


@pytest.mark.parametrize(
    "step",
    [
        ROUNDS,
        ROUNDS | {"share": "Someone shouted {{ text | upper }}!"},
        ROUNDS | {"text": "Say something.{% if heard %} First was: {{ heard[0].text }}{% endif %}"},
    ],
)
def test_no_trace_of_an_erased_members_words_is_left_and_the_others_keep_theirs(step):
    erased, other = seated(live_app(step, VOTE, members=3, people=2, model=parrot()), 2)
    erased_id = id_of(erased)
    erased.say(WORDS)
    other.say("Words of the other.")
    play_to_end(erased, other, q1="31")
    assert b"zebracorn" in bytes_on_disk().lower()

    biaslab.erase(erased_id)
    for trace in ("zebracorn", "sseldorf", "斑马草", erased_id):
        assert trace.encode() not in bytes_on_disk().lower()
    prompts = " ".join(messages for (messages,) in stored("select messages from requests"))
    assert "[erased]" in prompts
    assert "words of the other" in prompts.lower()
    assert sorted(stored("select value from observations where measure like 'vote%'")) == [
        ("31.0",),
        ("7.0",),
    ]


def test_a_shared_answer_goes_from_the_prompts_and_a_fact_that_they_only_copied_stays():
    group = {"brief": "The bridge is closed on Sundays."}
    steps = [VOTE | {"share": True}, TALK, VOTE | {"name": "last"}]
    erased, other = seated(live_app(*steps, group=group), 2)
    erased_id = id_of(erased)
    erased.say("4321")
    other.say("1")
    at_their_turns(erased, other)
    erased.say("The bridge is closed on Sundays.")
    play_to_end(erased, other)

    biaslab.erase(erased_id)
    query = "select messages from turns join requests on requests.id = request where step = ?"
    assert "4321" not in stored(query, "talk/1/member-2")[0][0]
    assert stored(query, "last/1/member-2")[0][0].count("The bridge is closed") == 1


def test_a_member_who_withdraws_in_mid_round_blocks_nobody_and_is_not_stored_again():
    model = parrot()
    erased, other = seated(live_app(ROUNDS, VOTE, members=3, people=2, model=model), 2)
    erased.say(WORDS)
    other.say("Words of the other.")
    at_their_turns(erased, other)
    until(lambda: len(stored("select 1 from turns where respondent = 'scripted'")) == 2)
    half_typed = other.filled(q1="Typed meanwhile.")

    erased.open("/withdraw").answer()
    other.send(half_typed)
    at_their_turns(other)
    assert "zebracorn" not in other.text
    assert "You Typed meanwhile." in other.chat
    play_to_end(other)

    assert b"zebracorn" not in bytes_on_disk()
    assert len(model.seen) == 3
    assert "were AI models" in erased.text
    assert {tags for (tags,) in stored("select tags ->> 'player' from observations")} == {
        "people",
        "scripted",
    }


def test_a_reply_that_was_on_its_way_during_the_erasure_is_not_stored():
    is_asked, may_reply = threading.Event(), threading.Event()

    class Slow(type(parrot())):
        async def _agenerate(self, messages, stop=None, run_manager=None, **kwargs):
            if "zebracorn" in messages[-1].content:
                is_asked.set()
                may_reply.wait(10)  # this holds up the conductor too, so it cannot notice first
            return self._generate(messages)

    model = Slow(name="slow", script=parrot().script)
    erased, other = seated(live_app(ROUNDS, members=3, people=2, model=model), 2)
    erased_id = id_of(erased)
    erased.say(WORDS)
    other.say("Words of the other.")
    assert is_asked.wait(10)
    biaslab.erase(erased_id)
    may_reply.set()
    play_to_end(other)

    assert b"zebracorn" not in bytes_on_disk()


def test_the_others_keep_what_they_were_paid_before_a_withdrawal():
    step = VOTE | {
        "rounds": 2,
        "pay": "{{ values | sum }}",
        "measures": {"all": "{{ values | sum }}"},
    }
    erased, other = seated(live_app(step), 2)
    erased.say("100")
    other.say("2")
    at_their_turns(erased, other)
    erased.open("/withdraw").answer()
    play_to_end(other, q1="3")

    assert biaslab.bonus(rate=1).others == {other.code: 102 + 3}
    assert stored("select distinct status from observations where measure = 'vote/all'") == [
        ("refused",)
    ]
    assert "1 had a member who withdrew or was erased" in str(biaslab.report())


def test_nobody_is_sent_back_to_a_step_that_the_erased_member_had_ended():
    agreeing = VOTE | {
        "rounds": 3,
        "until": "{{ values | length == 2 and values | unique | list | length == 1 }}",
    }
    erased, other = seated(live_app(agreeing, TALK), 2)
    for member in (erased, other):
        member.say("5")
    at_their_turns(erased, other)
    erased.open("/withdraw").answer()
    until(lambda: other.code, other)

    assert stored("select stopped from live_groups") == [("erasure",)]


def test_their_private_answer_goes_from_a_stand_ins_prompts_and_the_studys_words_stay():
    steps = [VOTE, TALK, VOTE | {"name": "city", "text": "Guess: Paris or Rome?"}]
    app = live_app(*steps, people=2, model=parrot(), departure="stand-in")
    erased, other = seated(app, 2)
    erased_id = id_of(erased)
    erased.say("987654")
    other.say("1")
    at_their_turns(erased, other)
    erased.say("Paris").leave()
    play_to_end(other)

    biaslab.erase(erased_id)
    assert b"987654" not in bytes_on_disk()
    assert len(stored("select 1 from requests where messages like '%Paris or Rome%'")) == 2


JURY = """
from langgraph.graph import START, StateGraph
from biaslab import Number, Observation, Protocol, Question, State

async def play(state, runtime):
    observations = []
    for turn in (1, 2):
        for role in ("juror-1", "juror-2"):
            question = Question(text="Guess.", answer=Number())
            [answer] = await runtime.context.ask(role, question, step=f"{role} {turn}")
            observations.append(Observation.of("guess", answer, role=role))
    return {"observations": observations}

graph = StateGraph(State).add_node(play).add_edge(START, "play")
protocol = Protocol(graph, roles=("juror",), subject="juror", members={"juror": 2})
"""


def test_what_a_leaver_or_their_stand_in_may_have_given_is_neithers_and_is_erased():
    Path("jury.py").write_text(JURY)
    Path("jury.yaml").write_text(
        "{name: j, protocol: jury.py:protocol, items: [{id: a}], conditions: [x]}"
    )
    settings = {"questionnaire.groups.departure": "stand-in"}
    app = biaslab.create_app("jury.yaml", people=2, model=parrot(), set=settings)
    members = [Member(app).join() for _ in range(2)]
    until(lambda: any(member.is_at_turn for member in members), *members)
    leaver, other = sorted(members, key=lambda member: not member.is_at_turn)
    leaver.say("987654").leave()
    play_to_end(other)

    [row] = biaslab.report().observations.query("value == 987654").to_dict("records")
    assert (row["kind"], row["excluded"]) == ("mixed", "stand-in")
    biaslab.erase(leaver.code)
    assert b"987654" not in bytes_on_disk()


def test_the_others_chat_says_that_an_answer_was_erased_and_not_that_none_was_given():
    erased, other = seated(live_app(ROUNDS), 2)
    erased_id = id_of(erased)
    erased.say(WORDS)
    other.say("Words of the other.")
    biaslab.erase(erased_id)
    until(lambda: "This answer has been erased." in other.chat, other)
    assert "Member 1 did not answer." not in other.chat[:2]
