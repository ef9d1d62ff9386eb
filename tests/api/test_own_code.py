"""A user's study can supply whatever a built-in one can. The study here is the manual's."""

import json
import os
import re
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

import biaslab
from biaslab import InputError
from tests.support.commands import cli
from tests.support.manual import blocks, write_named_file
from tests.support.participant import Participant, questionnaire
from tests.support.scripted import ROOT, scripted

FOLDER = Path("left-digit")


@pytest.fixture(autouse=True)
def left_digit(isolated):
    for _, block in blocks((ROOT / "docs" / "own-code.md").read_text("utf-8")):
        write_named_file(block)


def add_code(text):
    with (FOLDER / "study.py").open("a") as file:
        file.write(f"\n\n{text}\n")


def swayed_about_kettles(chat):
    """Calls a kettle cheap at .99 alone, and a rucksack never. It gives no answer on a lamp."""
    if "lamp" in chat[0] and ".00" in chat[0]:
        return "Hard to say."
    return "yes" if "kettle" in chat[0] and ".99" in chat[0] else "no"


def test_its_items_measure_table_and_figure_are_the_ones_that_its_code_gives(run):
    items = biaslab.load(FOLDER).items
    things = [item["thing"] for item in items]
    assert [item.id for item in items] == [f"42-{number}" for number in range(1, 41)]
    assert {item["dollars"] for item in items} <= set(range(20, 91, 10))
    assert biaslab.load(FOLDER, set={"n": 5}).items == items[:5]
    assert {i["dollars"] for i in biaslab.load(FOLDER, set={"generator.largest": 2}).items} == {20}

    results = run(FOLDER, scripted(swayed_about_kettles))
    lamps = results.derived[results.derived.status == "unparsed"]
    assert len(lamps) == things.count("desk lamp") > 0 and lamps.value.isna().all()
    [share] = results.summaries.estimate
    assert share == pytest.approx(things.count("kettle") / (40 - len(lamps)))
    expected = {"frying pan": 0, "kettle": 1, "rucksack": 0}
    assert dict(results.tables["changed_by_thing"][["thing", "share"]].values) == expected
    rows = json.loads(results.to_json())["tables"]["changed_by_thing"]
    assert {row["thing"]: row["share"] for row in rows} == expected
    assert re.search(rf"scripted +kettle +1.00 +{things.count('kettle')}\n", str(results))
    [(name, figure)] = results.figures().items()
    assert name == "changed_bars"
    assert [bar.get_width() for bar in figure.axes[0].patches] == list(expected.values())
    page = results.save_html("report.html").read_text("utf-8")
    assert "The share of answers that differ" in page
    assert ">changed_by_thing</h5>" in page


def test_the_same_folder_is_a_built_in_study_once_it_is_under_scenarios(run, command):
    (FOLDER / "things.py").write_text("EXTRA = 'teapot'\n")
    add_code("from .things import EXTRA\nTHINGS.append(EXTRA)")
    outside = json.loads(run(FOLDER, "random", db="outside.db").to_json())
    assert "teapot" in str(outside["tables"])

    shutil.copytree(ROOT / "biaslab", "copy/biaslab")
    shutil.move(FOLDER, "copy/biaslab/scenarios/left-digit")
    in_the_copy = os.environ | {"PYTHONPATH": str(Path("copy").resolve())}
    assert "one cent under a round number" in command("list", env=in_the_copy).stdout
    ran = command("run", "left-digit", "-m", "random", "--figure", "bars.png", env=in_the_copy)
    assert ran.returncode == 0, ran.stderr
    assert Path("bars.png").read_bytes().startswith(b"\x89PNG")

    # The results file needs nothing from the place where biaslab was installed.
    Path("copy").rename("elsewhere")
    elsewhere = os.environ | {"PYTHONPATH": str(Path("elsewhere").resolve())}
    assert json.loads(command("report", "--json", env=elsewhere).stdout) == outside


@pytest.mark.parametrize("name", ["anchoring", "injection", "choice_memory", "triplets_framing"])
def test_a_copy_of_a_built_in_folder_asks_and_finds_the_same(name, run):
    shutil.copytree(ROOT / "biaslab" / "scenarios" / name, "mine")
    options = {"n": 3, "repeats": 1, "conditions": "full" if name == "choice_memory" else None}
    built_in = run(name.replace("_", "-"), "random", **options)
    copy = run("mine", "random", **options)
    assert (built_in.calls > 0, copy.calls) == (True, 0)
    assert list(copy.derived.value) == list(built_in.derived.value)
    assert copy.effects.estimate.equals(built_in.effects.estimate)


