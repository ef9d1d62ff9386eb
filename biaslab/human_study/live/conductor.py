"""Forms the groups of one questionnaire and keeps them playing, on an event loop of its own."""

import asyncio
import logging
import os
import threading
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from filelock import FileLock, Timeout

from biaslab.core.hashing import digest, seeded
from biaslab.core.live_groups import LiveGroup
from biaslab.core.participants import ErasedError, Seat
from biaslab.errors import StoppedError
from biaslab.human_study.live.group_play import GroupPlay
from biaslab.human_study.live.lineup import draw_roles
from biaslab.human_study.live.lobby import Lobby
from biaslab.human_study.served_study import ServedStudy
from biaslab.loading.code import describe
from biaslab.store.live_groups import LiveGroups, new_group_id
from biaslab.store.store import Store

_TICK_SECONDS = 0.5
_RETRY_SECONDS = 2
_CLOSING_SECONDS = 5
_LOCK_NAME_LENGTH = 6
_log = logging.getLogger("biaslab")
_conductors: dict[Path, "Conductor"] = {}
"""Those of this process, by the path of their lock."""


@cache
def _event_loop(process_id: int) -> asyncio.AbstractEventLoop:
    """One for all studies, which may share a model. A forked process needs its own."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="biaslab-groups", daemon=True).start()
    return loop


def close_conductors(results: Path) -> None:
    """Stop the clocks of the groups in this file, and in its previews. They go on when served."""
    for lock_path, conductor in list(_conductors.items()):
        if str(lock_path).startswith(f"{results.resolve()}."):
            conductor.close()


class Conductor:
    """It starts with the first request, so no turn runs out while nobody can reach the server."""

    lobby: Lobby
    _loop: asyncio.AbstractEventLoop
    _groups: LiveGroups
    """For the event loop alone. A request has a connection of its own."""

    def __init__(self, served: ServedStudy) -> None:
        self.plays: dict[str, GroupPlay] = {}
        """By the group's id."""
        self._served = served
        self._settings = served.settings.groups
        self._play_of_person: dict[str, GroupPlay] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._has_news = asyncio.Event()
        self._is_running = False
        self._is_closed = False
        self._starting = threading.Lock()
        self._has_stopped = threading.Event()

        name = digest(served.name)[:_LOCK_NAME_LENGTH]
        lock_path = Path(f"{served.path.resolve()}.{name}.groups.lock")
        self._file_lock = FileLock(lock_path, timeout=0, thread_local=False)
        if lock_path in _conductors:  # as when a notebook serves the study again
            _conductors[lock_path].close()
        _conductors[lock_path] = self
        self._take_lock()  # only to tell the researcher now if another server has it
        self._file_lock.release()

    def start(self) -> None:
        """Raises StoppedError if another process has the groups."""
        with self._starting:
            if self._is_closed:
                raise StoppedError(f"{self._served.name} is no longer served from here.")
            if self._is_running:
                return
            self._take_lock()
            stored = LiveGroups(self._served.store, self._served.hosted.id)
            self.lobby = Lobby(stored.lobby())
            for group in stored.at_play():
                self._seat(group, is_resumed=True)
            self._loop = _event_loop(os.getpid())
            self._conducting = asyncio.run_coroutine_threadsafe(self._conduct(), self._loop)
            self._is_running = True

    def close(self) -> None:
        with self._starting:
            if self._is_running and not self._is_closed:
                self._is_closed = True
                self.look_now()
                self._has_stopped.wait(_CLOSING_SECONDS)
                self._file_lock.release()
            self._is_closed = True

    def play_of(self, participant: str) -> GroupPlay | None:
        return self._play_of_person.get(participant)

    def look_now(self) -> None:
        """Something has changed in the lobby or in the store."""
        self._loop.call_soon_threadsafe(self._has_news.set)

    def wake(self, event: asyncio.Event) -> None:
        self._loop.call_soon_threadsafe(event.set)

    def tell_of_departure(self, participant: str) -> None:
        play = self.play_of(participant)
        if play:
            role = play.group.role_of(participant)
            self._loop.call_soon_threadsafe(play.note_departure, role)

    def _take_lock(self) -> None:
        try:
            self._file_lock.acquire()
        except Timeout:
            raise StoppedError(
                f"Another process is running the groups of {self._served.name} in "
                f"{self._served.path}. Live groups need one server process, with threads."
            ) from None

    async def _conduct(self) -> None:
        # This connection does not wait for the disk. Each page of a person does, and that makes
        # all that was written before it safe too.
        with closing(Store.among_threads(self._served.path)) as store:
            self._groups = LiveGroups(store, self._served.hosted.id)
            for play in list(self.plays.values()):
                self._begin(play)
            while not self._is_closed:
                self._has_news.clear()
                try:
                    self._attend()
                except Exception as error:  # whatever went wrong, the next look may succeed
                    _log.error("The groups could not be attended to: %s", describe(error))
                is_idle = not self.plays and not self.lobby.present(time.time())
                with suppress(TimeoutError):
                    await asyncio.wait_for(
                        self._has_news.wait(), None if is_idle else _TICK_SECONDS
                    )
            for task in self._tasks.values():
                task.cancel()
            await asyncio.gather(*self._tasks.values(), return_exceptions=True)
        self._has_stopped.set()

    def _attend(self) -> None:
        self._begin_again_after_erasures()
        now = time.time()
        present = [waiting.participant for waiting in self.lobby.present(now)]
        for erased in self._groups.not_in_lobby(present):
            self.lobby.remove(erased)
        # Groups are formed first, so that someone whose time is up still gets a seat that is free.
        while people := self.lobby.next_group(self._settings.people or 1, now):
            self._form_group(people)
        for waiting in self.lobby.present(now):
            if now - waiting.joined >= self._settings.lobby_seconds:
                self._groups.release(waiting.participant)
                self.lobby.remove(waiting.participant)

    def _begin_again_after_erasures(self) -> None:
        """A play holds its members' words in memory, and another program may erase one of them."""
        if not self.plays:
            return
        for group_id, erasures in self._groups.erasures_at_play().items():
            play = self.plays.get(group_id)
            if play and play.group.erasures != erasures:
                self._begin_again(play)

    def _form_group(self, people: list[str]) -> None:
        served = self._served
        group_id = new_group_id()
        seat = self._next_seat()
        trials = served.seating.trials(group_id, seat)
        rng = seeded(served.plan.study.seed, "roles", self._groups.count())
        roles = draw_roles(served.plan, trials, rng)
        group = self._groups.form(group_id, seat, dict(zip(roles, people, strict=True)))
        if group is None:  # one of them has just left the lobby, or has been erased
            people = self._groups.not_in_lobby(people)
        else:
            self._begin(self._seat(group, is_resumed=False))
        for person in people:
            self.lobby.remove(person)

    def _next_seat(self) -> Seat:
        """The first free slot of the arm with the fewest groups. A draw breaks ties."""
        arm = self._served.seating.choose_arm(self._groups.groups_by_arm(), self._groups.count())
        slots_held = self._groups.slots_held(arm)
        slot = 0
        while slot in slots_held:
            slot += 1
        return Seat(arm, slot)

    def _seat(
        self, group: LiveGroup, *, is_resumed: bool, steps_shown: Sequence[str] = ()
    ) -> GroupPlay:
        trials = self._served.seating.trials(group.id, group.seat)
        play = GroupPlay(
            self._served.plan, group, trials, is_resumed=is_resumed, steps_shown=steps_shown
        )
        self.plays[group.id] = play
        for member in group.members:
            if member.participant:
                self._play_of_person[member.participant] = play
        return play

    def _begin(self, play: GroupPlay) -> None:
        self._tasks[play.group.id] = asyncio.create_task(self._see_through(play))

    def _begin_again(self, play: GroupPlay) -> None:
        group = self._groups.get(play.group.id)
        self._tasks[group.id].cancel()
        steps_shown = [turn.page.steps[0] for turn in play.open_turns.values()]
        self._begin(self._seat(group, is_resumed=True, steps_shown=steps_shown))
        self._forget(play)

    async def _see_through(self, play: GroupPlay) -> None:
        try:
            await play.run(self._groups)
        except ErasedError:
            self._has_news.set()
        except Exception as error:  # such as a full disk
            _log.error("Group %s is held up: %s", play.group.id, describe(error))
            await asyncio.sleep(_RETRY_SECONDS)
            self._begin_again(play)
        else:
            del self.plays[play.group.id]
            del self._tasks[play.group.id]
            self._forget(play)
        finally:
            await play.models.finish()

    def _forget(self, play: GroupPlay) -> None:
        for member in play.group.members:
            if member.participant and self.play_of(member.participant) is play:
                del self._play_of_person[member.participant]
        play.moved_on.set()
