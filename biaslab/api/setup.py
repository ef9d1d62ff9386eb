"""From a caller's arguments to studies and casts, all checked before anything is stored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from biaslab.core.base import names_in
from biaslab.core.study import Study
from biaslab.core.validation import validated
from biaslab.errors import InputError, unknown
from biaslab.graphs.finding import protocol_of
from biaslab.loading import study_files
from biaslab.loading.definitions import Source, members
from biaslab.models import names
from biaslab.models.caller import Limits
from biaslab.models.names import Model
from biaslab.models.respondent import Respondent
from biaslab.runtime.protocol import MEASURING_ROLES, Protocol


@dataclass(frozen=True)
class Design:
    """A study that is ready to run, and the conditions that are asked for."""

    study: Study
    protocol: Protocol
    conditions: list[str]


def designs(
    studies: Source | Sequence[Source],
    conditions: str | Sequence[str] | None,
    set: Mapping[str, Any] | None,
    **options: int | str | Path | None,
) -> list[Design]:
    """`options` are keys of the study that have an argument of their own."""
    changes = dict(set or {}) | {key: value for key, value in options.items() if value is not None}
    sources = [studies] if isinstance(studies, str | Path | Study) else studies
    if not sources:
        raise InputError("Name at least one study.")
    loaded = [study_files.load(source, changes) for named in sources for source in members(named)]
    conditions = names_in(conditions)
    for study in loaded:
        for name in conditions or ():
            if name not in study.conditions:
                raise unknown(f"condition of {study.name}", name, study.conditions)
    found = [
        Design(s, protocol_of(s), [c for c in s.conditions if not conditions or c in conditions])
        for s in loaded
    ]
    for design in found:
        _check_conditions(design)
    return found


def one_design(
    study: Source,
    conditions: str | Sequence[str] | None,
    set: Mapping[str, Any] | None,
    **options: int | str | Path | None,
) -> Design:
    found = designs(study, conditions, set, **options)
    if len(found) > 1:
        raise InputError(f"Name one of its studies: {', '.join(d.study.name for d in found)}.")
    return found[0]


def _check_conditions(design: Design) -> None:
    study, conditions = design.study, design.conditions
    if not any(study.applies(item, name) for item in study.items for name in conditions):
        raise InputError(f"No item of {study.name} has {', '.join(conditions)}. Raise --n.")
    for rubric in study.rubrics.values():
        if rubric.beside and rubric.beside not in conditions:
            raise InputError(f"{study.name} compares with '{rubric.beside}'. Add that condition.")


def limits(
    concurrency: int | None,
    timeout: float | None,
    retries: int | None,
    per_request: int | None = None,
) -> Limits:
    given = {
        "concurrency": concurrency,
        "timeout": timeout,
        "retries": retries,
        "per_request": per_request,
    }
    return validated(Limits, {k: v for k, v in given.items() if v is not None}, "Options")


class NeedsChatModelError(InputError):
    """A role has nobody to play it who can read a prompt."""


def _check_chatting(players: Mapping[str, Respondent]) -> None:
    for role, player in players.items():
        if not player.chats:
            raise NeedsChatModelError(f"{player.name} can only score. Give '{role}' a chat model.")


class Casting:
    """Who plays each role. A model that plays several is one respondent, loaded once."""

    def __init__(
        self, designs: Sequence[Design], cast: Mapping[str, Model] | None, scorer: "Model | None"
    ) -> None:
        self._cast = dict(cast or {})
        self._scorer = scorer
        self._made: dict[str, tuple[Model, Respondent]] = {}
        self._first_of_kind: dict[str, Respondent] = {}
        roles = [*(role for design in designs for role in design.protocol.roles), *MEASURING_ROLES]
        for role in self._cast:
            if role not in roles:
                raise unknown("role", role, dict.fromkeys(roles))

    def players(self, design: Design, model: Model) -> dict[str, Respondent]:
        protocol = design.protocol
        players = {role: self._respondent(self._cast.get(role, model)) for role in protocol.roles}
        _check_chatting(players)
        return players | self.measurers(design.study, players[protocol.subject], splits=True)

    def beside_a_person(
        self, design: Design, model: "Model | None", person: str | None
    ) -> dict[str, Respondent]:
        """The models of a questionnaire. The participant has the roles that are left."""
        roles = design.protocol.roles
        for role in {*self._cast, *filter(None, [person])} - set(roles):
            raise unknown("role", role, roles)
        if person in self._cast:
            raise InputError(f"The role {person} cannot be both the person's and a model's.")
        others = set(roles) - {person or design.protocol.subject} if model is not None else set()
        named = {role: model for role in others if model is not None} | self._cast
        if person and len(named) < len(roles) - 1:
            raise InputError("With --person, name a model for the other roles with -m.")
        players = {role: self._respondent(each) for role, each in named.items()}
        _check_chatting(players)
        return players

    def measurers(
        self, study: Study, subject: Respondent | None, *, splits: bool
    ) -> dict[str, Respondent]:
        """`subject` stands in for a chat model that is not named. Stored texts have none."""
        players, needed = {}, {rubric.role for rubric in study.rubrics.values()}
        if "coder" in needed:
            # One coder for all models, so that their results can be compared.
            first = subject and self._first_of_kind.setdefault(subject.kind, subject)
            named = self._cast.get("coder", self._scorer)
            players["coder"] = self._chat_model("coder", named, first)
        if "scorer" in needed:
            # A dry run should download nothing, and chance has no text worth a real scorer.
            default = subject.name if subject and subject.kind == "random" else names.DEFAULT_SCORER
            named = self._cast.get("scorer", self._scorer)
            scorer = players["scorer"] = self._respondent(default if named is None else named)
            if splits:
                spare = scorer if scorer.chats else subject
                players["formatter"] = self._chat_model(
                    "formatter", self._cast.get("formatter"), spare
                )
        return players

    def _chat_model(self, role: str, named: "Model | None", spare: Respondent | None) -> Respondent:
        player = spare if named is None else self._respondent(named)
        if player is None:
            raise NeedsChatModelError(f"The {role} must be a chat model. Add --cast {role}=MODEL.")
        _check_chatting({role: player})
        return player

    def _respondent(self, model: Model) -> Respondent:
        for known, respondent in self._made.values():
            if known is model:
                return respondent
        respondent = names.respondent(model)
        known, respondent = self._made.setdefault(respondent.name, (model, respondent))
        if known is not model and not (isinstance(known, str) and isinstance(model, str)):
            raise InputError(
                f"Two models are called '{respondent.name}'. Give each its own `name`."
            )
        return respondent
