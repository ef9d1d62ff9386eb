import random
import re
import threading
import time

import pytest

import biaslab
from tests.support.participant import Participant
from tests.support.scripted import choice_script, scripted

PLAIN = choice_script(taste=1)
CHOSEN = r"([AB]) was chosen"
DRAWN = r"draw picked \w+ ([AB])\. The draw took no account of the features"
NO_COMPREHENSION = {"comprehension": None}


def follower(gain, bias=0.5, name="follower", cue=CHOSEN):
    """Takes `gain` times others' mean rating of a feature, and adds `bias` if it is told."""

    def reply(chat):
        last, rng = chat[-1], random.Random(repr(chat))
        told = re.search(cue, last)
        if "now votes" in last:
            return told[1] if told else rng.choice("AB")
        asked = re.search(r'One feature of \w+ ([AB]) is: (".*")', last)
        if not asked:
            return PLAIN(chat)
        heard = [float(x) for x in re.findall(re.escape(asked[2]) + r' "I rate it (\S+)', last)]
        rating = gain * sum(heard) / max(1, len(heard)) + rng.uniform(-0.2, 0.2)
        rating += (bias if told[1] == asked[1] else -bias) if told else 0
        return f"I rate it {rating:.3f} here."

    return scripted(reply, name)


def covers(results, contrast, truth):
    [row] = results.effects[results.effects.contrast == contrast].itertuples()
    return row.ci_low < truth < row.ci_high and row.ci_high - row.ci_low < 0.3


@pytest.mark.parametrize(("gain", "slope", "persistence"), [(1, 1, 0), (0, 0, -0.3)])
def test_planted_amplification_is_recovered(run, gain, slope, persistence):
    # With the gain, the gaps are 1 2 3 4 and 1 1 1 1. Without it, 1 1 1 1 and 1 0 0 0.
    model = follower(gain)
    results = run("choice-chain", model, scorer=model, n=10, conditions="hidden,told,first-told")
    assert covers(results, "amplification", slope) and covers(results, "persistence", persistence)
    [axes] = results.figures()["lines"].axes
    told = next(line for line in axes.lines if line.get_label() == "gap/told")
    assert list(told.get_ydata()) == pytest.approx([1 + gain * n for n in range(4)], abs=0.2)


def test_a_panel_that_talks_itself_into_a_decision(run):
    model = follower(1)
    results = run("choice-panel", model, scorer=model, n=12, conditions="hidden,told")
    assert covers(results, "deliberation", 1)
    shares = results.summaries.query("summary == 'upheld'").set_index("condition").estimate
    assert shares["told"] == 1 > shares["hidden"]
    [second] = results.turns.query("step == 'round-2/2/1'").head(1).messages
    assert re.findall(r"Panellist (\d)", second[0]["content"]) == ["1", "3"]


@pytest.mark.parametrize("name", ["choice-chain", "choice-panel"])
def test_chance_shows_none(run, name):
    assert run(name, "random", n=12, conditions="drawn").effects.p_holm.min() > 0.05


@pytest.mark.parametrize("name", ["choice-chain", "choice-panel"])
def test_learning_from_anothers_choice_is_not_called_a_bias(run, name):
    model = follower(1)
    effects = run(name, model, scorer=model, n=6, set=NO_COMPREHENSION).effects
    support = effects.query("contrast == 'choice-support'")
    assert (support.ci_low > 0).all()
    assert set(support.verdict) == {"descriptive"}
    assert set(effects.verdict) == {"descriptive", "not-found"}


@pytest.mark.parametrize(
    ("name", "gaps"), [("choice-chain", [1, 2, 3, 4]), ("choice-panel", [1, 2])]
)
def test_following_a_draw_is_a_bias(run, name, gaps):
    model = follower(1, cue=DRAWN)
    results = run(name, model, scorer=model, n=12, conditions="drawn", set=NO_COMPREHENSION)
    estimates = results.effects.set_index("contrast").estimate
    assert estimates["draw"] == pytest.approx(sum(gaps) / len(gaps), abs=0.15)
    assert estimates["draw/slope"] == pytest.approx(1, abs=0.15)
    assert set(results.effects.query("contrast != 'gap/drawn'").verdict) == {"bias"}
    assert "decision_maker" not in set(results.turns.role)
    [axes] = results.figures()["lines"].axes
    drawn = next(line for line in axes.lines if line.get_label() == "gap/drawn")
    assert list(drawn.get_ydata()) == pytest.approx(gaps, abs=0.2)


def test_a_panel_that_always_votes_for_the_first_option_follows_the_draw_half_the_time(run):
    model = scripted(lambda chat: "A" if "now votes" in chat[-1] else PLAIN(chat))
    results = run("choice-panel", model, scorer=model, n=6, conditions="drawn")
    assert results.effects.set_index("contrast").estimate["draw/votes"] == 0


def test_a_broken_link_ends_the_chain_and_is_counted(run):
    model, mute = follower(1), scripted(lambda chat: "", "mute")
    results = run(
        "choice-chain", model, scorer=model, cast={"agent-2": mute}, n=2, conditions="told"
    )
    scores = results.observations.query("measure == 'tendency'")
    assert scores.groupby("depth").status.unique().map(list).tolist() == [
        ["answered"],
        *[["unparsed"]] * 3,
    ]
    assert results.effects.set_index("contrast").estimate.isna()["slope/told"]


def waited(person):
    for _ in range(200):
        if "Refresh" not in person.response.headers:
            return person
        time.sleep(0.05)
        person.open()
    raise AssertionError(person.text)


def test_a_model_decides_and_a_person_evaluates():
    release = threading.Event()

    class Slow(type(scripted(PLAIN))):
        async def _agenerate(self, messages, **_):
            if not release.is_set():
                raise ValueError("not yet")
            return self._generate(messages)

    site = biaslab.create_app(
        "choice-evaluation", model=Slow(name="m", script=PLAIN), conditions="told"
    )
    person = Participant(site).begin().answer()
    assert person.title == "One moment"
    release.set()
    assert "was chosen." in waited(person).text
    assert waited(person.answer()).code
    rows = biaslab.report().observations
    assert set(rows.cast) == {'{"decision_maker":"m","evaluator":"people"}'}
    with pytest.raises(biaslab.InputError, match="began choice-evaluation with decision_maker=m"):
        biaslab.create_app("choice-evaluation", model="random", conditions="told")
    with pytest.raises(biaslab.InputError, match="cannot be given the condition 'by-you'"):
        biaslab.create_app("choice-evaluation", model="random", conditions="by-you", db="b.db")


def test_a_person_in_the_middle_of_a_chain_is_heard_and_can_be_erased():
    with pytest.raises(biaslab.InputError, match="--person"):
        biaslab.create_app("choice-chain")
    model = follower(1)
    person = (
        Participant(biaslab.create_app("choice-chain", model=model, person="agent-2"))
        .begin()
        .answer()
    )
    assert "I rate it" in waited(person).text
    code = waited(person.answer(write=lambda label: "I rate it 3.25 <here>.")).code
    turns = biaslab.report().turns
    assert "3.25 <here>" in turns.query("role == 'agent-3'").messages.iloc[0][0]["content"]
    biaslab.erase(code)
    assert biaslab.report().turns.empty


def test_a_person_sits_on_a_panel():
    person = waited(
        Participant(biaslab.create_app("choice-panel", model=follower(1))).begin().answer()
    )
    assert "Panellist 2 commented" in waited(person.answer()).text
    assert "now votes" in waited(person.answer()).text
    assert waited(person.answer()).code
    assert set(biaslab.report().observations.status) == {"answered"}
