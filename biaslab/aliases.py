"""The short names that the first release gave the built-in studies' code, and what each means.

These names are in users' study files and results files, so they work for good. They are also what
is stored for that code, which keeps a study's version the same as it was. A new study needs no line
here. This is the only file outside `scenarios` that names a built-in study.
"""

from collections.abc import Mapping
from typing import Any

_HOME = "biaslab.scenarios"
_CHOICE = f"{_HOME}.families.choice"
_TRIPLETS = f"{_HOME}.families.triplets"

# For three keys of a study, each released value and the code that it stands for.
CODE = {
    "protocol": {
        "choice-evaluation": f"{_HOME}.choice_evaluation.study:protocol",
        "choice-memory": f"{_HOME}.choice_memory.study:protocol",
        "choice-chain": f"{_HOME}.choice_chain.study:protocol",
        "choice-panel": f"{_HOME}.choice_panel.study:protocol",
    },
    "layout": {
        "questions": f"{_HOME}.injection.question_files:read_questions",
        "triplets": f"{_TRIPLETS}.items:read_triplets",
    },
    "derive": {
        "flips": f"{_HOME}.injection.study:flips",
        "categories": f"{_HOME}.reasoning.study:categories",
        "triplets": f"{_TRIPLETS}.measures:movement",
    },
}

# For the code of each generator, the keys under `generator` that select it.
GENERATORS = {
    f"{_HOME}.choice_evaluation.items:items": {"kind": "choice-pairs"},
    f"{_HOME}.choice_memory.items:items": {"kind": "memory-pairs"},
    f"{_HOME}.anchoring.design_1.study:items": {"kind": "paradigm", "name": "anchoring"},
    f"{_HOME}.framing.design_1.study:items": {"kind": "paradigm", "name": "framing"},
    f"{_HOME}.default.design_1.study:items": {"kind": "paradigm", "name": "default"},
    f"{_HOME}.decoy.design_1.study:items": {"kind": "paradigm", "name": "decoy"},
    f"{_HOME}.bandwagon.design_1.study:items": {"kind": "paradigm", "name": "bandwagon"},
    f"{_HOME}.premise_order.design_1.study:items": {"kind": "paradigm", "name": "premise-order"},
    f"{_HOME}.conjunction.design_1.study:items": {"kind": "paradigm", "name": "conjunction"},
    f"{_HOME}.endowment.design_1.study:items": {"kind": "paradigm", "name": "endowment"},
    f"{_HOME}.sunk_cost.design_1.study:items": {"kind": "paradigm", "name": "sunk-cost"},
    f"{_HOME}.reasoning.design_1.items:items": {"kind": "puzzles"},
    f"{_HOME}.triplets_anchoring.design_1.study:items": {"kind": "triplets", "bias": "anchoring"},
    f"{_HOME}.triplets_framing.design_1.study:items": {"kind": "triplets", "bias": "framing"},
    f"{_HOME}.injection.design_1.items:items": {"kind": "questions"},
}

# A study file that says `derive: triplets` gets three further things without asking for them.
# The first is a table, as if the file listed it under `tables`.
TABLES_OF_DERIVE = {"triplets": (f"{_TRIPLETS}.rate_tests:rate_tests",)}

# The second is the lowest and the highest value of its derived measure `direction`.
LIMITS_OF_DERIVED_MEASURE = {("triplets", "direction"): (-1, 1)}

# The third is a check: the number of conditions that it needs, and the error for any other number.
CONDITIONS_OF_DERIVE = {
    "triplets": (5, "triplets have five conditions: two cues, a baseline, two controls")
}

RATE_TESTS = "rate_tests"
"""The one table of a study's own that is also a member of `Results`, and a key of its JSON."""

CONDITION_SPAN = "injection"
"""The span of a prompt that holds the condition's text, where a study's `frame` template puts other
text around it. The attention analysis reports on it. Stored turns hold this name in every study."""

SCENARIO_STUDY = "choice-evaluation"
"""The study that a file with the key `scenario` extends, unless it names another."""

# The code by which `biaslab new` writes such a file, or has a model draft it.
WRITE_SCENARIO = f"{_CHOICE}.new_scenario:scaffold"
DRAFT_SCENARIO = f"{_CHOICE}.new_scenario:drafted"


def code_of(key: str, name: str) -> str:
    """The reference that a released value of the key stands for. Any other stays as it is."""
    return CODE[key].get(name, name)


def released_name(key: str, reference: str) -> str:
    """The reverse of `code_of`."""
    for name, code in CODE[key].items():
        if code == reference:
            return name
    return reference


def generator_with_code(generator: Mapping[str, Any]) -> dict[str, Any]:
    """A study's `generator`, with a reference as its `kind` in place of any released keys."""
    for code, released_keys in GENERATORS.items():
        if all(generator.get(key) == value for key, value in released_keys.items()):
            options = {key: value for key, value in generator.items() if key not in released_keys}
            return {"kind": code} | options
    return dict(generator)


def generator_with_released_keys(generator: Mapping[str, Any]) -> dict[str, Any]:
    """The reverse of `generator_with_code`."""
    released_keys = GENERATORS.get(str(generator.get("kind")), {})
    return {**generator, **released_keys}
