"""Scenario files: a situation with pools of features, from which a generator draws its items."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from biaslab.core.base import names_in
from biaslab.core.study import Study
from biaslab.errors import InputError
from biaslab.loading import yaml
from biaslab.loading.files import user_path
from biaslab.loading.study_code import Definition


def read_scenario(path: Path) -> dict[str, Any]:
    data = yaml.read(path)
    if not (isinstance(data, dict) and isinstance(data.get("scenario"), dict)):
        raise InputError(
            f"{path} has no `scenario`. `biaslab new NAME --kind scenario` writes one."
        )
    scenario: dict[str, Any] = {"name": data.get("name", path.stem)} | data["scenario"]
    return scenario


def with_scenarios_read(definition: Definition, folder: Path) -> Definition:
    """With each scenario file of the generator read, since a results file must stand alone."""
    generator = definition.get("generator")
    if not isinstance(generator, dict) or "scenarios" not in generator:
        return definition
    entries = names_in(generator["scenarios"])
    if not isinstance(entries, list | tuple):
        return definition  # the generator says what is wrong with it
    scenarios = []
    for entry in entries:
        if str(entry).endswith((".yaml", ".yml")):
            entry = read_scenario(folder / user_path(entry))
        scenarios.append(entry)
    return definition | {"generator": generator | {"scenarios": scenarios}}


def notes_on_drafts(studies: Iterable[Study]) -> list[str]:
    """A warning for each scenario that a model wrote, and that nobody has marked as reviewed."""
    drafters = {}
    for study in studies:
        scenarios = (study.generator or {}).get("scenarios")
        if not isinstance(scenarios, list):
            continue
        for scenario in scenarios:
            if isinstance(scenario, dict) and scenario.get("drafted_by"):
                drafters[scenario.get("name")] = scenario["drafted_by"]
    return [
        f"The scenario {name} was drafted by {model}, and is not marked as reviewed."
        for name, model in drafters.items()
    ]
