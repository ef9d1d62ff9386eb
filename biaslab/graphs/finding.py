"""Finding the protocol that a study names."""

from types import FunctionType

from biaslab import aliases
from biaslab.core.references import is_reference
from biaslab.core.study import Study
from biaslab.core.study_keys import GROUP, SINGLE_TURN
from biaslab.core.translating import in_each_language
from biaslab.core.trials import MEASURING_ROLES
from biaslab.errors import InputError, unknown
from biaslab.graphs import single_turn
from biaslab.loading import code, collector
from biaslab.runtime.protocol import Protocol


def protocol_of(study: Study) -> Protocol:
    """The study's protocol, once it is known that the two fit."""
    protocol = named_protocol(study)
    if not study.is_single_turn:
        _ = protocol.compiled  # an incomplete graph is refused here, before any call
    roles = (*protocol.roles, *MEASURING_ROLES)
    for role in study.roles:
        if role not in roles:
            raise unknown("role", role, roles)
    if protocol.check:
        for worded_study in in_each_language(study):
            protocol.check(worded_study)
    return protocol


def named_protocol(study: Study) -> Protocol:
    """The study's protocol, with no check that the two fit."""
    if study.is_single_turn:
        return single_turn.protocol
    if study.protocol == GROUP:
        # Imported here, so that a study with no group need not wait for networkx.
        with collector.importing():
            from biaslab.graphs.groups.graph import group_protocol

        return group_protocol(study)
    reference = aliases.code_of("protocol", study.protocol)
    if not is_reference(reference):
        choices = [SINGLE_TURN, *aliases.CODE["protocol"], "FILE.py:NAME", "MODULE:NAME"]
        raise unknown("protocol", reference, choices)
    protocol = code.find(reference)
    if isinstance(protocol, FunctionType):  # its roles depend on the study's settings
        protocol = protocol(study)
    if not isinstance(protocol, Protocol):
        raise InputError(f"{reference} must be a biaslab.Protocol. Wrap the graph in one.")
    return protocol
