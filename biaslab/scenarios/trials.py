"""Who is asked, and which pass through the protocol a trial is."""

from dataclasses import dataclass
from functools import cached_property

from biaslab.scenarios.base import Frozen, digest
from biaslab.scenarios.sampling import Sampling
from biaslab.scenarios.turns import Kind


class Cast(Frozen):
    """Who plays each role of one study version, with which settings. Casts are never pooled."""

    version: int
    """The study version's row in the store."""
    respondent: str
    """Who plays the subject role."""
    kind: Kind
    roles: dict[str, str]
    sampling: dict[str, Sampling]

    @cached_property
    def key(self) -> str:
        requested = {role: sampling.requested for role, sampling in self.sampling.items()}
        return digest(self.version, self.respondent, self.roles, requested)


class Scoring(Frozen):
    """Who plays the measuring roles. Two scorings stand side by side, never pooled."""

    roles: dict[str, str]
    sampling: dict[str, Sampling]

    @property
    def name(self) -> str:
        judges = (self.roles[role] for role in ("scorer", "coder") if role in self.roles)
        return " and ".join(dict.fromkeys(judges))

    @cached_property
    def key(self) -> str:
        return digest(self.roles, {role: each.requested for role, each in self.sampling.items()})


@dataclass(frozen=True)
class TrialId:
    cast: str
    seed: int
    item: str
    condition: str
    factors: dict[str, str]
    repeat: int
    participant: str | None = None

    @cached_property
    def key(self) -> str:
        place = (self.seed, self.item, self.condition, self.factors, self.repeat)
        return digest(self.cast, *place, self.participant)
