"""People and models in one trial: who sees what, and under whom each answer is filed."""

import json
from collections import Counter

import pytest

import biaslab
from tests.support.groups import by_name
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


def agent():
    return scripted(lambda chat: "7" if "Guess" in chat[-1] else "Words of the agent.", "agent")


def observed(measure):
    query = "select value, tags from observations where measure = ? order by id"
    return [(json.loads(value), json.loads(tags)) for value, tags in stored(query, measure)]


def test_people_and_a_model_hear_each_other_and_each_answer_is_filed_under_its_giver():
    model = agent()
    first, second = seated(live_app(members=3, people=2, model=model), 2)

    first.say("Words of the first.")
    assert first.is_waiting
    assert "Answers still to come: 1." in first.text
    assert first.chat == ["You Words of the first."]
    # In a round that is taken together, nobody hears another before all have answered.
    assert "Words of" not in second.open().text
    second.say("Words of the second.")
    at_their_turns(first, second)
    assert f"{second.name} Words of the second." in first.chat
    assert any(line.endswith("computer program Words of the agent.") for line in first.chat)

    first.say("1")
    second.say("4")
    play_to_end(first, second)
    assert 'said: "Words of the first."' in model.seen[-1][-1]
    votes = dict(observed("vote"))
    people = {person for (person,) in stored("select id from participants")}
    assert {votes[1]["person"], votes[4]["person"]} == people
    assert (votes[1]["player"], votes[7]["player"]) == ("people", "agent")
    assert "person" not in votes[7]
    [(mean, tags)] = observed("vote/mean")
    assert (mean, tags["player"]) == (4, "agent and people")


def test_a_person_sees_their_own_brief_and_their_neighbours_words_and_nothing_else():
    group = {"network": "line", "brief": "Secret {{ member }}.", "system": "Be {{ role }}."}
    members = [Member(app).join() for app in [live_app(members=3, group=group)] * 3]
    at_their_turns(*members)
    members.sort(key=lambda member: member.page.select_one(".brief p").text)
    for number, member in enumerate(members, 1):
        assert f"Be member-{number}. You are Member {number}. Secret {number}." in member.text
        assert member.text.count("Secret") == 1
        member.say(f"Said by {number}.")
    at_their_turns(*members)

    heard = [[n for n in (1, 2, 3) if f"Said by {n}." in member.text] for member in members]
    assert heard == [[1, 2], [1, 2, 3], [2, 3]]


def test_two_groups_at_once_share_no_word_and_fill_the_arms_evenly():
    app = live_app(study={"conditions": {"one": "Arm one.", "two": "Arm two."}})
    groups = [seated(app, 2) for _ in range(4)]
    for number, group in enumerate(groups):
        for member in group:
            member.say(f"Of group {number}.")
    for number, group in enumerate(groups):
        at_their_turns(*group)
        assert [line.split(" Of ")[1] for line in group[0].chat] == [f"group {number}."] * 2

    assert Counter(stored("select arm from live_groups")) == {("one",): 2, ("two",): 2}


def test_a_line_in_the_studys_own_wording_does_not_name_its_speaker():
    anonymous = TALK | {"share": "Someone wrote: {{ text }}", "turns": "in-turn"}
    first, second = seated(live_app(anonymous, VOTE), 2)
    first.say("Hello.")
    at_their_turns(second)
    assert second.chat == ["Someone wrote: Hello."]
    assert second.page.select_one("label.asked").text.strip() == "Say something."


def test_what_a_member_writes_stays_text_in_the_chat_and_on_the_last_page():
    words = '<b>x</b> {{ 7 * 7 }} [a](http://a.invalid) **y** "z"'
    first, second = seated(live_app(TALK | {"rounds": 2}), 2)
    first.say(words)
    second.say("Fine.")
    at_their_turns(first, second)
    assert f"Member 1 {words}" in second.chat
    first.say(words)
    play_to_end(first, second)

    assert json.dumps(words) in second.text
    assert not second.page.select("#debriefing b, #debriefing a, #debriefing strong")


