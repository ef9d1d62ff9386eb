"""Where someone is between the lobby and the end of their group. It is known from memory alone."""

import math
import time
from dataclasses import dataclass
from functools import lru_cache

from biaslab.core.hashing import digest
from biaslab.core.live_groups import LiveSettings
from biaslab.human_study.live.conductor import Conductor
from biaslab.human_study.live.group_play import GroupPlay, OpenTurn
from biaslab.human_study.texts import Texts

_STAMP_LENGTH = 12


@dataclass(frozen=True)
class InLobby:
    needed: int
    """How many more people must come."""
    seconds_left: float
    may_leave: bool

    @property
    def stamp(self) -> str:
        return f"lobby-{self.may_leave}"

    def status(self, texts: Texts) -> str:
        if self.needed:
            return texts("lobby-needed", number=self.needed)
        return texts("lobby-checking")


@dataclass(frozen=True)
class InGroup:
    play: GroupPlay
    role: str
    turn: OpenTurn | None
    """None while they wait for the others."""

    @property
    def seconds_left(self) -> float | None:
        return self.turn.seconds_left if self.turn else None

    @property
    def stamp(self) -> str:
        """It changes when the page must be loaded again. A restart of the server keeps it."""
        if self.turn:
            return _stamp_of_turn(self.turn.page.keys[0])
        trial = self.play.trial
        group = trial.group_of(self.role) if trial else None
        lines = len(group.view(self.role).known) if group else 0
        return f"wait-{self.play.trial_number}-{lines}-{self.play.group.erasures}"

    def status(self, texts: Texts) -> str:
        if self.turn:
            return ""
        awaited = self.play.roles_awaited
        if awaited:
            return texts("group-wait-others", number=len(awaited))
        return texts("group-wait-next")


def find(
    conductor: Conductor, settings: LiveSettings, participant: str
) -> InLobby | InGroup | None:
    """None if they have not joined the lobby, or are done. It counts as a sign of life."""
    now = time.time()
    # The lobby comes first, since someone who is seated is put in a group before they leave it.
    waiting = conductor.lobby.see(participant, now)
    play = conductor.play_of(participant)
    if play:
        role = play.group.role_of(participant)
        if role in play.gone:
            return None
        turn = play.open_turns.get(role)
        if turn is None or turn.is_answered:
            return InGroup(play, role, turn=None)
        turn.was_seen = True
        return InGroup(play, role, turn)
    if waiting is None:
        return None
    needed = max(0, (settings.people or 1) - conductor.lobby.count_present())
    waited = now - waiting.joined
    seconds_left = max(0.0, settings.lobby_seconds - waited)
    if needed == 0 or seconds_left == 0 or waiting.here_since == now:
        conductor.look_now()
    return InLobby(needed, seconds_left, may_leave=waited >= settings.leave_after_seconds)


def on_the_clock(seconds: float) -> str:
    """As 2:05. The page's script counts down in the same form."""
    minutes, further_seconds = divmod(math.floor(seconds), 60)
    return f"{minutes}:{further_seconds:02d}"


@lru_cache(maxsize=4096)
def _stamp_of_turn(key: str) -> str:
    return digest("stamp", key)[:_STAMP_LENGTH]
