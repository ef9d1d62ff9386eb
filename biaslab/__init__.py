"""Measure cognitive biases in LLM agents and in people with the same experiment."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from biaslab.api.attending import attention
    from biaslab.api.backing_up import backup
    from biaslab.api.checking import check
    from biaslab.api.comparing import compare
    from biaslab.api.device_checking import check_device
    from biaslab.api.exporting import export
    from biaslab.api.gating import gate
    from biaslab.api.importing import import_responses
    from biaslab.api.listing import catalogue, studies
    from biaslab.api.loading import load
    from biaslab.api.merging import merge
    from biaslab.api.patching import patch
    from biaslab.api.paying import bonus
    from biaslab.api.people import erase, lottery
    from biaslab.api.planning import power
    from biaslab.api.registering import register
    from biaslab.api.results import Results, report
    from biaslab.api.running import run
    from biaslab.api.scaffolding import examples, new
    from biaslab.api.scoring import score
    from biaslab.api.serving import create_app, serve
    from biaslab.api.showing import show
    from biaslab.api.steering import steer
    from biaslab.api.validating import sample, validate
    from biaslab.core.answers import (
        Action,
        Answer,
        Choice,
        Move,
        MultiChoice,
        Number,
        Ranking,
        Scale,
        Sorting,
        Text,
        YesNo,
    )
    from biaslab.core.questions import Observation, Question
    from biaslab.core.recorded import Recorded
    from biaslab.core.simulated import Asked, Simulated
    from biaslab.core.study import Study
    from biaslab.core.talk import Said, View
    from biaslab.errors import BiaslabError, InputError, StoppedError
    from biaslab.graphs.groups.group import Group, Round
    from biaslab.models.local.chat import LocalChatModel
    from biaslab.models.own_agents.agent import Agent
    from biaslab.models.own_agents.marked_tools import tool
    from biaslab.models.service.definition import Service
    from biaslab.report.own_results import Table
    from biaslab.report.study_results import StudyResults
    from biaslab.runtime.protocol import Protocol, State
    from biaslab.runtime.trial import Trial

# Loaded on first use, so that `biaslab --help` is instant and no part drags in another.
_HOMES = {
    "api.attending": ["attention"],
    "api.backing_up": ["backup"],
    "api.checking": ["check"],
    "api.comparing": ["compare"],
    "api.device_checking": ["check_device"],
    "api.exporting": ["export"],
    "api.gating": ["gate"],
    "api.importing": ["import_responses"],
    "api.planning": ["power"],
    "api.registering": ["register"],
    "api.validating": ["sample", "validate"],
    "api.listing": ["catalogue", "studies"],
    "api.loading": ["load"],
    "api.merging": ["merge"],
    "api.patching": ["patch"],
    "api.paying": ["bonus"],
    "api.people": ["erase", "lottery"],
    "api.results": ["Results", "report"],
    "api.running": ["run"],
    "api.scaffolding": ["examples", "new"],
    "api.scoring": ["score"],
    "api.serving": ["create_app", "serve"],
    "api.showing": ["show"],
    "api.steering": ["steer"],
    "core.recorded": ["Recorded"],
    "report.own_results": ["Table"],
    "report.study_results": ["StudyResults"],
    "errors": ["BiaslabError", "InputError", "StoppedError"],
    "runtime.protocol": ["Protocol", "State"],
    "runtime.trial": ["Trial"],
    "models.own_agents.agent": ["Agent"],
    "models.own_agents.marked_tools": ["tool"],
    "models.local.chat": ["LocalChatModel"],
    "models.service.definition": ["Service"],
    "graphs.groups.group": ["Group", "Round"],
    "core.talk": ["Said", "View"],
    "core.answers": [
        "Action",
        "Answer",
        "Choice",
        "Move",
        "MultiChoice",
        "Number",
        "Ranking",
        "Scale",
        "Sorting",
        "Text",
        "YesNo",
    ],
    "core.questions": ["Observation", "Question"],
    "core.simulated": ["Asked", "Simulated"],
    "core.study": ["Study"],
}

__all__ = [
    "Action",
    "Agent",
    "Answer",
    "Asked",
    "BiaslabError",
    "Choice",
    "Group",
    "InputError",
    "LocalChatModel",
    "Move",
    "MultiChoice",
    "Number",
    "Observation",
    "Protocol",
    "Question",
    "Ranking",
    "Recorded",
    "Results",
    "Round",
    "Said",
    "Scale",
    "Service",
    "Simulated",
    "Sorting",
    "State",
    "StoppedError",
    "Study",
    "StudyResults",
    "Table",
    "Text",
    "Trial",
    "View",
    "YesNo",
    "attention",
    "backup",
    "bonus",
    "catalogue",
    "check",
    "check_device",
    "compare",
    "create_app",
    "erase",
    "examples",
    "export",
    "gate",
    "import_responses",
    "load",
    "lottery",
    "merge",
    "new",
    "patch",
    "power",
    "register",
    "report",
    "run",
    "sample",
    "score",
    "serve",
    "show",
    "steer",
    "studies",
    "tool",
    "validate",
]

# Without the `local` extra, `help(biaslab)` and `from biaslab import *` must pass this name by.
if not find_spec("torch"):
    __all__.remove("LocalChatModel")

# `biaslab.report` is a function, and also the name of a folder. When Python first imports a folder,
# it binds that name here, which would hide the function. So we import it now, and unbind the name.
import_module("biaslab.report")
del globals()["report"]


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("biaslab")
    if name == "LocalChatModel" and name not in __all__:
        from biaslab.errors import missing_extra

        raise ModuleNotFoundError(missing_extra(name, "local"), name="torch")
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"biaslab.{home}"), name)
    raise AttributeError(f"module 'biaslab' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
