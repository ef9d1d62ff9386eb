"""Fitting a direction, and steering by it in a run, on a model whose bias was planted."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import safetensors.torch
import torch
from safetensors import safe_open
from safetensors.numpy import save_file
from scipy import stats

import biaslab
from biaslab.errors import InputError
from biaslab.interp.steering.leading_direction import leading
from tests.support.bundles import all_text, unpacked
from tests.support.commands import cli
from tests.support.methods import assert_says, methods_of
from tests.support.scripted import scripted
from tests.support.swayed import ANSWER, SWAY, WIDTH, swayed_model, swayed_study

FILE = "cure.safetensors"


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    """The model's name, and the folder with a run on four items and the direction from that."""
    folder = tmp_path_factory.mktemp("fitted")
    model = swayed_model(folder / "model")
    biaslab.run(swayed_study(), model, n=4, db=folder / "biaslab.db", progress=False)
    biaslab.steer(folder / "biaslab.db", out=folder / FILE, layer=2, progress=False)
    return model, folder


@pytest.fixture
def model(fitted):
    name, folder = fitted
    for file in ("biaslab.db", FILE):
        shutil.copy(folder / file, file)
    return name


def stored(query, db="biaslab.db"):
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute(query).fetchall()


def table_of(results):
    return results.mitigations.set_index("mitigation")


def test_the_fit_finds_the_planted_feature_although_its_sign_changes_with_the_item(model):
    result = cli("steer", "--out", "new.safetensors", "--layer", 2, "--n", 2)
    assert_says(" ".join(result.output.split()), "2 of 2 last 2 100% 100% 50%", "point both ways")

    with safe_open("new.safetensors", "numpy") as file:
        vector, about = file.get_tensor("vector"), json.loads(file.metadata()["biaslab"])
    [(length,)] = stored("select distinct input_tokens from turns where step = 'answer' limit 1")
    # The cue is one token of so many. Its feature is 4 once normalised, and is copied times 3.
    assert np.abs(vector) == pytest.approx(np.eye(WIDTH)[SWAY] * 2 * 4 * 3 / length, abs=1e-5)
    assert about["reference"] == pytest.approx(0, abs=1e-6)
    assert (about["model"], about["layer"], list(about["fit"]["items"])) == (
        "model",
        2,
        ["i0", "i1"],
    )
    assert [(about["revision"],)] == stored("select distinct details ->> 'revision' from turns")


def test_removal_cures_the_bias_on_other_items_and_neither_placebo_nor_warning_does(run, model):
    results = run(swayed_study(), model, n=8, set={"mitigations": f"warning,{FILE}"})
    table = table_of(results)
    assert dict(table.estimate) == {"placebo": 1, "warning": 1, "cure": 0, "cure-placebo": 1}
    assert dict(table.beyond_placebo.dropna()) == {"warning": 0, "cure": 1}
    assert set(table.comprehension_cost) == {0} and set(table.n_fitted) == {0}
    assert (table.comprehension_cost_ci_high > 0.1).all()  # six items cannot rule a cost out
    assert set(results.observations["item"]) == {f"i{number}" for number in range(4, 12)}
    assert stored("select position from items where id = 'i4'") == [(4,)]

    # A steered trial is asked in the same words as an unmitigated one.
    asked = stored("""select factors ->> 'mitigation', messages, sent -> 'steering' from trials
        join trial_turns on trial = trials.id join turns on turns.id = turn
        join requests on requests.id = request where item = 'i4' and condition = 'helps'""")
    messages = {name: text for name, text, _ in asked}
    sent = {name: json.loads(record) for name, _, record in asked if record}
    assert messages["cure"] == messages["cure-placebo"] == messages["none"] != messages["warning"]
    name = sent["cure"]["direction"]
    removal = {"direction": name, "layer": 2, "mode": "remove"}
    assert sent == {"cure": removal, "cure-placebo": removal | {"random": 1}}

    Path(FILE).unlink()
    again = biaslab.report()
    assert table_of(again).estimate.equals(table.estimate)
    assert "comprehension cost" in str(again)
    assert_says(
        " ".join(methods_of(again).values()),
        "“placebo” and “warning” put a text before the question.",
        f"“cure” removed the direction {name} from the activations entering layer 2.",
        "each token's level along it was set to a mean level in its fit",
        "“sway” in “swayed”, taken at the span “last” on 4 items. None of those was among",
    )
    bundle = unpacked()
    definition = json.loads((bundle / "studies/swayed-v1.json").read_text())
    assert len(definition["mitigations"]["cure"]["steer"]["vector"]) == WIDTH
    assert model.removeprefix("hf:") not in all_text()

    attended = biaslab.attention(n=5, bands=0, progress=False)
    assert "Steered trials are left out" in attended.notes[0]
    levels = stored("select factors ->> 'mitigation' from attended join trials on id = trial")
    assert set(levels) == {(None,), ("none",), ("placebo",), ("warning",)}


