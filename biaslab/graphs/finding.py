"""Finding the protocol that a study names."""

from types import FunctionType

from biaslab.core.study import Study
from biaslab.errors import InputError, unknown
from biaslab.loading import code
from biaslab.runtime.protocol import BUILT_IN, MEASURING_ROLES, Protocol


def protocol_of(study: Study) -> Protocol:
    """The study's protocol, once it is known that the two fit."""
    reference = BUILT_IN.get(study.protocol, study.protocol)
    if ":" not in reference:
        raise unknown("protocol", reference, [*BUILT_IN, "FILE.py:NAME", "MODULE:NAME"])
    protocol = code.find(reference)
    protocol = protocol(study) if isinstance(protocol, FunctionType) else protocol
    if not isinstance(protocol, Protocol):
        raise InputError(f"{reference} must be a biaslab.Protocol. Wrap the graph in one.")
    protocol.compiled  # noqa: B018
    for role in study.roles:
        if role not in (*protocol.roles, *MEASURING_ROLES):
            raise unknown("role", role, (*protocol.roles, *MEASURING_ROLES))
    if protocol.check:
        protocol.check(study)
    return protocol