def test_a_report_finds_the_code_from_any_folder_and_says_when_it_is_gone(run, monkeypatch):
    db = Path("biaslab.db").resolve()
    before = run(FOLDER, "random").to_json()
    Path("other").mkdir()
    with monkeypatch.context() as patch:
        patch.chdir("other")
        assert biaslab.report(db).to_json() == before

    FOLDER.rename("moved")
    results = biaslab.report()
    assert (len(results.effects), len(results.derived), results.tables) == (1, 0, {})
    [note] = results.notes
    assert re.search("`changed_by_thing`, `changed_bars`, `changes` are left out.*serve it", note)
    assert results.save_html("report.html").exists()
    for options in ({"table": "derived", "out": "derived.csv"}, {"out": "bundle.zip"}):
        with pytest.raises(InputError, match=r"Nothing was exported.*`changes`"):
            biaslab.export(**options)
        assert not Path(options["out"]).exists()

    assert run("moved", "random").calls == 0
    assert biaslab.report().to_json() == before


def test_a_moved_folder_is_found_for_older_versions_and_in_a_merge(run):
    run(FOLDER, "random", n=2, db="old.db")
    run(FOLDER, "random", n=2)
    edit = {"conditions.round": "Is ${{ dollars }} low?"}
    FOLDER.rename("moved")
    run("moved", "random", n=2, set=edit)
    biaslab.merge(["biaslab.db", "old.db"], db="all.db")
    for db in ("biaslab.db", "all.db"):
        results = biaslab.report(db)
        assert (results.notes, list(results.derived.version)) == ([], [1, 1, 2, 2])


def test_derived_measures_are_exported_without_the_figures_code(run):
    run(FOLDER, "random", n=2)
    add_code("del changed_bars")
    assert biaslab.export(table="derived", out="derived.csv") == 2


def test_an_edit_of_derive_after_registration_is_a_deviation_of_its_contrasts_alone(run):
    contrasts = [
        {"name": "stored", "outcome": "yes", "minus": ["under", "round"]},
        {
            "name": "derived",
            "measure": "changed",
            "outcome": "yes",
            "cells": [{"where": {"condition": "under"}, "weight": 1}],
        },
    ]
    (FOLDER / "rule.py").write_text("LIMIT = 1\n")
    add_code("from . import rule")
    biaslab.register(FOLDER, set={"contrasts": contrasts})
    run(FOLDER, scripted(swayed_about_kettles), set={"contrasts": contrasts})
    assert list(biaslab.report().effects.registration) == ["as registered"] * 2
    (FOLDER / "rule.py").write_bytes(b"LIMIT = 1\r\n")
    assert list(biaslab.report().effects.registration) == ["as registered"] * 2
    (FOLDER / "rule.py").write_text("LIMIT = 20\n")
    assert list(biaslab.report().effects.registration) == ["as registered", "deviates"]


def study_with_a_helper(name, import_line, helper, thing):
    shutil.copytree(FOLDER, name, dirs_exist_ok=True)
    Path(name, f"{helper}.py").write_text(f"THINGS = ['{thing}']\n")
    with Path(name, "study.py").open("a") as file:
        file.write(f"\n{import_line}\n")
    return name


def test_a_study_never_gets_the_helper_of_another_study():
    plain, dotted = "from my_things import THINGS", "from .my_things import THINGS"
    first = study_with_a_helper("first", plain, "my_things", "mug")
    second = study_with_a_helper("second", plain, "my_things", "hat")
    third = study_with_a_helper("third", dotted, "my_things", "vase")
    assert biaslab.load(first).items[0]["thing"] == "mug"
    with pytest.raises(InputError, match=r"first.my_things.py, and not.*`from \.my_things import"):
        biaslab.load(second)
    assert biaslab.load(third).items[0]["thing"] == "vase"


@pytest.mark.parametrize(
    ("helper", "import_line"),
    [
        ("dotted", "from .dotted import THINGS"),
        ("undotted", "from undotted import THINGS"),
        ("whole", "from . import whole; THINGS = whole.THINGS"),
    ],
)
def test_an_edit_of_a_helper_is_seen_in_the_same_process(helper, import_line):
    folder = study_with_a_helper("mine", import_line, helper, "mug")
    assert biaslab.load(folder).items[0]["thing"] == "mug"
    Path(f"mine/{helper}.py").write_text("THINGS = ['teapot']\n")
    assert biaslab.load(folder).items[0]["thing"] == "teapot"


def test_a_frame_keeps_its_row_labels_and_what_code_prints_stays_out_of_the_json(run):
    add_code(
        "def changed_by_thing(results):\n"
        "    print('checking')\n"
        "    return results.observations.agg({'repeat': ['min', 'max']})\n"
        "def changed_bars(results):\n"
        "    return results.observations.groupby('thing').agg({'repeat': ['min', 'max']})"
    )
    tables = [f"left-digit/study.py:{name}" for name in ("changed_by_thing", "changed_bars")]
    run(FOLDER, "random", n=1, repeats=3, set={"tables": tables, "figures": []})
    tables = json.loads(cli("report", "--json").stdout)["tables"]
    assert [(row["index"], row["repeat"]) for row in tables["changed_by_thing"]] == [
        ("min", 0),
        ("max", 2),
    ]
    assert list(tables["changed_bars"][0])[:3] == ["thing", "repeat min", "repeat max"]


