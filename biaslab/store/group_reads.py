"""Reading the live groups in a file."""

import json
from collections.abc import Mapping

from biaslab.core.live_filing import LiveFiler
from biaslab.core.live_groups import LiveGroup, Membership
from biaslab.core.participants import Seat
from biaslab.store.store import Store


def groups_where(
    store: Store, questionnaire: int, condition: str, *values: object
) -> list[LiveGroup]:
    """Those of one questionnaire that meet a condition in SQL."""
    # One statement, so that a group and its members are of the same moment.
    query = f"""
        select id, arm, slot, started, ended, stopped, erasures, (
            select json_group_array(json_array(role, participant, has_left))
            from (select * from members where live_group = live_groups.id order by rowid)
        )
        from live_groups
        where questionnaire = ? and {condition}
    """
    groups = []
    for row in store.rows(query, questionnaire, *values):
        group_id, arm, slot, started, ended, stopped, erasures, members_as_json = row
        members = tuple(
            Membership(role, participant, bool(has_left))
            for role, participant, has_left in json.loads(members_as_json)
        )
        seat = Seat(arm, slot)
        groups.append(LiveGroup(group_id, seat, members, started, ended, stopped, erasures))
    return groups


def groups_by_study(store: Store) -> dict[str, list[LiveGroup]]:
    """Each study's groups, in the order in which they formed."""
    query = """
        select questionnaires.name, questionnaires.id
        from live_groups
        join questionnaires on questionnaires.id = live_groups.questionnaire
        group by questionnaires.id
        order by min(started)
    """
    by_study = {}
    for study, questionnaire in store.rows(query):
        groups = groups_where(store, questionnaire, "true")
        by_study[study] = sorted(groups, key=lambda group: group.started)
    return by_study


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
