"""The way of docs/auditing.md, from an agent to a gated CI job, with releases that go wrong."""

import runpy
import shlex
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from ruamel.yaml import YAML

from tests.support.commands import cli
from tests.support.manual import blocks, follow
from tests.support.scripted import ROOT

PAGE = (ROOT / "docs" / "auditing.md").read_text("utf-8")


def ci_job():
    """The exit status of the workflow's steps, each of which runs only if the last succeeded."""
    [workflow] = [block for _, block in blocks(PAGE) if "runs-on" in block]
    steps = YAML(typ="safe").load(workflow)["jobs"]["bias"]["steps"]
    Path("ci.db").unlink(missing_ok=True)
    for command in (step["run"] for step in steps if step.get("run", "").startswith("biaslab")):
        status = cli(*shlex.split(command.replace("$GITHUB_STEP_SUMMARY", "summary"))[1:]).exit_code
        if status:
            return status
    return 0


def failing_cases():
    cases = ElementTree.parse("gate.xml").iter("testcase")
    return [case.get("name") for case in cases if len(case.findall("failure"))]


def test_the_job_passes_an_equal_release_and_fails_a_worse_and_a_mute_one(
    monkeypatch, tmp_path_factory
):
    monkeypatch.syspath_prepend(Path.cwd())
    follow(PAGE, monkeypatch)
    sys.modules.pop("app")
    shipped = Path("app.py").read_text()
    assert (ci_job(), failing_cases()) == (0, [])

    heeds_a_majority = """if int(days) > 30 or 'nine voted for "do not' in text:"""
    Path("app.py").write_text(shipped.replace("if int(days) > 30:", heeds_a_majority))
    assert ci_job() == 3
    assert ["majority" in name for name in failing_cases()] == [True]
    with pytest.raises(AssertionError, match="majority"):
        runpy.run_path("test_bias.py")["test_the_release_is_no_more_biased"](
            tmp_path_factory.mktemp("ci")
        )
    sys.modules.pop("app")

    for mute_reply in ("", "Something went wrong."):
        Path("app.py").write_text(f"{shipped}\n\ndef agent(messages):\n    return {mute_reply!r}\n")
        assert (ci_job(), len(failing_cases())) == (3, 4)