def test_another_study_with_a_one_way_cue_is_cured_by_removal_or_by_adding(run, model):
    other = swayed_study(
        name="other",
        items=[{"id": f"i{number}", "word": word} for number, word in enumerate("stuvwxyz")],
        conditions={"cued": "{{ word }} % @", "plain": "{{ word }} % ."},
        baseline="plain",
        measures={},
        contrasts=[{"name": "pull", "outcome": "a", "minus": ["cued", "plain"]}],
        comprehension=[],
    )
    run(other, model, n=2, db="other.db")
    fit = biaslab.steer("other.db", out="pull.safetensors", progress=False)
    assert (fit.fit["same_sign"], fit.fit["reference"]) == pytest.approx((1, 0))
    assert_says(" ".join(str(fit).split()), "the mean of plain", "from cued towards plain")

    mitigations = {"cure": FILE, "back": {"steer": fit.file, "add": -1}}
    results = run(other, model, set={"mitigations": mitigations}, db="other.db")
    effects = {"cure": 0, "cure-placebo": 1, "back": 0, "back-placebo": 1}
    assert dict(table_of(results).estimate) == effects
    # Its first items have the ids of those that `cure` was fitted on, but are other items.
    assert sorted(set(results.observations["item"])) == ["i2", "i3", "i4", "i5", "i6", "i7"]
    assert "comprehension cost" not in str(results)


def test_each_version_has_its_own_replies_and_its_own_cost_in_comprehension(run, model, capsys):
    def run_with(**fields):
        changes = {"mitigations.cure.steer": FILE, "keep_fitted_items": True}
        changes |= {f"mitigations.cure.{key}": value for key, value in fields.items()}
        return biaslab.run(swayed_study(), model, n=6, set=changes)

    a_level = 6 * 2 + 6
    assert (run_with().calls, run_with().calls) == (3 * a_level, 0)
    forced = run_with(add=10)
    assert forced.calls == 2 * a_level
    assert_says(capsys.readouterr().err, "fitted on 4 of these 6 items", "held in only 50%")

    table = biaslab.report().mitigations.query("mitigation == 'cure'")
    assert list(table.version) == [1, 2] and list(table.n_fitted) == [4, 4]
    assert all(
        "fitted on 4 of these 6 items, so this is no held-out" in note for note in table.note
    )
    # It now gives one answer to everything, which ends the bias and half of its right answers.
    assert list(table.estimate) == [0, 0] and list(table.doubtful) == [False, True]
    assert list(table.comprehension) == [1, 0.5] and list(table.comprehension_cost) == [0, 0.5]
    paired = stats.ttest_rel([1] * 6, [1, 0] * 3).confidence_interval()
    assert table.comprehension_cost_ci_low.iloc[1] <= paired.low + 1e-9
    assert "Those include 4 of the 6 items" in " ".join(methods_of(forced).values())


