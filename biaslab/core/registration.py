"""A study's plan, frozen before its data exist."""

import hashlib
from typing import Any

from biaslab.core.base import Frozen
from biaslab.core.contrasts import Contrast
from biaslab.core.hashing import canonical
from biaslab.core.questionnaire import Exclusions
from biaslab.core.study import Study


class Registration(Frozen):
    study: str
    created: str
    release: str
    """Of biaslab."""
    parts: dict[str, str]
    """A hash of each item, condition and prompt, as for versions."""
    stimuli_sha256: str
    items: tuple[str, ...]
    conditions: tuple[str, ...]
    repeats: int
    seed: int
    sampling: dict[str, dict[str, Any]]
    contrasts: tuple[Contrast, ...]
    exclusions: Exclusions
    participants: int | None = None
    models: tuple[str, ...] = ()
    cast: dict[str, str] = {}
    scorer: str | None = None

    @property
    def sha256(self) -> str:
        return sha256(self.model_dump(mode="json", exclude_defaults=True))

    def imposed_on(self, study: Study) -> Study:
        """The study with the registered primary contrasts and margins, whatever it now says."""
        plan = {c.name: {"primary": c.primary, "margin": c.margin} for c in self.contrasts}
        contrasts = tuple(
            c.model_copy(update=plan.get(c.name, {"primary": False})) for c in study.contrasts
        )
        return study.model_copy(update={"contrasts": contrasts})


def sha256(data: Any) -> str:
    return hashlib.sha256(canonical(data).encode()).hexdigest()
