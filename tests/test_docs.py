"""The manual's commands and examples run, and it leaves out no option."""

import re
import shlex
import shutil

import pytest
import typer
from typer.testing import CliRunner

import biaslab
from biaslab.cli.main import app
from tests.support.scripted import ROOT, TICKET

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_a_pages_examples_run_and_its_links_lead_somewhere(path):
    shutil.copytree(ROOT / "examples", "examples")
    text = path.read_text("utf-8")
    for line in re.findall(r"^\$ biaslab (.*)", text, re.MULTILINE):
        result = CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)
        assert result.exit_code == 0, result.output
    for source in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(source, {})
    for target in re.findall(r"\]\(([^)#]+)", text):
        assert (path.parent / target).exists(), target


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
    model = calls["decision_maker"] + calls["evaluator"]
    assert f"{model:,} calls to the model and {calls['scorer']:,}" in page("choice-evaluation.md")