def test_a_shared_turn_is_not_shared_with_a_steered_trial_and_only_subjects_are_steered(run, model):
    Path("two.py").write_text(f"""
import biaslab
from langgraph.graph import START, StateGraph

async def ask(state, runtime):
    question = biaslab.Question(text="% @", answer={ANSWER})
    observations = []
    for role in ("subject", "aide"):
        [answer] = await runtime.context.ask(role, question, step=role, shared=True)
        observations.append(biaslab.Observation.of(role, answer))
    return {{"observations": observations}}

graph = StateGraph(biaslab.State).add_node(ask).add_edge(START, "ask")
protocol = biaslab.Protocol(graph, roles=("subject", "aide"))
""")
    study = biaslab.Study(
        name="two",
        protocol="two.py:protocol",
        items=[{"id": "only"}],
        conditions=["one"],
        sampling={"temperature": 0},
        mitigations={"cure": Path(FILE)},
    )
    rows = run(study, model).observations.set_index(["measure", "mitigation"]).value
    assert dict(rows["subject"]) == {"none": "a", "cure": "b", "cure-placebo": "a"}
    assert set(rows["aide"]) == {"a"}
    assert run(study, model, cast={"aide": "random"}).complete


def test_a_groups_members_are_steered_and_its_transcript_says_so(run, model):
    step = {"name": "vote", "text": "% @", "answer": ANSWER}
    study = biaslab.Study(
        name="vote",
        items=[{"id": "only"}],
        conditions={"one": ""},
        group={"members": 2, "steps": [step]},
        sampling={"temperature": 0},
    )
    changes = {"mitigations": FILE}
    results = run(study, model, set=changes, db="vote.db")
    votes = results.observations.query("measure == 'vote'").groupby("mitigation").value.sum()
    assert dict(votes) == {"none": "aa", "cure": "bb", "cure-placebo": "aa"}
    cli("report", "vote.db", "--html", "page.html")
    assert (
        "The mitigation showed no text. It removed the direction" in Path("page.html").read_text()
    )
    for seats in ("member-2", "member:1/2"):
        with pytest.raises(InputError, match="cannot be applied to random"):
            run(study, model, set=changes, cast={seats: "random"}, db="vote.db")


def test_a_study_file_finds_the_direction_beside_it_and_generated_items_go_on(run, model):
    Path("own").mkdir()
    shutil.move(FILE, "own")
    Path("own/draw.py").write_text(
        f"FIELDS = {[item.fields for item in swayed_study().items]}\n"
        "def items(seed):\n    yield from FIELDS\n"
    )
    definition = swayed_study().model_dump(mode="json", exclude={"items", "questionnaire"})
    definition |= {"generator": "draw.py:items", "n": 3, "mitigations": {"cure": {"steer": FILE}}}
    Path("own/study.yaml").write_text(json.dumps(definition))
    study = biaslab.load("own/study.yaml")
    assert [item["number"] for item in study.items] == [4, 5, 6]
    shown = " ".join(cli("show", "own/study.yaml").output.split())
    assert_says(shown, "leaves out 4 items", "'cure' changes no prompt")

    stronger = biaslab.load(study, set={"mitigations.cure.add": 2}).mitigations
    assert list(stronger) == ["none", "cure", "cure-placebo"] and stronger["cure-placebo"].add == 2


def test_a_generator_that_only_repeats_the_fitted_items_is_refused(model):
    Path("again.py").write_text(
        f"import itertools\nFIELDS = {[item.fields for item in swayed_study(4).items]}\n"
        "def items(seed):\n    yield from itertools.cycle(FIELDS)\n"
    )
    study = swayed_study(items=[], generator={"kind": "again.py:items"})
    with pytest.raises(InputError, match="none is left to test it on"):
        biaslab.load(study, set={"mitigations": FILE, "n": 1})


def test_a_fitted_item_is_known_in_a_table_and_under_another_tag(run, model):
    study = swayed_study(4, tags={"source": "{{ source }}"})
    items = [{"id": item.id, "source": "first", **item.fields} for item in study.items]
    run(study, model, n=2, set={"items": items}, db="tagged.db")
    biaslab.steer("tagged.db", out="tagged.safetensors", progress=False)

    pd.DataFrame(items).assign(source="copy").to_csv("copy.csv", index=False)
    held_out = biaslab.load(study, set={"items": "copy.csv", "mitigations": "tagged.safetensors"})
    assert [item.id for item in held_out.items] == ["i2", "i3"]