def test_an_action_is_a_form_whose_limits_hold_and_whose_pay_is_told():
    actions = {
        "offer": {"amount": {"min": 1, "max": 9}, "message": True},
        "accept": {"when": "{{ heard | length > 0 }}", "ends": True},
    }
    step = TALK | {
        "actions": actions,
        "turns": "in-turn",
        "pay": "{{ answers[0].amount * member }}",
    }
    first, second = seated(live_app(step), 2)

    first.answer(**{"q1-amount-1": "10", "q1-message": "Take it."})
    assert first.status == 422
    assert "at most 9" in first.text
    assert "Take it." in first.text
    first.answer(**{"q1-amount-1": "4", "q1-message": "Take it."})
    at_their_turns(second)
    assert second.chat == ['Member 1 chose: offer 4, with the message: "Take it."']
    second.answer(q1="2", **{"q1-amount-1": ""})
    play_to_end(first, second)

    assert "Member 2 chose: accept" in first.text
    assert "Your payoff in the group: 4" in first.text
    assert "Your payoff in the group: 8" in second.text


def test_a_group_keeps_its_roles_through_several_trials():
    study = {"items": [{"id": "a"}, {"id": "b"}], "questionnaire": {"items": 2}}
    members = seated(live_app(VOTE, study=study), 2)
    assert "Part 1 of 2" in members[0].text
    play_to_end(*members)

    seats = {(tags["role"], tags["person"]) for _, tags in observed("vote")}
    assert (len(observed("vote")), len(seats)) == (4, 2)


PROTOCOL = """
from langgraph.graph import END, START, StateGraph
from biaslab import Number, Observation, Protocol, Question, State

async def play(state, runtime):
    ask = runtime.context.ask
    [offer] = await ask("giver", Question(text="Give?", answer=Number()), step="give")
    text = f"They gave {offer.value:g}. Return?"
    [back] = await ask("subject", Question(text=text, answer=Number()), step="return")
    returned = Observation.of("returned", back, role="subject")
    return {"observations": [returned, Observation.of("gift", offer)]}

graph = StateGraph(State)
graph.add_node(play)
graph.add_edge(START, "play")
graph.add_edge("play", END)
protocol = Protocol(graph, roles=("giver", "subject"))
"""


def test_two_people_share_a_trial_of_a_protocol_that_knows_nothing_of_groups(tmp_path):
    (tmp_path / "trust.py").write_text(PROTOCOL)
    study = tmp_path / "trust.yaml"
    study.write_text("name: trust\nprotocol: trust.py:protocol\nitems: [{id: a}]\nconditions: [x]")
    app = biaslab.create_app(study, people=2)
    members = [Member(app).join() for _ in range(2)]
    until(lambda: any(member.is_at_turn for member in members), *members)
    giver, subject = sorted(members, key=lambda member: not member.is_at_turn)
    giver.say("8")
    at_their_turns(subject)
    assert "They gave 8. Return?" in subject.text
    subject.say("3")
    play_to_end(giver, subject)

    [(value, tags)] = observed("returned")
    [(person,)] = stored("select id from participants where code = ?", subject.code)
    assert (value, tags["person"]) == (3, person)
    [(_, tags)] = observed("gift")
    assert "person" not in tags


def test_a_member_sees_how_one_part_ended_before_the_next():
    study = {"items": [{"id": "a"}, {"id": "b"}], "questionnaire": {"items": 2}}
    first, second = seated(live_app(TALK, study=study), 2)
    first.say("One.")
    second.say("Two.")
    at_their_turns(first)
    assert 'How the last part ended Member 2 said: "Two." Part 2 of 2' in first.text


def test_a_studys_own_measure_is_its_sole_subjects():
    group = {"members": {"judge": 1, "aide": 1}, "subject": "judge"}
    app = live_app(
        VOTE, model=agent(), group=group, study={"measures": {"own": "{{ log[0].value }}"}}
    )
    play_to_end(Member(app).join(), q1="3")

    [row] = biaslab.report().observations.query("measure == 'own'").to_dict("records")
    assert (row["respondent"], row["kind"], row["value"]) == ("people", "human", 3)


