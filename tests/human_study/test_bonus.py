from decimal import Decimal
from pathlib import Path

import pytest

import biaslab
from biaslab.human_study.live.conductor import close_conductors
from tests.support.commands import cli
from tests.support.live import at_their_turns, live_app, play_to_end, seated, until
from tests.support.participant import Participant
from tests.support.scripted import scripted

CLAIM = {"name": "claim", "text": "Claim.", "answer": "number", "pay": "{{ value }}", "rounds": 2}
PROTOCOL = """
from langgraph.graph import START, StateGraph
from biaslab import Number, Observation, Protocol, Question, State, Study, Trial

async def claim(state, runtime):
    question = Question(text="Claim.", answer=Number())
    observations = []
    for role in ("subject", "other"):
        [answer] = await runtime.context.ask(role, question, step=role)
        observations.append(Observation.of("payoff", answer, role=role))
    return {"observations": observations}

graph = StateGraph(State, context_schema=Trial)
graph.add_node(claim)
graph.add_edge(START, "claim")
protocol = Protocol(graph, roles=("subject", "other"), subject="subject")
"""


@pytest.fixture(autouse=True)
def no_group_plays_on():
    yield
    close_conductors(Path("biaslab.db"))


def prolific(name):
    return f"/?PROLIFIC_PID={name}"


def claim(site, claims_by_link):
    """One group. A claim of None is a departure. Returns the members by their links."""
    members = seated(site, len(claims_by_link), list(claims_by_link))
    for number in range(2):
        at_their_turns(*[member for member in members if not member.code])
        for member in members:
            points = claims_by_link[member.link][number]
            if points is None:
                member.leave()
            else:
                member.answer(q1=str(points))
    play_to_end(*members)
    return {member.link: member for member in members}


def site_with(**settings):
    recruitment = {"prolific": {"finished": "DONE"}, "open": {}}
    study = {"questionnaire": {"recruitment": recruitment}}
    return live_app(CLAIM, members=3, study=study, **settings)


def test_each_person_gets_what_they_earned_and_only_once():
    model = scripted(lambda chat: "500")
    site = site_with(people=3, model=model, departure="stand-in")
    first = claim(site, {prolific("ann"): (10, 10.1), prolific("bob"): (7, None), "/": (4, 4)})
    listed = cli("bonus", "--rate", "0.05", "--out", "monday.csv", "--others", "others.csv")
    assert listed.exit_code == 0
    # 20.1 points are 1.005, which floats would round down. The stand-in's 500 go to nobody.
    assert sorted(Path("monday.csv").read_text().splitlines()) == ["ann,1.01", "bob,0.35"]
    assert Path("others.csv").read_text() == f"{first['/'].code},0.40\n"

    claim(site, {prolific("cy"): (1, 2), prolific("dee"): (3, -5), prolific("eve"): (0, 0)})
    biaslab.merge(["biaslab.db", "biaslab.db"], db="all.db")
    paid = ["--paid", "monday.csv", "--paid", "others.csv", "--paid", "./monday.csv"]
    again = cli("bonus", "all.db", "--rate", "0.05", *paid)
    assert again.stdout == "cy,0.15\n"
    assert "0 or less, so there is no line, for 2 participants (dee, eve)" in again.stderr
    assert "3 participants were paid in full already" in again.stderr

    raised = biaslab.bonus(rate=0.1, paid="monday.csv").prolific
    assert raised == {"ann": Decimal("1.00"), "bob": Decimal("0.35"), "cy": Decimal("0.30")}
    before = Path("monday.csv").read_text()
    refused = cli("bonus", "--rate", "0.05", "--out", "new.csv", "--others", "monday.csv")
    assert refused.exit_code == 2
    assert Path("monday.csv").read_text() == before
    assert not Path("new.csv").exists()


def test_a_round_after_someone_left_pays_them_nothing():
    flat_pay = CLAIM | {"pay": "10"}
    members = claim(live_app(flat_pay), {"/?source=stays": (1, 1), "/?source=leaves": (1, None)})
    stayer, leaver = members["/?source=stays"], members["/?source=leaves"]
    assert biaslab.bonus(rate=1).others == {stayer.code: 20, leaver.code: 10}


def test_someone_alone_gets_the_payoff_of_their_own_role():
    Path("claims.py").write_text(PROTOCOL)
    Path("claims.yaml").write_text(
        "name: claims\nitems: [{id: a}]\nconditions: [only]\nprotocol: claims.py:protocol\n"
    )
    site = biaslab.create_app("claims.yaml", model=scripted(lambda chat: "500"), person="other")
    person = Participant(site).open()
    until(lambda: person.finish().code, person)
    assert biaslab.bonus(rate="0.01").others == {person.code: Decimal("0.30")}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--rate", "0,05"], "a number above 0"),
        (["--rate", "nan"], "a number above 0"),
        (["--rate", "1"], "has a payoff yet"),
        (["--rate", "1", "--study", "other"], "Unknown questionnaire"),
        (["--rate", "1", "--paid", "absent.csv"], "Cannot read"),
        (["--rate", "1", "--paid", "wiped.csv"], "is empty"),
        (["--rate", "1", "--paid", "commas.csv"], "line 2: 'bob,1,50'"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    site_with()
    Path("commas.csv").write_text("ann,1.50\nbob,1,50\n")
    Path("wiped.csv").touch()
    refused = cli("bonus", *arguments)
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert cause in refused.stderr