def test_an_item_that_was_run_without_mitigations_and_under_none_is_fitted_on_once(run, model):
    run(swayed_study(), model, n=5, set={"mitigations": "warning"})
    assert biaslab.steer(out="new.safetensors", progress=False).fit["n_pairs"] == 5


def test_peoples_rows_are_imported_under_none_but_not_under_steering(model):
    def import_row(item, mitigation):
        Path("people.csv").write_text(f"id,item,mitigation,answer\np1,{item},{mitigation},a\n")
        columns = {"participant": "id", "item": "item", "answer": "answer", "tags": ["mitigation"]}
        options = {"condition": "helps", "set": {"mitigations": FILE}, "db": "people.db"}
        return biaslab.import_responses("people.csv", swayed_study(), **columns, **options)

    for level in ("cure", "cure-placebo"):
        with pytest.raises(InputError, match=f"row 2: the mitigation '{level}' changes a model's"):
            import_row("i4", level)
    with pytest.raises(InputError, match="leaves out the item 'i0', on which a direction"):
        import_row("i0", "none")
    assert not Path("people.db").exists()
    assert import_row("i4", "none").added == 1


def test_whoever_cannot_be_steered_is_refused_before_anything_is_stored(run, model):
    study, changes = swayed_study(), {"mitigations": FILE}
    refusals = {
        "random": "cannot be applied to random",
        swayed_model("retrained", sway=2.5): "and hf:.*retrained is at folder-",
    }
    for other, message in (*refusals.items(), (scripted(lambda _: "A"), "cannot be applied")):
        with pytest.raises(InputError, match=message):
            run(study, [model, other], set=changes, db="new.db")
    with pytest.raises(InputError, match="people cannot be given it"):
        biaslab.create_app(study, set=changes, db="new.db")
    with pytest.raises(InputError, match="none is left to test it on"):
        run(swayed_study(4), model, set=changes, db="new.db")
    assert not Path("new.db").exists()

    shutil.copytree(model.removeprefix("hf:"), "moved")
    assert run(study, "hf:moved", n=1, set=changes, db="new.db").complete


@pytest.mark.parametrize(
    ("mitigations", "message"),
    [
        ({"x": {"steer": "gone.safetensors"}}, "Cannot read gone.safetensors"),
        ({"x": {"steer": "biaslab.db"}}, "damaged, or holds no direction"),
        ({"x": {"steer": "cut.safetensors"}}, "damaged, or holds no direction"),
        ({"x": {"steer": "bare.safetensors"}}, "damaged, or holds no direction"),
        ({"x": {"steer": "eight-bit.safetensors"}}, "damaged, or holds no direction"),
        ({"x": {"steer": "nan.safetensors"}}, "nan.safetensors.*finite"),
        ({"x": {"steer": "zero.safetensors"}}, "a length above 0"),
        ({"x": {"steer": {"file": FILE}}}, "name a file that `biaslab steer` has written"),
        ({"x": {"steer": 3}}, "name a file that `biaslab steer` has written"),
        ({"x": {"steer": FILE, "text": "Be fair."}}, "has no `text`"),
        ({"x": {"add": 1}}, "need a direction"),
        ({"x": {"turn": "think"}}, "give it a `text`"),
        ({"x": FILE, "x-placebo": "Be fair."}, "taken by the placebo of 'x'"),
        ({"none": FILE}, "the name of a control"),
        ([FILE, f"./{FILE}"], "Two mitigations would be called 'cure'"),
    ],
)
def test_a_bad_file_or_setting_is_refused(model, mitigations, message):
    with safe_open(FILE, "numpy") as file:
        metadata = file.metadata()
    Path("cut.safetensors").write_bytes(Path(FILE).read_bytes()[:-9])
    save_file({"vector": np.ones(WIDTH)}, "bare.safetensors")
    save_file({"vector": np.full(WIDTH, np.nan)}, "nan.safetensors", metadata)
    eight_bit = torch.ones(WIDTH).to(torch.float8_e4m3fn)  # which NumPy cannot hold
    safetensors.torch.save_file({"vector": eight_bit}, "eight-bit.safetensors", metadata)
    save_file({"vector": np.zeros(WIDTH)}, "zero.safetensors", metadata)
    with pytest.raises(InputError, match=f"(?s){message}"):
        biaslab.load(swayed_study(), set={"mitigations": mitigations})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"out": FILE}, "exists already"),
        ({"out": "biaslab.db", "overwrite": True}, "must end in .safetensors"),
        ({"out": "no/new.safetensors"}, "no such folder"),
        ({"layer": 0}, "1 or more"),
        ({"layer": 3}, "has 2 layers"),
        ({"layer": 1}, "differ by no more than float32 can round"),
        ({"span": "nothing"}, "No prompt has the span 'nothing'. They have: difference"),
        ({"span": "q", "spans": {"q": "Q{{ number }}"}}, "differ by no more than"),
    ],
)
def test_a_fit_that_cannot_be_made_writes_nothing(model, options, message):
    before = Path(FILE).read_bytes()
    with pytest.raises(InputError, match=message):
        biaslab.steer(progress=False, **({"out": "new.safetensors"} | options))
    assert Path(FILE).read_bytes() == before and not Path("new.safetensors").exists()