def test_cascade_as_it_is_served_gives_the_measure_of_its_headline():
    app = biaslab.create_app("cascade", n=1, set={"settings.members": 2})
    play_to_end(*[Member(app).join() for _ in range(2)])

    derived = biaslab.report().derived
    arms = set(derived.query("measure == 'strayed'")["condition"])
    assert arms == {"separate", "separate-alone"}
    assert derived.query("measure == 'cascade'")["participant"].isna().all()


@pytest.mark.parametrize(
    ("agents", "is_announced", "is_marked"),
    [("marked", True, True), ("announced", True, False), ("undisclosed", False, False)],
)
def test_what_people_are_told_of_agents_is_a_setting_and_the_debriefing_always_tells(
    agents, is_announced, is_marked
):
    study = {"questionnaire": {"debrief": "Our own words."}}
    step = TALK | {"script": "As written."}
    group = {"members": {"member": 2, "plant": 1}, "scripted": "plant", "subject": "member"}
    app = live_app(step, VOTE, people=1, model=agent(), group=group, study=study, agents=agents)
    person = Member(app).begin()
    assert ("computer programs" in person.text) == is_announced
    person.join()
    at_their_turns(person)
    other = {"Member 1": "Member 2", "Member 2": "Member 1"}[person.name]
    person.say("Hello.")
    at_their_turns(person)
    assert ("omputer program" in person.response.text) == is_marked

    play_to_end(person)
    assert f"were AI models, and not people: {other}." in person.text
    assert "answers that the researchers had written: Plant." in person.text
    assert {tags["disclosure"] for _, tags in observed("vote")} == {agents}


def test_someone_who_guesses_a_sona_code_sees_no_chat_and_takes_no_turn():
    recruitment = {"sona": {"finished": "https://sona.invalid/credit"}}
    app = live_app(study={"questionnaire": {"recruitment": recruitment}})
    first, _ = seated(app, 2, links=["/?survey_code=1", "/?survey_code=2"])
    first.say("Private words.")

    guesser = Member(app, first.link).open()
    assert guesser.status == 403
    assert "Private words" not in guesser.response.text


def test_a_pulse_holds_no_words_and_needs_its_signature():
    first, second = seated(live_app(), 2)
    first.say("Private words.")
    assert first.pulse()["status"] == "Answers still to come: 1."
    stamp = first.page.select_one("script")["data-stamp"]
    assert first.pulse()["stamp"] == stamp
    second.say("More words.")
    until(lambda: first.pulse()["stamp"] != stamp)

    assert "words" not in str(first.pulse())
    assert first.http.get(first.pulse_address[:-1] + "é").status_code == 404


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"people": 3}, "has 2 seats for people in the condition 'plain'"),
        ({"people": 1}, "Name a model for the rest with -m"),
        ({"people": 0}, "questionnaire.groups.people"),
        ({"people": 2, "model": "random"}, "-m would play nobody"),
        ({"departure": "stand-in"}, "name the model that stands in"),
        ({"seats": "judge"}, "Unknown role 'judge'"),
        ({"step_seconds": {"tlak": 5}}, "Unknown step in questionnaire.groups.step_seconds 'tlak'"),
    ],
)
def test_a_lineup_that_cannot_be_is_refused_before_a_file_is_made(options, message, tmp_path):
    with pytest.raises(biaslab.InputError, match=message):
        live_app(**options)
    assert not list(tmp_path.glob("*.db"))


def test_people_take_the_subjects_seats_and_otherwise_any_seat_by_chance():
    replies = {"Judge": "1", "Debater 1": "1", "Debater 2": "1"}
    group = {"members": {"debater": 2, "judge": 1}, "subject": "judge"}
    app = live_app(VOTE, people=2, model=by_name(replies), group=group)
    names = [[member.name for member in seated(app, 2)] for _ in range(6)]

    assert {judge for _, judge in names} == {"Judge"}
    assert {debater for debater, _ in names} == {"Debater 1", "Debater 2"}


def test_an_answer_that_waits_for_the_others_stands_under_its_question():
    first, _ = seated(live_app(VOTE), 2)
    first.say("15")
    assert [line.text for line in first.page.select(".asked-before")] == ["Guess."]
    assert first.chat == ["You 15"]
