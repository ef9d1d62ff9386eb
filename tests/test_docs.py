"""The manual's commands and examples run, and it leaves out no option."""

import asyncio
import json
import re
import sys
from pathlib import Path

import pytest
import typer

import biaslab
from biaslab import authoring
from biaslab.cli.main import app
from tests.support.manual import PAGES, blocks, commands, follow, loads_a_model
from tests.support.scripted import ROOT, TICKET

WITHOUT_A_MODEL = [path for path in PAGES if not loads_a_model(path.read_text("utf-8"))]
ONLY_READ = [ROOT / "CONTRIBUTING.md"]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


@pytest.mark.parametrize("path", WITHOUT_A_MODEL, ids=lambda path: path.name)
def test_a_page_can_be_followed_from_an_empty_folder(path, monkeypatch):
    follow(path.read_text("utf-8"), monkeypatch)


@pytest.mark.parametrize("path", sorted((ROOT / "docs").rglob("*.md")), ids=lambda path: path.name)
def test_a_page_opens_with_an_example_and_its_output(path):
    introduction_and_first_section = re.split(r"\n## ", path.read_text("utf-8"))[:2]
    outputs = []
    for language, block in blocks("\n".join(introduction_and_first_section)):
        outputs += [shown for _, shown in commands(block)]
        if language == "output":
            outputs.append(block)
    assert any(output.strip(". \n") for output in outputs)


@pytest.mark.parametrize(
    "example",
    [
        "```console\n$ biaslab show framing --n 2\n...\n99 calls in all.\n...\n```",
        "```console\n$ biaslab --version\nbiaslab\n```",
        "```python\nprint(0.25)\n```\n```output\n0.52\n```",
    ],
)
def test_an_output_that_is_not_the_real_one_is_caught(example, monkeypatch):
    with pytest.raises(pytest.fail.Exception, match="it prints"):
        follow(example, monkeypatch)


@pytest.mark.parametrize("path", [*PAGES, *ONLY_READ], ids=lambda path: path.name)
def test_a_pages_links_lead_somewhere(path):
    for target, place in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if place:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert place in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_notebooks_cells_run_inside_an_event_loop(capsys):
    biaslab.examples()
    cells = json.loads(Path("examples/chain.ipynb").read_text("utf-8"))["cells"]
    lines = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]

    async def kernel():
        exec(re.sub(r"(?m)^%.*", "", "\n".join(lines)), {})

    asyncio.run(kernel())
    assert "was chosen by you" in capsys.readouterr().out


def test_a_notebook_without_widgets_gets_progress_as_lines(monkeypatch, capsys):
    monkeypatch.setattr("rich.console._is_jupyter", lambda: True)
    monkeypatch.setenv("FORCE_COLOR", "1")  # as a kernel does
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    biaslab.run("framing", "random", n=1, repeats=1)
    assert "2 of 2 trials" in capsys.readouterr().err


def test_the_examples_overwrite_nothing():
    assert Path("examples/ticket.yaml") in biaslab.examples()
    Path("examples/ticket.yaml").write_text("mine")
    assert (biaslab.examples(), Path("examples/ticket.yaml").read_text()) == ([], "mine")


def test_every_public_name_is_listed():
    assert [name for name in biaslab.__all__ if f"`{name}`" not in page("api.md")] == []
    assert [name for name in authoring.__all__ if f"`{name}`" not in page("own-code.md")] == []


def test_every_command_option_and_study_key_is_documented():
    for name, command in typer.main.get_command(app).commands.items():
        flags = [flag for option in command.params for flag in option.opts if flag[0] == "-"]
        for word in (f"biaslab {name}", *flags):
            assert f"`{word}" in page("commands.md")
    for key in biaslab.Study.model_fields:
        assert f"`{key}`" in page("studies.md")


def test_every_built_in_study_has_a_page():
    manual = "".join(path.read_text("utf-8") for path in PAGES)
    assert [
        name
        for name in biaslab.studies()
        if f"`{name}`" not in manual.replace("# choice-evaluation", "`choice-evaluation`")
    ] == []


def test_the_manual_quotes_the_example_and_the_call_counts_correctly():
    assert TICKET.read_text("utf-8") in page("studies.md")
    calls = biaslab.show("choice-evaluation")[0].calls
    model = calls["decision_maker"] + calls["evaluator"] + calls["comprehension"]
    assert f"{model:,} calls to the model and {calls['scorer']:,}" in page("choice-evaluation.md")
