"""The live groups in a file, as the analysis needs them."""

from collections.abc import Mapping

from biaslab.core.live_filing import LiveFiler
from biaslab.core.live_groups import LiveGroup, Membership
from biaslab.core.participants import Seat
from biaslab.store.store import Store


def groups_by_study(store: Store) -> dict[str, list[LiveGroup]]:
    """Each study's groups, in the order in which they formed."""
    members: dict[str, list[Membership]] = {}
    members_query = "select live_group, role, participant, has_left from members order by rowid"
    for group_id, role, participant, has_left in store.rows(members_query):
        members.setdefault(group_id, []).append(Membership(role, participant, bool(has_left)))

    query = """
        select questionnaires.name, live_groups.id, arm, slot, started, ended, stopped, erasures
        from live_groups
        join questionnaires on questionnaires.id = live_groups.questionnaire
        order by started
    """
    groups: dict[str, list[LiveGroup]] = {}
    for study, group_id, arm, slot, started, ended, stopped, erasures in store.rows(query):
        group = LiveGroup(
            id=group_id,
            seat=Seat(arm, slot),
            members=tuple(members.get(group_id, ())),
            started=started,
            ended=ended,
            stopped=stopped,
            erasures=erasures,
        )
        groups.setdefault(study, []).append(group)
    return groups


def filer(store: Store, excluded: Mapping[str, str]) -> LiveFiler:
    """`excluded` has the reason for each excluded participant."""
    by_id: dict[str, LiveGroup] = {}
    for groups in groups_by_study(store).values():
        by_id |= {group.id: group for group in groups}
    return LiveFiler(by_id, excluded)


def seats_of_people(store: Store) -> dict[str, tuple[str, str]]:
    """The group and the role of each participant who was in one."""
    query = "select participant, live_group, role from members where participant is not null"
    return {participant: (group, role) for participant, group, role in store.rows(query)}
