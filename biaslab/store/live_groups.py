"""The lobby and the live groups of one questionnaire."""

import json
import secrets
import time
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from biaslab.core.live_groups import LiveGroup, LobbyEntry, Program, Stop
from biaslab.core.participants import ErasedError, Outcome, Seat
from biaslab.store.group_reads import groups_where
from biaslab.store.people import People
from biaslab.store.store import Store

_ID_BYTES = 6


@dataclass(frozen=True)
class LiveGroups:
    store: Store
    questionnaire: int

    def join_lobby(self, participant: str) -> LobbyEntry | None:
        """Whoever has joined before keeps that time. None for someone who is past the lobby."""
        join = """
            insert or ignore into lobby (participant, joined)
            select id, ?2
            from participants
            where id = ?1
                and outcome = 'started'
                and not exists (select 1 from members where participant = ?1)
        """
        with self.store.writing():
            self.store.execute(join, participant, time.time())
            entries = self._lobby_where("participant = ?", participant)
            if not entries:
                return None
            self.store.execute("update participants set page = 'lobby' where id = ?", participant)
        return entries[0]

    def lobby(self) -> list[LobbyEntry]:
        """Everyone who has joined it and not been seated or released, in the order of joining."""
        return self._lobby_where("true")

    def not_in_lobby(self, participants: Sequence[str]) -> list[str]:
        query = """
            select value
            from json_each(?)
            where not exists (select 1 from lobby where participant = value)
        """
        return [person for (person,) in self.store.rows(query, json.dumps(participants))]

    def release(self, participant: str) -> None:
        """End someone's wait with a code, unless a group has taken them in the meantime."""
        with self.store.writing():
            if self._take_from_lobby(participant):
                self._end_path(participant, "unmatched")

    def people_without_a_group(self, active_since: float) -> int:
        """How many are on their way to the lobby, or in it."""
        query = """
            select count(*)
            from participants
            where questionnaire = ? and outcome = 'started' and active >= ? and arm is null
        """
        [(count,)] = self.store.rows(query, self.questionnaire, active_since)
        return int(count)

    def groups_by_arm(self) -> Counter[str]:
        """A group that was stopped early gives up its place, as a person who drops out does."""
        query = """
            select arm, count(*)
            from live_groups
            where questionnaire = ? and stopped is null
            group by arm
        """
        return Counter(dict(self.store.rows(query, self.questionnaire)))

    def slots_held(self, arm: str) -> set[int]:
        query = """
            select slot from live_groups where questionnaire = ? and arm = ? and stopped is null
        """
        return {slot for (slot,) in self.store.rows(query, self.questionnaire, arm)}

    def count(self) -> int:
        query = "select count(*) from live_groups where questionnaire = ?"
        [(count,)] = self.store.rows(query, self.questionnaire)
        return int(count)

    def form(self, group_id: str, seat: Seat, people: Mapping[str, str]) -> LiveGroup | None:
        """Seat people, who are given by role. None if one of them is no longer in the lobby."""
        take_seat = """
            update participants
            set arm = ?1, slot = ?2, active = ?3, page = 'group',
                waited = ?3 - (select joined from lobby where participant = ?4)
            where id = ?4
        """
        now = time.time()
        with self.store.writing():
            if self.not_in_lobby(list(people.values())):
                return None
            group = {"id": group_id, "questionnaire": self.questionnaire, "started": now}
            self.store.insert("live_groups", group | {"arm": seat.arm, "slot": seat.slot})
            for role, person in people.items():
                member = {"live_group": group_id, "role": role, "participant": person}
                self.store.insert("members", member)
                self.store.execute(take_seat, seat.arm, seat.slot, now, person)
                self._take_from_lobby(person)
            return self.get(group_id)

    def get(self, group_id: str) -> LiveGroup:
        [group] = self._where("id = ?", group_id)
        return group

    def of(self, participant: str) -> LiveGroup | None:
        is_theirs = "id = (select live_group from members where participant = ?)"
        groups = self._where(is_theirs, participant)
        return groups[0] if groups else None

    def at_play(self) -> list[LiveGroup]:
        return self._where("ended is null")

    def erasures_at_play(self) -> dict[str, int]:
        query = "select id, erasures from live_groups where questionnaire = ? and ended is null"
        return dict(self.store.rows(query, self.questionnaire))

    def endings(self) -> dict[Stop | None, int]:
        """How many groups have ended, by why they were stopped. None is for those that finished."""
        query = """
            select stopped, count(*)
            from live_groups
            where questionnaire = ? and ended is not null
            group by stopped
        """
        return dict(self.store.rows(query, self.questionnaire))

    def check_nobody_was_erased(self, group: LiveGroup) -> None:
        """Call it in any transaction that stores what may hold a member's words."""
        query = "select 1 from live_groups where id = ? and erasures = ?"
        if not self.store.exists(query, group.id, group.erasures):
            raise ErasedError

    def leave(self, participant: str) -> bool:
        """False, and nothing changes, if they have no group or it has ended."""
        statement = """
            update members
            set has_left = 1
            where participant = ?
                and (select ended from live_groups where id = members.live_group) is null
            returning 1
        """
        with self.store.writing():
            if not self.store.exists(statement, participant):
                return False
            self._end_path(participant, "left")
        return True

    def stop(self, group_id: str, cause: Stop) -> None:
        """The first cause stands."""
        statement = "update live_groups set stopped = ? where id = ? and stopped is null"
        with self.store.writing():
            self.store.execute(statement, cause, group_id)

    def end(self, played: LiveGroup, last_heard: Mapping[str, Sequence[str]]) -> None:
        """End the path of all who are still in the group. `last_heard` has lines by role."""
        keep_lines = "update members set last_heard = ? where live_group = ? and role = ?"
        mark_ended = "update live_groups set ended = ? where id = ? and ended is null"
        with self.store.writing():
            self.check_nobody_was_erased(played)
            group = self.get(played.id)
            self.store.execute(mark_ended, time.time(), group.id)
            for member in group.members:
                if member.participant is None or member.has_left:
                    continue
                lines = json.dumps(list(last_heard.get(member.role, ())))
                self.store.execute(keep_lines, lines, group.id, member.role)
                self._end_path(member.participant, "cut-short" if group.stopped else "finished")

    def last_heard(self, participant: str) -> list[str]:
        """What the others shared after this person's last turn."""
        query = "select last_heard from members where participant = ?"
        [(lines,)] = self.store.rows(query, participant)
        return list(json.loads(lines))

    def add_programs(self, group_id: str, programs: Iterable[tuple[str, Program]]) -> None:
        """Record the members that are no people, each by the name that the group knows it by."""
        statement = "insert or ignore into programs values (?, ?, ?)"
        with self.store.writing():
            for name, kind in programs:
                self.store.execute(statement, group_id, name, kind)

    def programs(self, group_id: str) -> list[tuple[str, Program]]:
        query = "select name, kind from programs where live_group = ? order by rowid"
        return self.store.rows(query, group_id)

    def _lobby_where(self, condition: str, *values: object) -> list[LobbyEntry]:
        query = f"""
            select participant, browser, joined
            from lobby
            cross join participants on participants.id = lobby.participant
            where questionnaire = ? and {condition}
            order by joined
        """
        return [LobbyEntry(*row) for row in self.store.rows(query, self.questionnaire, *values)]

    def _take_from_lobby(self, participant: str) -> bool:
        """False if they were not in it."""
        statement = "delete from lobby where participant = ? returning 1"
        return self.store.exists(statement, participant)

    def _end_path(self, participant: str, outcome: Outcome) -> None:
        People(self.store, self.questionnaire).end(participant, outcome)

    def _where(self, condition: str, *values: object) -> list[LiveGroup]:
        return groups_where(self.store, self.questionnaire, condition, *values)


def new_group_id() -> str:
    return f"g-{secrets.token_hex(_ID_BYTES)}"
