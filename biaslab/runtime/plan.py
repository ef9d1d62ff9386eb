"""The trials that one study and one cast call for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Self

from biaslab.core.items import Item
from biaslab.core.participants import PERSON
from biaslab.core.sampling import Sampling
from biaslab.core.study import Study
from biaslab.core.trials import Cast, Scoring, TrialId
from biaslab.core.turns import Kind
from biaslab.models.respondent import Respondent
from biaslab.runtime.protocol import MEASURING_ROLES, Protocol, has_built_in_protocol
from biaslab.store.definitions import add_cast, positions_of, register_study
from biaslab.store.store import Store
from biaslab.store.trials import Repeated, needs_formatter, unscored_trials

# A study's own sampling is for its subjects. Measuring should be as steady as it can be.
_MEASURING = {
    "formatter": Sampling(temperature=0, max_tokens=2000),
    "scorer": Sampling(temperature=0, max_tokens=256),
    "coder": Sampling(temperature=0, max_tokens=256),
}


@dataclass(frozen=True)
class Plan:
    study: Study
    protocol: Protocol
    players: Mapping[str, Respondent]
    """By role, measuring roles included. A protocol role with no player is the participant's."""
    conditions: Sequence[str]
    cast: Cast
    positions: Mapping[str, int]
    checks_replay: bool = False
    """Stop if a trial that is resumed asks something else than it did."""

    @classmethod
    def register(
        cls,
        store: Store,
        study: Study,
        protocol: Protocol,
        players: Mapping[str, Respondent],
        conditions: Sequence[str] = (),
        *,
        version: int | None = None,
    ) -> Self:
        """`version` is that of a live questionnaire, which no upgrade may move."""
        version = version or register_study(store, study, protocol.revision)
        names = {role: players[role].name if role in players else PERSON for role in protocol.roles}
        kind: Kind = players[protocol.subject].kind if protocol.subject in players else "human"
        cast = Cast(
            version=version,
            respondent=names[protocol.subject],
            kind=kind,
            roles=names,
            sampling={
                role: study.sampling_of(role, {}).model_copy(update=dict.fromkeys(study.swept))
                for role in names
                if role in players
            },
        )
        add_cast(store, cast)
        conditions = conditions or list(study.conditions)
        return cls(
            study,
            protocol,
            players,
            conditions,
            cast,
            positions_of(store, version),
            not has_built_in_protocol(study),
        )

    def as_scored(self, store: Store) -> Self:
        """Without a formatter that has nothing to split, so that equal scorings are one."""
        if "formatter" not in self.players or needs_formatter(store, self.cast):
            return self
        return replace(self, players={r: p for r, p in self.players.items() if r != "formatter"})

    @cached_property
    def scoring(self) -> Scoring | None:
        if not self.players.keys() & {"scorer", "coder"}:
            return None
        roles = {role: self.players[role].name for role in MEASURING_ROLES if role in self.players}
        return Scoring(roles=roles, sampling={role: self.sampling(role, {}) for role in roles})

    def unscored(self, store: Store) -> list[TrialId]:
        return unscored_trials(store, self.cast, self.scoring) if self.scoring else []

    @cached_property
    def items(self) -> dict[str, Item]:
        return {item.id: item for item in self.study.items}

    def sampling(self, role: str, factors: dict[str, str]) -> Sampling:
        if role in _MEASURING:
            return _MEASURING[role].overlaid(self.study.roles.get(role, Sampling()))
        return self.study.sampling_of(role, factors)

    @property
    def size(self) -> int:
        return self.study.size(self.conditions)

    def trials(self, repeats: int | None = None) -> Iterator[TrialId]:
        """Item by item, so that a run that is stopped early has whole items."""
        study, cast = self.study, self.cast.key
        crossed = product(self.items, product(*study.factors.values()), self.conditions)
        for item, levels, condition in crossed:
            factors = dict(zip(study.factors, levels, strict=True))
            for repeat in range(
                (repeats or study.repeats) * study.applies(self.items[item], condition)
            ):
                yield TrialId(cast, study.seed, item, condition, factors, repeat)

    def count_among(self, stored: Repeated) -> int:
        return sum(1 for _ in self.ids_among(stored))

    def ids_among(self, stored: Repeated) -> Iterator[int]:
        for trial in self.trials(1):
            own = stored.get(trial.prompt, {})
            yield from (id_ for repeat, id_ in own.items() if repeat < self.study.repeats)
