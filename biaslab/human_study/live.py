"""Opening a questionnaire, or going on with the one that a results file already has."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from filelock import FileLock

from biaslab.core.hashing import digest
from biaslab.core.questionnaire import ADJUSTABLE, Questionnaire, Recruitment, stock_texts
from biaslab.core.study import Study
from biaslab.errors import InputError
from biaslab.graphs.finding import protocol_of
from biaslab.human_study.model_thread import ModelThread
from biaslab.human_study.seating import Seating
from biaslab.human_study.texts import Texts
from biaslab.models.respondent import Respondent
from biaslab.runtime.plan import Plan
from biaslab.runtime.protocol import Protocol, code_hash
from biaslab.store import erasure, people
from biaslab.store.connection import use_a_log
from biaslab.store.definitions import register_study
from biaslab.store.people import Hosted, People
from biaslab.store.private import Private
from biaslab.store.store import Store

_FOR_MODELS = {"description", "protocol", "sampling", "roles", "repeats", "attempts", "personas"}
_FOR_ANALYSIS = {"contrasts", "summaries", "figures", "anova", "baseline", "spans"}
Players = Mapping[str, Respondent]


@dataclass(frozen=True, eq=False)
class Live:
    """A questionnaire that is being served from one file."""

    path: Path
    hosted: Hosted
    seating: Seating
    preview: bool = False
    model_thread: ModelThread = field(default_factory=ModelThread)
    _connections: threading.local = field(default_factory=threading.local)

    @property
    def plan(self) -> Plan:
        return self.seating.plan

    @property
    def settings(self) -> Questionnaire:
        return self.plan.study.questionnaire

    @cached_property
    def texts(self) -> Texts:
        return Texts(self.settings.texts)

    @property
    def idle_seconds(self) -> float:
        return self.settings.idle_minutes * 60

    @property
    def people(self) -> People:
        """On this thread's connection. Closing one for each request would checkpoint the log."""
        if not hasattr(self._connections, "store"):
            self._connections.store = Store.durable(self.path)
        return People(self._connections.store, self.hosted.id)

    def is_full(self) -> bool:
        target = self.settings.target
        return target is not None and self.people.places_taken(self.idle_seconds) >= target


def stored_study(path: Path, name: str, *, begun: bool = False) -> Study | None:
    """The study of that name, if the file has a questionnaire for it, which people have `begun`."""
    if not path.is_file():
        return None
    with Store.open(path) as store:
        found = people.hosted(store).get(name)
        if found and (not begun or People(store, found.id).begun()):
            return found.study
    return None


def open_live(
    study: Study, path: Path, say: Callable[[str], None], models: Players
) -> tuple[Live, Live]:
    """The questionnaire and its preview. Once someone has begun, the stored definition holds."""
    protocol = protocol_of(study)
    _check(study, protocol, models)
    private = Private(path)
    with Store.open(path, create=True) as store, FileLock(f"{path}.opening"):
        private.create()
        use_a_log(store.db)  # a restored backup has none, and a reader would block everyone
        study = _with_recruitment(study, private, say)
        with store.writing():
            stored = people.hosted(store).get(study.name)
            if stored and People(store, stored.id).begun():
                if stored.models != _named(models):
                    raise InputError(
                        f"People began {study.name} with {stored.models or 'no model'}. Name the "
                        "same models to go on, or start afresh with another --db."
                    )
                study = _continued(stored, study, say)
                version, protocol = stored.version, protocol_of(study)
            else:
                if stored and (changed := _differences(_asked(stored.study), _asked(study))):
                    say(f"Nobody has begun yet, so these changes apply: {', '.join(changed)}.")
                version = register_study(store, study, protocol.revision)
            live = _hosted(store, path, study, protocol, version, models)
        if stored and stored.study.questionnaire.target != (target := study.questionnaire.target):
            say(
                "The study now has no target." if target is None else f"The target is now {target}."
            )
        erasure.scrub(store)
        preview = _preview(live, protocol)
    if study.questionnaire.texts["consent-text"] == stock_texts()["consent-text"]:
        say("The consent text is the stock one. Set questionnaire.consent to your approved text.")
    return live, preview


def _stored(path: Path, name: str) -> Hosted | None:
    if not path.is_file():
        return None
    with Store.open(path) as store:
        return people.hosted(store).get(name)


