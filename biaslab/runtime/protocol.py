"""A protocol: a LangGraph graph that says who is asked what, in which order."""

import operator
from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, TypedDict

from biaslab import aliases
from biaslab.core.hashing import digest
from biaslab.core.members import numbered_roles
from biaslab.core.questions import Observation
from biaslab.core.references import is_built_in
from biaslab.core.study import Study
from biaslab.core.trials import MEASURING_ROLES
from biaslab.errors import InputError, unknown
from biaslab.loading import code

if TYPE_CHECKING:
    from langgraph.graph import StateGraph
    from langgraph.graph.state import CompiledStateGraph


class State(TypedDict, total=False):
    """A protocol's state, or the base of it. Any node may return observations."""

    observations: Annotated[list[Observation], operator.add]


@dataclass(frozen=True)
class DeferredGraph:
    """Not public. A graph that is built only if it is needed."""

    build: "Callable[[], StateGraph[Any, Any, Any, Any]]"


@dataclass(frozen=True)
class Protocol:
    graph: "StateGraph[Any, Any, Any, Any] | CompiledStateGraph[Any, Any, Any, Any] | DeferredGraph"
    """Its nodes get a `Trial` as `runtime.context`."""
    roles: tuple[str, ...] = ("subject",)
    subject: str = "subject"
    """The role under whose respondent the results are filed."""
    revision: int = 1
    """Raise it when a change to the graph changes what is asked or observed."""
    check: Callable[[Study], None] | None = None
    """Raises InputError for a study that it cannot run, before any call is paid for."""
    models_only: tuple[str, ...] = ()
    """Conditions that make no sense for one person who plays every role."""
    deceptive: tuple[str, ...] = ()
    """Conditions that tell the subject something false, which a person is not given."""
    peers: tuple[str, ...] = ()
    """Further roles that are measured as the subject is, and get its mitigation and persona."""
    members: Mapping[str, int] = field(default_factory=dict, kw_only=True)
    """The roles that several members play: with {"juror": 6}, ask `juror-1` to `juror-6`."""
    play_repeat: Callable[..., Awaitable[list[Observation]]] | None = field(
        default=None, kw_only=True
    )
    """Not public. If it is given, the graph only has `Repeats` play this for a prompt's repeats."""
    needs_a_try: bool = field(default=False, kw_only=True)
    """Not public. Some of its templates use answers, so only playing it can show their faults."""

    def __post_init__(self) -> None:
        if not {self.subject, *self.peers} <= set(self.roles):
            raise InputError(
                f"Name the protocol's subject and peers among {', '.join(self.roles)}."
            )
        if set(self.roles) & set(MEASURING_ROLES):
            raise InputError(f"{', '.join(MEASURING_ROLES)} are taken: rename the role.")
        for role in self.members:
            if role not in self.roles:
                raise unknown("role among the protocol's members", role, self.roles)

    @property
    def repeats_together(self) -> bool:
        """Whether the repeats of a prompt are played at once, and so can share a request."""
        return self.play_repeat is not None

    @cached_property
    def parts(self) -> dict[str, str]:
        """Each role that can be asked, with the entry of `roles` that it is cast and sampled as."""
        parts: dict[str, str] = {}
        for part in self.roles:
            roles = numbered_roles(part, self.members[part]) if part in self.members else [part]
            parts |= dict.fromkeys(roles, part)
        return parts

    def part_of(self, role: str) -> str | None:
        """None if the protocol has no such role."""
        return self.parts.get(role)

    def barred(self, roles_of_person: Collection[str]) -> set[str]:
        """The conditions that cannot be given when a person plays these roles."""
        conditions: set[str] = set()
        if set(roles_of_person) == set(self.roles):
            conditions.update(self.models_only)
        if self.subject in roles_of_person:
            conditions.update(self.deceptive)
        return conditions

    @cached_property
    def compiled(self) -> "CompiledStateGraph[Any, Any, Any, Any]":
        from langgraph.graph import StateGraph

        if isinstance(self.graph, DeferredGraph):
            return self.graph.build().compile()
        if not isinstance(self.graph, StateGraph):
            return self.graph
        try:
            return self.graph.compile()
        except ValueError as error:
            raise InputError(f"The protocol's graph is incomplete: {error}") from None


def has_built_in_protocol(study: Study) -> bool:
    """biaslab's tests show that its own protocols replay, so a run need not check them again."""
    if study.is_single_turn or study.group:
        return True
    return is_built_in(aliases.code_of("protocol", study.protocol))


def code_hash(study: Study) -> str:
    """Changes when a user edits their protocol, whose code holds prompts that are not stored."""
    if has_built_in_protocol(study):
        return study.protocol
    return digest(code.logic(study.protocol))
