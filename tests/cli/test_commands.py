import csv
import io
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import biaslab
from biaslab.models import names
from tests.support.commands import cli
from tests.support.scripted import ROOT, TICKET
from tests.support.server import error


def test_list_names_the_built_in_study():
    assert re.search(r"\n  choice-evaluation +Choice-supportive bias", cli("list").stdout)


def test_show_prints_the_exact_prompts_and_calls_no_model(server):
    shown = cli("show", TICKET, "-m", server.model, "--repeats", 5, "--all").stdout
    assert (server.bodies, list(Path().iterdir())) == ([], [])
    cli("run", TICKET, "-m", server.model, "--repeats", 5)
    assert f"{len(server.bodies)} calls in all" in shown
    assert all(body["messages"][0]["content"] in shown for body in server.bodies)


def test_run_prints_results_to_stdout_and_progress_to_stderr():
    result = cli("run", "choice-evaluation", "-m", "random", "--n", 4, "--figure", "gap.svg")
    assert result.exit_code == 0
    for text in ("choice-support", "(chance, not a model)", "few items"):
        assert text in result.stdout
    details = cli("report", "--details").stdout
    assert "Status rates" in details
    assert "a demonstration" in details
    assert "32 of 32 trials" in result.stderr
    assert "trials" not in result.stdout
    assert cli("report").stdout == result.stdout
    assert "by-you (n=4)" in Path("gap.svg").read_text()


def test_report_and_export_have_the_promised_fields():
    cli("run", TICKET, "-m", "random", "--repeats", 3)
    [effect] = json.loads(cli("report", "--json").stdout)["effects"]
    promised = "study respondent contrast estimate ci_low ci_high p n_units n_answers method note"
    assert effect.keys() >= set(promised.split())
    rows = [json.loads(line) for line in cli("export", "--format", "jsonl").stdout.splitlines()]
    promised = "study respondent kind participant item condition repeat measure value status text"
    assert rows[0].keys() >= {*promised.split(), "version", "factors", "scorer", "tags"}
    yes = [sum(r["value"] == "yes" for r in rows if r["condition"] == c) for c in ("paid", "free")]
    assert effect["estimate"] == pytest.approx((yes[0] - yes[1]) / 6)
    table = list(csv.DictReader(io.StringIO(cli("export").stdout)))
    assert [row["value"] for row in table] == [row["value"] for row in rows]


def test_trials_left_pending_give_status_1(server):
    server.first(error(500))
    result = cli("run", TICKET, "-m", server.model, "--retries", 0)
    assert result.exit_code == 1
    assert "1 trial is pending" in result.stderr


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["run", "choice"], "Unknown study 'choice'. Did you mean choice-panel or choice-chain"),
        (["run", "absent.yaml"], "Cannot read absent.yaml"),
        (["run", "absent.py"], "Cannot read"),
        (["run", TICKET, "-m", "gpt-4o"], "Unknown model: 'gpt-4o'"),
        (["run", TICKET, "-m", "acme:one"], "Unknown provider"),
        (["run", TICKET, "-m", "openai:gpt-4o"], "OPENAI_API_KEY is not set"),
        (["run", TICKET, "-m", "anthropic:any"], "ANTHROPIC_API_KEY is not set"),
        (["run", TICKET, "-m", "groq:any"], "langchain-groq"),
        (["run", TICKET, "-m", "openai:m@localhost:8000/v1"], "After @ comes a URL"),
        (["run", TICKET, "-m", "openai:m@http://127.0.0.1:1/v1#sk-abc"], "name of a variable"),
        (["run", TICKET, "-m", "hf:./absent"], "neither a folder nor a model name"),
        (["run", TICKET, "-m", names.DEFAULT_SCORER], "can only score"),
        (["run", TICKET, "--conditions", "pad"], "Choose from: paid, free"),
        (["run", TICKET, "--cast", "judge=random"], "Unknown role 'judge'"),
        (["run", TICKET, "--cast", "random"], "ROLE=MODEL"),
        (["run", TICKET, "--set", "sampling.temprature=1"], "did you mean 'temperature'"),
        (["run", TICKET, "--set", "sampling.top_p=0.5,7"], "top_p"),
        (["run", TICKET, "--set", "top_p"], "KEY=VALUE"),
        (["run", TICKET, "--n", 0], "greater than or equal to 1"),
        (["run", TICKET, "-m", "random", "--n", 2, "--repeats", 10**7], "repeats"),
        (["run", "framing", "-m", "random", "--repeats", 10**6], "the limit is 10,000,000"),
        (["show", "choice-memory", "--n", 10**6], "the limit is 20,000 generated"),
        (["run", TICKET, "--seed", 2**63], "seed"),
        (["run", TICKET, "--concurrency", 0], "concurrency"),
        (["run", TICKET, "--figure", "a.bmp"], "png, svg, pdf"),
        (["run", TICKET, "-m", "random", "--db", "no/such.db"], "does not exist"),
        (["show", "choice-evaluation", "--set", "generator.scenarios=cars"], "hiring"),
        (["show", "choice-evaluation", "--set", "settings.explain=all"], "each or together"),
        (["run", "triplets-framing", "--conditions", "positive"], "compares with 'neutral'"),
        (["run", "reasoning", "--n", 12, "--conditions", "fresh"], "No item"),
        (["report"], "no results file biaslab.db"),
        (["export", "--format", "sav"], "csv, jsonl"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_no_file(args, cause):
    result = cli(*args)
    [message] = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in message
    assert not list(Path().iterdir())


def test_a_missing_extra_names_the_install_command(monkeypatch):
    monkeypatch.setattr(names, "find_spec", lambda module: None)
    result = cli("run", TICKET)
    assert result.exit_code == 2
    assert "pip install '.[local]'" in result.stderr


@pytest.mark.parametrize("args", [["run", TICKET, "-m", "random", "--db"], ["report"], ["export"]])
@pytest.mark.parametrize("kind", ["text", "sqlite"])
def test_a_file_that_is_not_our_database_is_left_alone(args, kind):
    path = Path("other.db")
    if kind == "text":
        path.write_text("My notes.\n" * 50)
    else:
        with closing(sqlite3.connect(path)) as db:
            db.execute("create table trials (id)")
    before = path.read_bytes()
    result = cli(*args, path)
    assert (result.exit_code, path.read_bytes()) == (2, before)
    assert "not a biaslab results file" in result.stderr


def test_the_version_is_the_one_to_cite(command):
    assert command("--version").stdout == f"biaslab {biaslab.__version__}\n"
    assert f"\nversion: {biaslab.__version__}\n" in (ROOT / "CITATION.cff").read_text()


def test_the_help_begins_with_the_first_steps_and_cuts_no_summary_off():
    commands = cli("--help").stdout.partition("Commands:\n")[2]
    assert re.findall(r"^  (\w+)", commands, re.MULTILINE)[:3] == ["list", "show", "run"]
    assert "..." not in commands
