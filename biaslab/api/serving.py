"""`biaslab.serve` and `biaslab.create_app`."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from flask import Flask

from biaslab.core.base import names_in
from biaslab.core.live_groups import LiveSettings
from biaslab.core.study import Study
from biaslab.errors import InputError
from biaslab.graphs.finding import protocol_of
from biaslab.human_study import console, proxy, server, startup
from biaslab.human_study.app import LINKS_KEY, ONE_PROCESS_KEY, build_app
from biaslab.human_study.live import lineup
from biaslab.human_study.live.conductor import close_conductors
from biaslab.human_study.offers import Offer
from biaslab.human_study.processes import check_count
from biaslab.human_study.request_limits import ARRIVALS_PER_HOUR
from biaslab.human_study.study_changes import with_settings
from biaslab.loading.definitions import Source
from biaslab.loading.files import user_path
from biaslab.models.local.options import Hardware
from biaslab.models.names import Model
from biaslab.runtime.casting import Casting
from biaslab.runtime.design import Design
from biaslab.runtime.event_loop import run_to_end
from biaslab.runtime.number_formats import keep_number_formats
from biaslab.runtime.rehearsal import rehearse
from biaslab.store.paths import DEFAULT_DB
from biaslab.store.store import Store


def create_app(
    study: Source | Sequence[Source],
    *,
    db: str | Path = DEFAULT_DB,
    items: str | Path | None = None,
    n: int | None = None,
    conditions: str | Sequence[str] | None = None,
    set: Mapping[str, Any] | None = None,
    seed: int | None = None,
    model: "Model | None" = None,
    person: str | None = None,
    cast: Mapping[str, Model] | None = None,
    public_url: str | None = None,
    arrivals_per_hour: int = ARRIVALS_PER_HOUR,
    device: str | None = None,
    dtype: str | None = None,
    people: int | None = None,
) -> Flask:
    """The questionnaire as a WSGI application, for any server.

    Its config has the links to hand out, and the researcher's secret, under "BIASLAB_LINKS".

    Args:
        study: As for `run`, or the name of a study that `db` is already hosting. Several
            studies, or a suite, are served on one link, in an order that is balanced over people.
        model: Plays every role but the `person`'s, which by default is the subject's.
        cast: A model for single roles. With neither, the person plays them all.
        public_url: The address at which participants reach it through a proxy.
        arrivals_per_hour: How many people may begin from one network address.
        device: As for `run`, and so is `dtype`.
        people: How many seats of each live group people take. `model` plays the others.
    """
    public_root = proxy.public_root(public_url) if public_url else None
    if arrivals_per_hour < 1:
        raise InputError("arrivals_per_hour must be at least 1.")
    options = {
        "items": items,
        "n": n,
        "seed": seed,
        "questionnaire.conditions": names_in(conditions),
        "questionnaire.groups.people": people,
    }
    changes = dict(set or {})
    changes.update({key: value for key, value in options.items() if value is not None})
    path = user_path(db)
    startup.check_writable(path)

    studies = startup.load_studies(study, changes, path)
    if items is not None and len(studies) > 1:
        raise InputError("--items is for one study. Name each study's items in its own file.")
    offers = _with_their_models(studies, model, person, cast, Hardware(device, dtype))
    served, preview = startup.open_questionnaire(offers, path, console.say)
    with Store.open(path) as store:
        for offer in offers:
            keep_number_formats(store, offer.models.values())
    for offer in offers:
        for respondent in offer.models.values():
            respondent.begin_serving()
    return build_app(served, preview, public_root, arrivals_per_hour)


def _with_their_models(
    studies: Sequence[Study],
    model: "Model | None",
    person: str | None,
    cast: Mapping[str, Model] | None,
    hardware: Hardware,
) -> list[Offer]:
    # The questionnaire chooses its own conditions, and rehearsing and casting read none.
    designs = [Design(study, protocol_of(study), conditions=[]) for study in studies]
    live = [design.study.name for design in designs if lineup.is_played_live(design)]
    if live and len(designs) > 1:
        raise InputError(
            f"{live[0]} is played in live groups, whose members must be there at the same time. "
            "It cannot share a link with other studies: serve it by itself."
        )
    run_to_end(lambda _: _rehearse_all(designs))
    casting = Casting(designs, cast, scorer=None, hardware=hardware)
    if live:
        offers = [Offer(*lineup.cast_live_study(designs[0], casting, model, person))]
    else:
        offers = [_offer_to_one_person(each, designs, casting, model, person) for each in designs]
    casting.check_hardware_is_used()
    return offers


async def _rehearse_all(designs: Sequence[Design]) -> None:
    for design in designs:
        await rehearse(design.study, design.protocol)


def _offer_to_one_person(
    design: Design,
    link: Sequence[Design],
    casting: Casting,
    model: "Model | None",
    person: str | None,
) -> Offer:
    is_role_of_link = any(person in each.protocol.roles for each in link)
    if is_role_of_link and person not in design.protocol.roles:
        person = None  # it was meant for another study, so here they are the subject
    study = with_settings(design.study, groups=LiveSettings())
    return Offer(study, casting.beside_a_person(design, model, person))


def serve(
    study: Source | Sequence[Source],
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    say: Callable[[str], None] | None = None,
    processes: int = 1,
    **options: Any,
) -> None:
    """Serve the questionnaire until Ctrl-C. `options` are those of `create_app`.

    `say` gets the links and the researcher's secret once it is listening. Port 0 takes a free one.
    With more `processes`, up to one for each core, it serves more pages a second.
    """
    check_count(processes)
    path = user_path(options.get("db", DEFAULT_DB))
    with closing(server.listen(host, port)) as listener:
        app = create_app(study, **options)
        try:
            if processes > 1 and app.config[ONE_PROCESS_KEY]:
                raise InputError(f"Leave out --processes: {app.config[ONE_PROCESS_KEY]}.")
            behind_proxy = bool(options.get("public_url"))
            if not behind_proxy:
                console.warn_if_unencrypted(host)
            address = server.local_address(host, listener)
            announcement = console.announcement(app.config[LINKS_KEY], address, behind_proxy)
            announce = say or console.say
            server.run(app, listener, lambda: announce(announcement), processes)
        finally:
            close_conductors(path)  # in a notebook, turns would otherwise go on running out
    server.finish_writing(path, console.say)