def test_a_generator_may_be_named_alone_and_may_use_numpy():
    add_code("import numpy\ndef one(seed): yield {'thing': 'mug', 'dollars': numpy.int64(5)}")
    [item] = biaslab.load(FOLDER, set={"generator": "left-digit/study.py:one"}).items
    assert item.fields == {"thing": "mug", "dollars": 5}


def test_a_folder_that_is_no_study_or_suite_says_what_it_lacks():
    Path("empty").mkdir()
    with pytest.raises(InputError, match=r"has no study\.yaml"):
        biaslab.load("empty")
    Path("empty/suite.yaml").write_text("study: [framing]")
    with pytest.raises(InputError, match="must have `studies`"):
        biaslab.show("empty")


def test_a_bundle_has_no_path_of_the_code(run):
    run(FOLDER.resolve(), "random", n=3)
    biaslab.export(out="bundle.zip")
    with zipfile.ZipFile("bundle.zip") as bundle:
        study = bundle.read("studies/left-digit-v1.json").decode()
    assert "study.py:changes" in study and Path.cwd().name not in study


def test_people_get_the_derived_measure_and_a_moved_folder_changes_nothing_for_them(capsys):
    settings = {"n": 2, "questionnaire.design": "repeated"}
    Participant(questionnaire(FOLDER, set=settings)).finish()
    derived = biaslab.report().derived
    assert (len(derived), set(derived.kind), derived.participant.nunique()) == (2, {"human"}, 1)

    FOLDER.rename("moved")
    Participant(questionnaire("moved", set=settings)).finish()
    assert "has changed" not in capsys.readouterr().err
    assert len(biaslab.report().derived) == 4


def test_two_versions_get_a_figure_each(run):
    run(FOLDER, "random", n=4)
    run(FOLDER, "random", n=4, set={"conditions.round": "Is ${{ dollars }} low?"})
    results = biaslab.report()
    names = ["changed_bars-left-digit-v1", "changed_bars-left-digit-v2"]
    assert list(results.figures(["changed_bars"])) == names
    assert set(results.tables["changed_by_thing"].version) == {1, 2}


def test_a_table_is_laid_out_as_it_asks_and_its_cells_stay_text(run):
    add_code(
        "import biaslab, pandas as pd\n"
        "def odd(results):\n"
        "    frame = pd.DataFrame({'cast': ['<b>x</b>'], 'ratio': [float('inf')]})\n"
        "    items = len(results.study.items)\n"
        "    columns = {'who': lambda row: row['cast'], 'items': lambda row: items}\n"
        "    return biaslab.Table(frame, 'Odd', columns, ['A note.'])"
    )
    results = run(FOLDER, "random", n=2, set={"tables": "left-digit/study.py:odd"})
    assert re.search(r"left-digit \(version 1\): Odd\n.*\n.*\n *<b>x</b> +2\nA note.", str(results))
    assert "&lt;b&gt;x" in results.save_html("report.html").read_text("utf-8")
    row = {"cast": "<b>x</b>", "ratio": None, "study": "left-digit", "version": 1}
    assert json.loads(results.to_json())["tables"] == {"odd": [row]}


@pytest.mark.parametrize(
    ("value", "stored"),
    [(2, 2.0), (np.int64(2), 2.0), (np.float32(0.5), 0.5), (np.True_, "yes"), (False, "no")],
)
def test_a_derived_value_is_stored_as_the_analysis_reads_it(value, stored):
    answer = biaslab.Recorded("a", "b", {}, 0, 0, "answer", "answered", "yes", "Yes.", {})
    derived = answer.derived("new", value, size=3)
    assert (derived.value, type(derived.value), derived.tags) == (
        stored,
        type(stored),
        {"size": "3"},
    )


def test_a_layout_of_ones_own_reads_an_items_file(run):
    add_code(
        "def read(path):\n"
        "    lines = [line.split('@') for line in path.read_text().splitlines()]\n"
        "    rows = [{'thing': l[0], 'dollars': int(l[1])} for l in lines if len(l) == 2]\n"
        "    return rows, {'no price': len(lines) - len(rows)}"
    )
    Path("prices.dat").write_text("mug@10\nhat\nvase@30\n")
    results = run(FOLDER, "random", items="prices.dat", set={"layout": "left-digit/study.py:read"})
    assert set(results.observations.thing) == {"mug", "vase"}
    assert results.notes == ["left-digit: 1 row of the items file was skipped: no price."]


