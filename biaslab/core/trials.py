"""Who is asked, and which pass through the protocol a trial is."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from biaslab.core.base import Frozen
from biaslab.core.hashing import canonical, digest
from biaslab.core.sampling import Sampling
from biaslab.core.turns import Kind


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

    @property
    def prompt(self) -> tuple[str, str, str]:
        """What its repeats have in common within a cast and a seed."""
        return self.item, self.condition, _coded(tuple(self.factors.items()))

    @cached_property
    def key(self) -> str:
        # Repeats sort together, so that storing them touches few pages of the index.
        return f"{_named(self.cast, self.seed, self.prompt, self.participant)}/{self.repeat}"


_named = lru_cache(1024)(digest)


@lru_cache(1024)
def _coded(factors: tuple[tuple[str, str], ...]) -> str:
    return canonical(dict(factors))
