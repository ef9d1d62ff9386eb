"""What a registration says of a study that has `group` keys."""

from collections.abc import Mapping, Sequence

from biaslab.core.study import Study
from biaslab.graphs.groups.graph import group_protocol
from biaslab.graphs.groups.setting import each_setting
from biaslab.graphs.groups.wording import OPEN_SEATS, describe, describe_cast
from biaslab.runtime import seats


def planned_terms(
    study: Study, conditions: Sequence[str], cast: Mapping[str, str]
) -> list[list[str]]:
    """The rows of a registration's table, each with a term and what is planned for it."""
    settings = list(each_setting(study, conditions))
    protocol = group_protocol(study)
    players = dict.fromkeys(protocol.roles, OPEN_SEATS) | seats.spelt_out(cast, study, protocol)
    description = describe(settings) | describe_cast(settings, protocol, players)
    return [[topic, phrase] for topic, phrases in description.items() for phrase in phrases]
