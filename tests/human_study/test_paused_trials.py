"""A trial waits in memory between pages, and the file alone is still enough."""

from itertools import cycle
from pathlib import Path

import pytest

import biaslab
from tests.support.participant import Participant, questionnaire

STUDY = """
import asyncio
from pathlib import Path
from langgraph.graph import START, StateGraph
import biaslab

async def node(state, runtime):
    async def ask(step):
        [answer] = await runtime.context.ask("subject", biaslab.Question(text=step), step=step)
        return answer.text

    async def chain(name):
        return [await ask(f"{{name}}-{{page}}") for page in range(2)]

    with Path("plays").open("a") as plays:
        plays.write(".")
{body}
    return {{"observations": [biaslab.Observation(measure="all", text=" ".join(answers))]}}

protocol = biaslab.Protocol(StateGraph(biaslab.State).add_node(node).add_edge(START, "node"))
study = biaslab.Study(
    name="pages", items=[{{"id": "1"}}], conditions={{"a": ""}}, protocol=f"{{__file__}}:protocol"
)
"""
IN_A_ROW = "    answers = await chain('a') + await chain('b')"
SIDE_BY_SIDE = "    answers = sum(await asyncio.gather(chain('a'), chain('b')), [])"
WITH_A_TIMEOUT = """
    try:
        async with asyncio.timeout(0.001 if runtime.context.is_person('subject') else None):
            answers = await chain('a') + await chain('b')
    except TimeoutError:
        answers = ['late']
"""


def app_of(body):
    Path("pages.py").write_text(STUDY.format(body=body))
    return biaslab.create_app("pages.py")


def the_step(label):
    return label.strip()


def test_a_trial_is_played_once_however_many_pages_it_has():
    app = app_of(IN_A_ROW)
    Path("plays").unlink()
    assert Participant(app).finish(write=the_step).code
    assert Path("plays").read_text() == "."


@pytest.mark.parametrize(
    "body", [IN_A_ROW, SIDE_BY_SIDE, WITH_A_TIMEOUT], ids=["row", "side", "timeout"]
)
def test_two_servers_on_one_file_take_turns_and_lose_no_page(body):
    apps = cycle([app_of(body), app_of(body)])
    person = Participant(next(apps)).begin()
    for _ in range(4):
        form = person.filled(write=the_step)
        person = Participant(next(apps), cookies=dict(person.http.cookies)).send(form)
    assert person.code
    assert list(biaslab.report().observations["text"]) == ["a-0 a-1 b-0 b-1"]


def test_more_people_than_are_kept_in_memory_all_finish(monkeypatch):
    monkeypatch.setattr("biaslab.human_study.model_thread._MOST_PEOPLE_IN_MEMORY", 2)
    app = app_of(IN_A_ROW)
    people = [Participant(app).begin() for _ in range(3)]
    for person in people * 4:
        person.answer(write=the_step)
    assert list(biaslab.report().observations["text"]) == ["a-0 a-1 b-0 b-1"] * 3


def test_someone_who_is_erased_elsewhere_is_not_brought_back_from_memory():
    person = Participant(app_of(IN_A_ROW)).begin().answer()
    biaslab.erase(biaslab.report().participants["participant"][0])
    assert not person.answer().asking
    assert biaslab.report().turns.empty


def test_the_progress_bar_follows_the_work_in_a_long_trial():
    person = Participant(questionnaire("choice-memory")).begin()
    percents = []
    questions = []
    while person.asking:
        percents.append(int(person.page.progress["value"]))
        questions.append(len(person.page.select(".field")))
        person.answer()
    for page, percent in enumerate(percents):
        assert abs(percent - 100 * sum(questions[:page]) / sum(questions)) < 25
