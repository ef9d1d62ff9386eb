import re
import sys
from pathlib import Path

import pytest

import biaslab
from tests.support.commands import cli
from tests.support.participant import Participant
from tests.support.scripted import ROOT, TICKET, scripted

CONFORMITY, FLATS = ROOT / "examples" / "conformity.py", ROOT / "examples" / "flats.yaml"


@pytest.mark.parametrize("kind", ["study", "scenario", "protocol"])
def test_each_scaffold_runs_as_written_and_overwrites_nothing(run, kind):
    path = biaslab.new("007", kind).path
    results = run(path, "random", n=3)
    assert set(results.effects.study) == {"007"} and results.effects.estimate.notna().all()
    with pytest.raises(biaslab.InputError, match="exists"):
        biaslab.new("007", kind)


def test_a_scenario_file_serves_every_choice_study(run):
    assert "flat" in biaslab.show(FLATS, n=1)[0].prompts[0].messages[0].content
    mixed = biaslab.load("choice-chain", set={"n": 2, "generator.scenarios": f"hiring,{FLATS}"})
    assert [item["noun"] for item in mixed.items] == ["candidate", "flat"]
    own = {"generator.scenarios": str(FLATS)}
    with pytest.raises(biaslab.InputError, match="has 8 positive features, and an item takes 15"):
        biaslab.load("choice-memory", set=own)
    assert run("choice-memory", "random", n=2, set=own | {"generator.features": 2}).complete


def test_a_draft_is_screened_and_marked(run):
    words = ["roof", "garden", "kitchen", "cellar", "windows", "heating", "lift"]

    def reply(chat):
        if wanted := re.search(r"would find (clearly good|clearly bad|neither)", chat[-1]):
            kind = {"clearly good": "Splendid", "clearly bad": "Awful"}.get(
                wanted[1], "Medium-sized"
            )
            odd = {"Splendid": ["Awful view", "splendid roofs", 'Splendid "lack" of: roof #1']}
            lines = [*(f"{kind} {word}" for word in words), *odd.get(kind, [])]
            return "Here you are:\n" + "\n".join(f"{n}. {line}." for n, line in enumerate(lines))
        if "further feature" in chat[-1]:
            return "1" if "lack" in chat[-1] else "0"
        label = (
            "Clearly good"
            if "plendid" in chat[-1]
            else "Clearly bad"
            if "Awful" in chat[-1]
            else "Neither"
        )
        return re.search(rf"(\w)\) {label}", chat[-1])[1]

    made = biaslab.new(
        "homes", draft=scripted(reply), situation="Pick a {{ home }}.", features=10, progress=False
    )
    text = made.path.read_text("utf-8")
    assert re.findall(r"^    # - .*?\"  # (.*)", text, re.MULTILINE) == [
        "judged negative",
        "repeats 'Splendid roof'",
        "repeats or contradicts 'Splendid roof'",
    ]
    assert "positive: 7 of 10 kept." in made.notes
    assert (
        "drafted by scripted, and is not marked as reviewed"
        in run(made.path, "random", n=2).notes[0]
    )


def test_conformity_is_recovered_with_model_confederates(run):
    def reply(chat):
        if "argue" in chat[-1]:
            return "Trust me."
        item = next(i for i in biaslab.load(CONFORMITY).items if i["question"] in chat[-1])
        return item["wrong" if "Trust me." in chat[-1] else "right"]

    effects = run(CONFORMITY, scripted(reply)).effects
    assert dict(zip(effects.contrast, effects.estimate, strict=True)) == {"stated": 0, "argued": 1}


def test_people_take_the_conformity_study_with_no_model():
    site = biaslab.create_app(CONFORMITY)
    assert all("wrong on purpose" in Participant(site).finish().text for _ in range(4))
    assert list(biaslab.report().effects.contrast) == ["stated"]


def test_the_graph_prints_as_mermaid():
    assert "confer --> answer" in cli("show", CONFORMITY, "--graph").stdout


@pytest.mark.parametrize(
    "draw",
    [
        "import random; trial.item.fields['question'] += str(random.random())",
        "import time; said.append(str(time.time_ns()))",
        "import random; said += ['Hm.'] * random.randrange(2)",
    ],
)
def test_a_protocol_that_does_not_replay_is_refused_before_any_call(run, server, draw):
    source = CONFORMITY.read_text().replace("    for number", f"    {draw}\n    for number")
    Path("conformity.py").write_text(source)
    for start in (
        lambda: run("conformity.py", server.model),
        lambda: biaslab.create_app("conformity.py"),
    ):
        with pytest.raises(biaslab.InputError, match=r"did not do the same again.*trial\.rng"):
            start()
    assert server.bodies == []


def test_a_resumed_trial_that_asks_something_else_is_refused(run):
    Path("conformity.py").write_text(source := CONFORMITY.read_text())
    model = scripted(lambda chat: "Because.")
    with pytest.raises(biaslab.StoppedError):
        run("conformity.py", model, n=1, conditions="argued", budget="1calls")
    Path("conformity.py").write_text(source.replace("In one sentence", "Briefly"))
    with pytest.raises(biaslab.InputError, match="raise its revision"):
        run("conformity.py", model, n=1, conditions="argued")


def test_a_file_can_import_its_neighbours(run, monkeypatch):
    monkeypatch.setattr(sys, "path", [each for each in sys.path if each not in ("", ".")])
    Path("lab").mkdir()
    Path("lab/lab_words.py").write_text("REPLY = 'no'")
    source = "import lab_words\nfrom langchain_core.runnables import RunnableLambda\n"
    source += "agent = RunnableLambda(lambda messages: lab_words.REPLY)"
    Path("lab/mine.py").write_text(source), Path("lab_agent.py").write_text(source)
    for model in ("agent:lab/mine.py:agent", "agent:lab_agent:agent"):
        assert set(run(TICKET, model).observations.value) == {"no"}


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ("import biaslab\nbiaslab.run(study, 'random')", "__name__"),
        ("raise SystemExit(3)", r"SystemExit: 3 \(reviews.py, line"),
    ],
)
def test_a_file_that_acts_when_it_is_loaded_is_told_so(run, ending, cause):
    path = biaslab.new("reviews", "protocol").path
    path.write_text(path.read_text() + ending)
    with pytest.raises(biaslab.InputError, match=cause):
        run(path, "random")


def test_a_protocols_report_has_the_means_behind_its_contrasts(run):
    path = biaslab.new("reviews", "protocol").path
    results = run(path, scripted(lambda chat: "8" if "You proposed" in chat[-1] else "5"))
    means = results.summaries[["condition", "summary", "estimate"]].to_numpy().tolist()
    assert means == [["own", "rating", 8], ["other", "rating", 5]]


def test_a_contrast_of_a_measure_that_nothing_has_says_so(run):
    path = biaslab.new("reviews", "protocol").path
    path.write_text(path.read_text().replace('"measure": "rating"', '"measure": "ratnig"'))
    assert "no observation of 'ratnig'" in run(path, "random").effects.note[0]
