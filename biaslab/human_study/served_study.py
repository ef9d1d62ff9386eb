"""A study that is being served as a questionnaire, with all that a request needs of it."""

import threading
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from biaslab.core.questionnaire import Questionnaire
from biaslab.human_study.model_thread import ModelThread
from biaslab.human_study.seating import Seating
from biaslab.human_study.texts import Texts
from biaslab.runtime.plan import Plan
from biaslab.store.people import HostedStudy, People
from biaslab.store.store import Store


@dataclass(frozen=True, eq=False)
class ServedStudy:
    path: Path
    """The file in which the answers are stored."""
    hosted: HostedStudy
    """The questionnaire's record in that file."""
    seating: Seating
    is_preview: bool = False
    model_thread: ModelThread = field(default_factory=ModelThread)
    _per_thread: threading.local = field(default_factory=threading.local)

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
        return Texts(self.settings.texts, self.plan.study.locale)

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
        return People(self.store, self.hosted.id)

    def is_full(self) -> bool:
        target = self.settings.target
        return target is not None and self.people.places_taken(self.idle_seconds) >= target