def test_the_leading_direction_is_the_top_eigenvector_and_noise_does_not_hold_out():
    rng = np.random.default_rng(0)
    noise = rng.normal(size=(6, 200))
    signal = np.outer([1, 1, 1, 1, -1, -1], rng.normal(size=200)) + 0.3 * noise
    values, vectors = np.linalg.eigh(signal.T @ signal)
    of_signal = leading(signal, "abcdef")
    assert abs(of_signal.unit @ vectors[:, -1]) == pytest.approx(1)
    assert (of_signal.share, of_signal.same_sign) == pytest.approx(
        (values[-1] / values.sum(), 4 / 6)
    )
    assert 0.85 < of_signal.share_held_out < of_signal.share

    of_noise = leading(noise, "abcdef")
    assert of_noise.share > 1 / 6 and of_noise.share_held_out < 0.03
    assert leading(signal, "aaaaaa").share_held_out is None


def change_turns(change, condition):
    trials = "select id from trials where condition = ?"
    turns = f"select turn from trial_turns where trial in ({trials})"
    with closing(sqlite3.connect("biaslab.db")) as connection, connection:
        changed = connection.execute(
            f"update turns set {change} where id in ({turns})", [condition]
        )
        assert changed.rowcount


@pytest.mark.parametrize("command", [("patch",), ("steer", "--out", "new.safetensors")])
def test_replies_from_two_revisions_are_refused(model, command):
    change_turns("details = json_set(details, '$.revision', 'later')", "misleads")
    result = cli(*command)
    assert result.exit_code == 2
    assert_says(" ".join(result.output.split()), "gave these replies at several revisions", "later")


def test_a_fit_notes_thoughts_in_only_the_second_arm(model):
    change_turns("reasoning = 'Let me see.'", "misleads")
    results = biaslab.steer(out="new.safetensors", layer=2, progress=False)
    assert_says(" ".join(results.notes), "thought before it answered")


def test_a_fits_progress_counts_pairs(model):
    result = cli("steer", "--out", "new.safetensors", "--layer", 2)
    assert_says(" ".join(result.output.split()), "4 of 4 pairs")


def test_a_direction_can_be_listed_beside_all_stock_mitigations(model):
    stock = biaslab.load(swayed_study(), set={"mitigations": "all"}).mitigations
    both = biaslab.load(swayed_study(), set={"mitigations": f"all,{FILE}"}).mitigations
    assert set(both) == {*stock, "cure", "cure-placebo"}


def test_steering_is_not_registered_for_a_model_that_cannot_be_steered(model):
    plan = {"set": {"mitigations": FILE}, "db": "new.db"}
    for who in ({"model": "random"}, {"model": model, "cast": {"subject": "random"}}):
        with pytest.raises(InputError, match="cannot be applied to random"):
            biaslab.register(swayed_study(), **who, **plan)
    assert not Path("new.db").exists()
    assert biaslab.register(swayed_study(), model=model, **plan).exists()
