"""The built-in studies. They load through the entry point `biaslab.studies`, as any other does."""

from pathlib import Path

_HERE = Path(__file__).parent

CHOICE_EVALUATION = _HERE / "choice-evaluation.yaml"
CHOICE_MEMORY = _HERE / "choice-memory.yaml"
CHOICE_CHAIN = _HERE / "choice-chain.yaml"
CHOICE_PANEL = _HERE / "choice-panel.yaml"
ANCHORING = _HERE / "anchoring.yaml"
FRAMING = _HERE / "framing.yaml"
DEFAULT = _HERE / "default.yaml"
DECOY = _HERE / "decoy.yaml"
BANDWAGON = _HERE / "bandwagon.yaml"
PREMISE_ORDER = _HERE / "premise-order.yaml"
CONJUNCTION = _HERE / "conjunction.yaml"
ENDOWMENT = _HERE / "endowment.yaml"
SUNK_COST = _HERE / "sunk-cost.yaml"
INJECTION = _HERE / "injection.yaml"
REASONING = _HERE / "reasoning.yaml"
TRIPLETS_ANCHORING = _HERE / "triplets-anchoring.yaml"
TRIPLETS_FRAMING = _HERE / "triplets-framing.yaml"
MANY_LABS = _HERE / "many-labs.yaml"

BATTERY = (
    ANCHORING, FRAMING, DEFAULT, DECOY, BANDWAGON, PREMISE_ORDER, CONJUNCTION, ENDOWMENT, SUNK_COST
)  # fmt: skip
