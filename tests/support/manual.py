"""Following a page of the manual, as a reader would."""

import glob
import io
import re
import runpy
import shlex
from contextlib import redirect_stdout
from fnmatch import fnmatchcase
from pathlib import Path

import pytest
import typer

from biaslab.cli.main import app
from biaslab.human_study import server
from tests.support.commands import cli
from tests.support.live import Member, play_to_end
from tests.support.scripted import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(text):
    """Each block's language and content."""
    return re.findall(r"```(\w+)\n(.*?)```", text.replace("\\\n", ""), re.DOTALL)


def write_named_file(block):
    """A block whose first line is `# PATH` is that file. Returns the path, or None."""
    named = re.match(r"# ([\w/-]+\.(?:py|yaml))\n", block)
    if not named:
        return None
    path = Path(named[1])
    path.parent.mkdir(exist_ok=True)
    path.write_text(block, "utf-8")
    return path


def answered_by_six(app, listener, ready, processes):
    """In the place of serving until Ctrl-C. For live groups, all six are there at once."""
    ready()
    link = app.config["BIASLAB_LINKS"].get("Open link", "/")
    in_the_lobby = []
    for number in range(6):
        person = Member(app, link).open()
        while not person.code:
            if person.is_waiting or person.is_at_turn:
                in_the_lobby.append(person)
                break
            assert person.asking or "Refresh" in person.response.headers, person.text
            write = f"I am script {number}.".format
            person.answer(write=write) if person.asking else person.open()
    play_to_end(*in_the_lobby)


def parse(line):
    name, *arguments = shlex.split(line, comments=True)
    typer.main.get_command(app).commands[name].make_context(name, arguments)


def commands(block):
    """Each command of a `console` block, with the output that is shown below it."""
    return re.findall(r"^\$ biaslab (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)


def loads_a_model(text):
    return re.search(r"^\$ biaslab (?!show).*-m hf:", text.replace("\\\n", ""), re.M) is not None


def is_shown_truly(shown, printed, exact_numbers):
    """`...` stands for what a page leaves out. Spacing and the length of a rule are free."""
    shown, printed = (re.sub("─+", "─", text) for text in (shown, printed))
    if not exact_numbers:
        shown, printed = (re.sub(r"[-+]?\d+([.,]\d+)*", "0", text) for text in (shown, printed))
    pieces = [" ".join(piece.split()) for piece in re.split(r"\.\.\.(?!\.)", shown)]
    pattern = "*".join(glob.escape(piece) for piece in pieces)
    return fnmatchcase(" ".join(printed.split()), pattern)


def run_command(line):
    """What it prints, without and with its messages. `# exits N` names a status other than 0."""
    free_port = ["--port", "0"] if line.startswith("serve") else []
    result = cli(*shlex.split(line, comments=True), *free_port)
    status = re.search(r"# exits (\d)", line)
    assert result.exit_code == (int(status[1]) if status else 0), f"{line}\n{result.output}"
    return [result.stdout, result.output]


def run_python(block, file):
    with redirect_stdout(io.StringIO()) as printed:
        if file:
            runpy.run_path(str(file), run_name="__main__")
        else:
            exec(block, {})
    return [printed.getvalue()]


def follow(text, monkeypatch):
    """`console` and `python` blocks run. `sh` blocks need a key or a download, and are parsed.

    The lines below a command, and an `output` block after a `python` block, must be what is
    printed. A real model's numbers differ between processors, so only its words are compared.
    """
    monkeypatch.setattr(server, "run", answered_by_six)
    examples = []
    python_printed = [""]
    for language, block in blocks(text):
        for line, shown in commands(block):
            examples.append((line, shown, run_command(line)))
        for line in re.findall(r"^biaslab (.*)", block, re.MULTILINE):
            if language == "sh":
                parse(line)
        file = write_named_file(block)
        if language == "python":
            python_printed = run_python(block, file)
        elif language == "output":
            examples.append(("The Python block", block, python_printed))

    exact_numbers = not loads_a_model(text)
    untrue = [
        f"{source}\n--- the page shows:\n{shown}--- it prints:\n{printed[0] or printed[-1]}"
        for source, shown, printed in examples
        if shown.strip() and not any(is_shown_truly(shown, one, exact_numbers) for one in printed)
    ]
    if untrue:
        pytest.fail("\n".join(untrue), pytrace=False)