def test_a_suite_runs_its_studies_and_a_study_can_extend_a_folder(run):
    Path("both").mkdir()
    Path("both/suite.yaml").write_text("studies: [framing, cheap.yaml]")
    Path("both/cheap.yaml").write_text(
        "{name: cheap, extends: ../left-digit, generator: {largest: 2}}"
    )
    results = run("both", "random", n=2, repeats=1)
    assert list(results.observations.study.unique()) == ["framing", "cheap"]
    assert set(results.derived.study) == {"cheap"}


def test_another_generator_does_not_inherit_the_options_of_the_first():
    add_code("def one(seed):\n    yield {'id': 'only', 'price': 5}")
    Path("mine.yaml").write_text("extends: sunk-cost\ngenerator: {kind: 'left-digit/study.py:one'}")
    assert [(item.id, item.fields) for item in biaslab.load("mine.yaml").items] == [
        ("only", {"price": 5})
    ]


BEFORE_ANY_CALL = [
    ("", "generator.kind=left-digit/study.py:itmes", "defines no `itmes`"),
    ("", "generator.kind=left-digit/study.py:THINGS", "must be a function, not a list"),
    ("", "generator.smallest=1", r"'smallest'.*parameters are: seed, largest"),
    ("", "generator.largest=1", r"items failed: ValueError.*study.py, line \d+"),
    ("", "generator={kind: paradigm, name: x}", "Unknown generator.name 'x'.*anchoring"),
    ("", "generator={kind: mine}", "Unknown generator 'mine'.*FILE.py:NAME"),
    ("def items(seed, largest): yield 3", "n=2", "item 1 is a int. Yield a dict"),
    ("def items(seed, largest): yield {'a': {1}}", "n=2", "item 1: fields.a"),
    ("def items(seed, largest): return [{'id': 1}] * 2", "n=2", "id '1' is used 2 times"),
    ("def items(seed, largest): return []", "n=2", "has no items"),
    ("def items(seed, largest): yield {'a': random.random()}", "n=2", "other items for the same"),
    ("def items(seed, largest): pass", "n=2", "gives nothing. Yield a dict"),
    (
        "def items(seed, largest): return [{'a': 1}] * 8 + [{'a': random.random()}]",
        "n=9",
        "other items for the same",
    ),
    ("def changes(observations): pass", "n=2", r"Write `def changes\(observations, study\):`"),
    ("def changed_bars(): pass", "n=2", r"Write `def changed_bars\(results\):`"),
    ("", "derive=changes", "derive: write FILE.py:NAME"),
    ("", "derive=left-digit/study.py:chnages", "defines no `chnages`"),
    ("", "tables=absent.py:table", "Cannot read .*absent.py"),
    ("", "figures=[pie]", "figures.1.kind: write FILE.py:NAME"),
    ("", "figures=['left-digit/study.py:forest']", "rename the function"),
    ("", "figures=[{kind: 'left-digit/study.py:changed_bars', axis: x}]", "no key but `kind`"),
]


@pytest.mark.parametrize(("code", "change", "message"), BEFORE_ANY_CALL)
def test_wrong_code_is_refused_before_any_call(code, change, message):
    add_code(code)
    result = cli("run", FOLDER, "-m", "random", "--set", change)
    assert result.exit_code == 2
    assert re.search(message, " ".join(result.output.split())), result.output
    assert not Path("biaslab.db").exists()


TABLE = "import biaslab\ndef changed_by_thing(results): return biaslab.Table(results.effects, {})"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def changes(seen, study): yield 1 / 0", r"changes failed: Zero.*study.py, line \d+"),
        ("def changes(seen, study): yield {}", "gave a dict. Yield observation.derived"),
        ("def changes(seen, study): return seen", "'answer', which is stored already"),
        ("def changes(seen, study): yield seen[0].derived('x', float('nan'))", "finite number"),
        ("def changed_by_thing(results): return 3", "must return a pandas DataFrame"),
        ("def changes(seen, study): pass", "gives nothing"),
        (TABLE.format("section='results'"), "section is effects, comparison or paper"),
        (TABLE.format("notes='One.'"), "notes are a list"),
        (TABLE.format("columns=['thing']"), r"columns are a dict.*study.py, line \d+"),
        ("def changed_bars(results): return 3", "must return a matplotlib Figure"),
    ],
)
def test_a_function_that_fails_in_the_report_is_named_and_loses_nothing(code, message, run):
    working_code = (FOLDER / "study.py").read_text()
    add_code(code)
    with pytest.raises(InputError, match=message):
        run(FOLDER, "random", n=2).save_html("report.html")
    (FOLDER / "study.py").write_text(working_code)
    assert len(biaslab.report().derived) == 2
