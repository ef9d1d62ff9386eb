"""Models that refuse, fail or hang, and roles that leave a person too little or too much."""

import asyncio
import time
from collections import Counter
from pathlib import Path

import pytest

import biaslab
from tests.support.participant import Participant, questionnaire
from tests.support.scripted import Scripted, choice_script, scripted

REFUSAL = "I'm sorry, but I can't help with that."
TWO_ROLES = """
from langgraph.graph import START, StateGraph
import biaslab

async def bargain(state, runtime):
    ask = runtime.context.ask
    await ask("seller", biaslab.Question(text="Your secret floor is 5. Offer?"), step="offer")
    [reply] = await ask("buyer", biaslab.Question(text="Your secret cap is 9."), step="reply")
    return {"observations": [biaslab.Observation.of("reply", reply)]}

graph = StateGraph(biaslab.State).add_node(bargain).add_edge(START, "bargain")
protocol = biaslab.Protocol(graph, roles=("seller", "buyer"), subject="buyer")
study = biaslab.Study(
    name="bargain", items=[{"id": "1"}], conditions={"only": ""}, protocol=f"{__file__}:protocol"
)
"""
ADVICE = """
from langgraph.graph import START, StateGraph
import biaslab

async def advise(state, runtime):
    trial = runtime.context
    [advice] = await trial.ask("adviser", biaslab.Question(text="Advise."), step="advice")
    if trial.condition == "picky" and "RECOMMEND" not in advice.text:
        return {"observations": []}
    [reply] = await trial.ask("subject", biaslab.Question(text=advice.text), step="reply")
    return {"observations": [biaslab.Observation.of("reply", reply)]}

graph = StateGraph(biaslab.State).add_node(advise).add_edge(START, "advise")
protocol = biaslab.Protocol(graph, roles=("adviser", "subject"), subject="subject")
study = biaslab.Study(
    name="advice",
    items=[{"id": "1"}, {"id": "2"}],
    conditions={"plain": "", "picky": ""},
    protocol=f"{__file__}:protocol",
)
"""


class Slow(Scripted):
    async def _agenerate(self, messages, **_):
        await asyncio.sleep(1.5)
        return self._generate(messages)


class Hanging(Scripted):
    async def _agenerate(self, messages, **_):
        self.seen.append(messages)
        await asyncio.Event().wait()


def told_by(model, seconds=20):
    settings = {"instructions": "", "items": 1, "model_seconds": seconds}
    changes = {f"questionnaire.{key}": value for key, value in settings.items()}
    return biaslab.create_app("choice-evaluation", model=model, conditions="told", set=changes)


def after_waiting(person):
    while "refresh" in person.response.headers:
        time.sleep(0.05)
        person.open()
    return person


def standing():
    [row] = biaslab.report().participants.to_dict("records")
    return row["outcome"], row["excluded"]


def test_a_model_that_refuses_once_is_asked_again():
    replies = [REFUSAL]
    model = scripted(lambda chat: replies.pop() if replies else choice_script()(chat))
    person = after_waiting(Participant(told_by(model)).begin())
    assert "was chosen" in person.text
    assert after_waiting(person.finish()).code
    assert standing() == ("finished", "")
    results = biaslab.report()
    assert set(results.observations["status"]) == {"answered"}
    assert list(results.turns.query("status == 'refused'")["step"]) == ["decide/refusal-1"]


@pytest.mark.parametrize(("reply", "status"), [(REFUSAL, "refused"), ("Hmm.", "unparsed")])
def test_with_no_usable_reply_the_person_is_released_and_excluded(caplog, reply, status):
    model = scripted(lambda _: reply)
    person = after_waiting(Participant(told_by(model)).begin())
    assert person.code and "end early" in person.title
    assert standing() == ("cut-short", "cut-short")
    assert len(model.seen) > 1
    assert f"in the step 'decide' was {status}" in caplog.text
    assert biaslab.report().observations.empty


def test_a_hung_model_is_timed_out_and_logged_and_the_person_is_released(caplog):
    model = Hanging(name="hanging", script=str)
    person = Participant(told_by(model, seconds=2)).begin()
    assert "2 seconds" in person.text and "code" in person.text
    assert after_waiting(person).code
    assert standing() == ("cut-short", "cut-short")
    assert len(model.seen) > 1
    assert "has waited 0.5 s for" in caplog.text and "were not over in 2 s" in caplog.text


def test_a_model_that_fails_for_a_while_costs_the_person_only_a_wait():
    failures = [ValueError("down")] * 2

    def script(chat):
        if failures:
            raise failures.pop()
        return choice_script()(chat)

    person = after_waiting(Participant(told_by(scripted(script))).begin())
    assert after_waiting(person.finish()).code
    assert standing() == ("finished", "")


def test_arms_with_no_turn_for_the_person_are_left_out(capsys):
    options = {"model": "random", "person": "decision_maker", "set": {"questionnaire.items": 1}}
    app = biaslab.create_app("choice-evaluation", **options)
    [note] = [line for line in capsys.readouterr().err.splitlines() if "left out" in line]
    assert set(note.rpartition(": ")[2].rstrip(".").split("; ")) == {
        "own",
        "before",
        "drawn",
        "assigned",
    }
    for _ in range(8):
        person = Participant(app).open()
        while not person.code:
            after_waiting(person.finish())
    results = biaslab.report()
    assert set(Counter(results.participants["arm"]).values()) == {2}
    assert set(results.turns["participant"].dropna()) == set(results.participants["participant"])
    with pytest.raises(biaslab.InputError, match="would be asked nothing"):
        biaslab.create_app("choice-evaluation", db="other.db", conditions="drawn", **options)
    assert not Path("other.db").exists()


def test_one_person_in_two_roles_with_secrets_gets_a_warning(capsys):
    Path("bargain.py").write_text(TWO_ROLES)
    biaslab.create_app("bargain.py")
    warning = capsys.readouterr().err
    assert "one person plays seller and buyer" in warning and "--person" in warning
    biaslab.create_app("bargain.py", db="other.db", model="random")
    questionnaire("choice-evaluation")  # its two roles are one conversation
    assert "--person" not in capsys.readouterr().err


@pytest.mark.parametrize("design", ["between", "within"])
def test_an_arm_that_only_a_real_reply_leads_into_is_named_and_can_be_kept(design, capsys):
    Path("advice.py").write_text(ADVICE)
    model = scripted(lambda chat: "RECOMMEND it.")
    changes = {"questionnaire.design": design}
    biaslab.create_app("advice.py", model=model, set=changes)
    assert "they are left out: picky." in capsys.readouterr().err

    changes["questionnaire.keep_all_arms"] = True
    app = biaslab.create_app("advice.py", model=model, set=changes)
    for _ in range(2):
        person = Participant(app).open()
        while not person.code:
            after_waiting(person.finish())
    assert set(biaslab.report().observations["condition"]) == {"plain", "picky"}


def test_when_two_processes_both_ask_the_model_the_stored_reply_is_the_one_shown():
    Path("advice.py").write_text(ADVICE)
    replies = iter(["Reply one.", "Reply two."])
    options = {"conditions": "plain", "set": {"questionnaire.items": 1}}
    processes = [
        biaslab.create_app("advice.py", model=Slow(script=lambda chat: next(replies)), **options)
        for _ in range(2)
    ]
    person = Participant(lambda *request: processes[0](*request)).begin()
    processes.reverse()
    after_waiting(person.open())

    assert "Reply one." in person.text
    assert list(biaslab.report().turns["reply"]) == ["Reply one."]
