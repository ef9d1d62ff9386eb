"""Following a page of the manual, as a reader would."""

import re
import runpy
import shlex
from pathlib import Path

import typer

from biaslab.cli.main import app
from biaslab.human_study import server
from tests.support.commands import cli
from tests.support.participant import Participant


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
    """In the place of serving until Ctrl-C."""
    ready()
    for number in range(6):
        person = Participant(app).open()
        while not person.code:
            assert person.asking or "Refresh" in person.response.headers, person.text
            write = f"I am script {number}.".format
            person.answer(write=write) if person.asking else person.open()


def parse(line):
    name, *arguments = shlex.split(line, comments=True)
    typer.main.get_command(app).commands[name].make_context(name, arguments)


def follow(text, monkeypatch):
    """`console` and `python` blocks run. `sh` blocks need a key or a download, and are parsed."""
    monkeypatch.setattr(server, "run", answered_by_six)
    for language, block in blocks(text):
        for line in re.findall(r"^\$ biaslab (.*)", block, re.MULTILINE):
            free_port = ["--port", "0"] if line.startswith("serve") else []
            result = cli(*shlex.split(line), *free_port)
            assert result.exit_code == 0, result.output
        for line in re.findall(r"^biaslab (.*)", block, re.MULTILINE):
            parse(line)
        file = write_named_file(block)
        if language == "python" and file:
            runpy.run_path(str(file), run_name="__main__")
        elif language == "python":
            exec(block, {})
