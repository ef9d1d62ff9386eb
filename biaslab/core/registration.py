"""A study's plan, frozen before its data exist."""

import hashlib
from typing import Any

from biaslab.core.base import Frozen
from biaslab.core.contrasts import Contrast
from biaslab.core.hashing import canonical
from biaslab.core.questionnaire import Exclusions
from biaslab.core.study import Study


class Registration(Frozen):
    """What a researcher has committed to: the stimuli, the sample and the analysis."""

    study: str
    created: str
    release: str
    """The release of biaslab that froze the plan."""
    parts: dict[str, str]
    """A hash of each item, condition and prompt: the same hashes that tell versions apart."""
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
    derive_hash: str = ""
    """A hash of the code of a user's derived measures, which every report runs afresh."""
    has_simulated: bool = False
    """The study has simulated respondents, which no built-in study's first design has."""

    @property
    def sha256(self) -> str:
        """The hash by which papers cite this plan. It must stay the same in every release.

        Fields at their default are left out, so that adding a field changes no hash. Changing a
        default, here or in any model inside this one, would silently change it, which is why
        tests/released/test_formats.py pins the hash of a released registration.
        """
        return sha256(self.model_dump(mode="json", exclude_defaults=True))

    def imposed_on(self, study: Study) -> Study:
        """The study with the registered primary contrasts and margins in place of its own.

        A contrast that is not in the plan cannot be primary.
        """
        registered_by_name = {contrast.name: contrast for contrast in self.contrasts}
        contrasts = []
        for contrast in study.contrasts:
            registered = registered_by_name.get(contrast.name)
            update: dict[str, Any]
            if registered is None:
                update = {"primary": False}
            else:
                update = {"primary": registered.primary, "margin": registered.margin}
            contrasts.append(contrast.model_copy(update=update))
        return study.model_copy(update={"contrasts": tuple(contrasts)})


def sha256(data: Any) -> str:
    """The SHA-256 of the data's canonical JSON in UTF-8, which anyone can check without biaslab."""
    return hashlib.sha256(canonical(data).encode()).hexdigest()
