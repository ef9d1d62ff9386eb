"""Every name, argument, flag and route that was released stays."""

import inspect
import json
import re
from pathlib import Path

import typer

import biaslab
from biaslab import authoring
from biaslab.cli.main import app
from tests.support.scripted import TICKET

RELEASED = Path(__file__).with_name("interface.json")


def arguments(name, function):
    """A positional argument is named with its place, and one that is required says so."""
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        yield f"{name}({each.name})"
        if each.kind is each.POSITIONAL_OR_KEYWORD:
            yield f"{name}({each.name}) is argument {place + 1}"
        if each.default is not each.empty:
            yield f"{name}({each.name}) is optional"


def python():
    for name in biaslab.__all__:
        yield name
        if inspect.isfunction(found := getattr(biaslab, name)):
            yield from arguments(name, found)
    for name in authoring.__all__:
        yield f"authoring.{name}"
        if inspect.isfunction(found := getattr(authoring, name)):
            yield from arguments(f"authoring.{name}", found)


def members():
    for name in (name for name in biaslab.__all__ if name[0].isupper()):
        found = getattr(biaslab, name)
        if name in ("Agent", "Group", "Protocol", "Round", "Service", "Table"):
            yield from arguments(name, found)
        fields = getattr(found, "model_fields", {})
        for member in {*dir(found), *inspect.get_annotations(found), *fields}:
            yield f"{name}.{member}"
            if member not in fields and member[0] != "_":
                method = getattr(found, member, None)
                if inspect.isfunction(method) or inspect.ismethod(method):
                    yield from arguments(f"{name}.{member}", method)


def interface():
    commands = typer.main.get_command(app).commands
    flags = (
        f"biaslab {name} {flag}"
        for name, command in commands.items()
        for flag in ["", *(flag for option in command.params for flag in option.opts)]
        if flag[:1] in ("", "-")
    )
    routes = (
        f"{method} {re.sub('preview-.*', 'preview-KEY', rule.rule)}"
        for rule in biaslab.create_app(TICKET).url_map.iter_rules()
        for method in rule.methods & {"GET", "POST"}
    )
    return {*python(), *map(str.strip, flags), *routes}


def test_nothing_that_was_released_is_gone_and_nothing_new_is_unrecorded():
    released, now = set(json.loads(RELEASED.read_text())), interface()
    assert released - now - set(members()) == set(), "This breaks people's programs."
    assert now - released == set(), f"Add it to {RELEASED.name}, if it is meant to be public."


def test_any_text_of_the_questionnaire_can_be_looked_up():
    texts = biaslab.load(TICKET, set={"questionnaire.title": "Ours"}).questionnaire.texts
    assert (texts["title"], texts["next"]) == ("Ours", "Continue")