def _offered(study: Study, protocol: Protocol, models: Players) -> list[str]:
    barred = protocol.barred([role for role in protocol.roles if role not in models])
    return [name for name in study.conditions if name not in barred]


def _named(models: Players) -> str:
    return ", ".join(f"{role}={player.name}" for role, player in sorted(models.items()))


def _check(study: Study, protocol: Protocol, models: Players) -> None:
    """Refuse a study that cannot be served, before a file is made for it."""
    theirs = [role for role in protocol.roles if role not in models]
    if not theirs or (protocol.peers and len(theirs) > 1):
        raise InputError(
            f"A person takes one role of {study.name} here, not {len(theirs)}. Name it with "
            f"--person, and the others' model with -m. The roles are: {', '.join(protocol.roles)}."
        )
    offered = _offered(study, protocol, models)
    for name in set(study.questionnaire.conditions or offered[:1] or study.conditions):
        if name not in offered:
            raise InputError(
                f"A person cannot be given the condition '{name}' of {study.name}. "
                f"Choose from: {', '.join(offered) or '(none)'}."
            )
    Texts(study.questionnaire.texts).check()
    with Store.open(None, create=True) as store:
        _hosted(
            store, Path(), study, protocol, register_study(store, study, protocol.revision), models
        )


def _hosted(
    store: Store, path: Path, study: Study, protocol: Protocol, version: int, models: Players
) -> Live:
    conditions = study.questionnaire.conditions or _offered(study, protocol, models)
    plan = Plan.register(store, study, protocol, models, conditions, version=version)
    asked = digest(_asked(study), _named(models))
    hosted = people.host(store, study, version, code_hash(study), asked, _named(models))
    return Live(path, hosted, Seating(plan))


def _with_recruitment(study: Study, private: Private, say: Callable[[str], None]) -> Study:
    """The study's codes and links, or if it has none, those that it was last served with."""
    name, given = f"recruitment/{study.name}", study.questionnaire.recruitment
    if given != Recruitment():
        private.keep(name, given.model_dump())
    elif kept := private.setting(name):
        say("The study sets no recruitment, so the codes and links that it last had still hold.")
        return _adjusted(study, recruitment=Recruitment.model_validate(kept))
    return study


def _continued(stored: Hosted, study: Study, say: Callable[[str], None]) -> Study:
    if stored.protocol != code_hash(study):
        raise InputError(
            f"The code of the protocol of {study.name} has changed since people began to answer. "
            "Restore it to go on, or start afresh with another --db."
        )
    changed = _differences(_asked(stored.study), _asked(study))
    if changed:
        say(
            f"{study.name} has changed since people began to answer ({', '.join(changed)}). It "
            "goes on as it was stored. To serve the changed study, give it another --db or name."
        )
    # What is missing from another definition is not a wish to lift a live study's target.
    given = study.questionnaire
    keys = [key for key in ADJUSTABLE if not changed or key in given.model_fields_set]
    going_on = stored.study.model_copy(update={"protocol": study.protocol})
    return _adjusted(going_on, **{key: getattr(given, key) for key in keys})


def _adjusted(study: Study, **changes: object) -> Study:
    settings = study.questionnaire.model_copy(update=changes)
    return study.model_copy(update={"questionnaire": settings})


def _asked(study: Study) -> dict[str, Any]:
    data = study.model_dump(mode="json", exclude=_FOR_MODELS | _FOR_ANALYSIS)
    settings = data.pop("questionnaire")
    return data | {f"questionnaire.{k}": v for k, v in settings.items() if k not in ADJUSTABLE}


def _differences(stored: dict[str, Any], new: dict[str, Any]) -> list[str]:
    return [key for key in stored if stored[key] != new[key]]


def _preview(live: Live, protocol: Protocol) -> Live:
    """It has a file of its own, which is emptied when the study changes."""
    study = _adjusted(live.plan.study, target=None, recruitment=Recruitment())
    path = Path(f"{live.path}.{digest(study.name)[:6]}.preview")
    known = _stored(path, study.name)
    if known and (known.study.model_dump(), known.models) != (
        study.model_dump(),
        live.hosted.models,
    ):
        for side in ("", "-wal", "-shm"):
            Path(f"{path}{side}").unlink(missing_ok=True)
    with Store.open(path, create=True) as store:
        version = register_study(store, study, protocol.revision)
        preview = _hosted(store, path, study, protocol, version, live.plan.players)
    return replace(preview, preview=True, model_thread=live.model_thread)
