"""A study that is being served as a questionnaire, with all that a request needs of it."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from biaslab.core.participants import Participant
from biaslab.core.questionnaire import Questionnaire
from biaslab.core.recent import Recent
from biaslab.human_study.model_thread import ModelThread
from biaslab.human_study.seating import Seating, balanced_sequences, least_held
from biaslab.human_study.texts import Texts
from biaslab.runtime.plan import Plan
from biaslab.store.live_groups import LiveGroups
from biaslab.store.people import HostedStudy, People
from biaslab.store.seats import Draws, order_as_text
from biaslab.store.store import Store

MOST_PEOPLE_REMEMBERED = 5000
"""What a process has read or worked out is kept for so many of the latest people."""


@dataclass(frozen=True, eq=False)
class ServedStudy:
    path: Path
    """The file in which the answers are stored."""
    hosted: HostedStudy
    """The questionnaire's record in that file."""
    seating: Seating
    is_preview: bool = False
    model_thread: ModelThread = field(default_factory=ModelThread)
    further: tuple["ServedStudy", ...] = ()
    """The other studies of its link. This one holds the participants, and all have its settings."""
    last_read: Recent[str, Participant] = field(
        default_factory=lambda: Recent(MOST_PEOPLE_REMEMBERED)
    )
    _per_thread: threading.local = field(default_factory=threading.local)

    @property
    def studies(self) -> tuple["ServedStudy", ...]:
        """All that its link serves."""
        return (self, *self.further)

    @cached_property
    def draws(self) -> Draws:
        """How a participant's arms are chosen, and with several studies, their order."""
        if not self.further:
            return Draws(self.seating.choose_arm)
        names = [study.name for study in self.studies]
        orders = [order_as_text(order) for order in balanced_sequences(names)]

        def choose_order(held: Counter[str], ever_seated: int) -> str:
            return least_held(orders, held, self.plan.study.seed, "order", ever_seated)

        further_arms = {study.name: study.seating.choose_further_arm for study in self.further}
        return Draws(self.seating.choose_arm, choose_order, further_arms)

    @property
    def plan(self) -> Plan:
        return self.seating.plan

    @property
    def name(self) -> str:
        return self.plan.study.name

    @property
    def settings(self) -> Questionnaire:
        return self.plan.study.questionnaire

    @property
    def is_live(self) -> bool:
        """Whether its participants play in groups."""
        return self.settings.groups.people is not None

    @cached_property
    def texts(self) -> Texts:
        return Texts.of(self.plan.study)

    @cached_property
    def part_title(self) -> Callable[[int, int], str]:
        """Gives "Part 2 of 10". Each is kept, since everyone gets the same."""
        texts = self.texts
        return lru_cache(maxsize=None)(
            lambda number, total: texts("trial-title", number=number, total=total)
        )

    @property
    def idle_seconds(self) -> float:
        """How long someone may be inactive before they count as dropped out."""
        return self.settings.idle_minutes * 60

    @property
    def store(self) -> Store:
        """This thread's connection. It stays open, since each closing would checkpoint the log."""
        if not hasattr(self._per_thread, "store"):
            self._per_thread.store = Store.durable(self.path)
        store: Store = self._per_thread.store
        return store

    @property
    def people(self) -> People:
        return People(self.store, self.hosted.id, self.last_read)

    def target_now(self) -> int | None:
        """The study's target, or None while some people need others with whom to form a group."""
        target = self.settings.target
        group_size = self.settings.groups.people
        if not target or not group_size:
            return target
        groups = LiveGroups(self.store, self.hosted.id)
        unseated = groups.people_without_a_group(active_since=time.time() - self.idle_seconds)
        return None if unseated % group_size else target

    def is_full(self) -> bool:
        target = self.target_now()
        return target is not None and self.people.places_taken(self.idle_seconds) >= target
