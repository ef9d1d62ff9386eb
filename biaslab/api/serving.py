"""`biaslab.serve` and `biaslab.create_app`."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from flask import Flask

from biaslab.api import setup
from biaslab.core.base import names_in
from biaslab.core.study import Study
from biaslab.errors import InputError
from biaslab.graphs.finding import protocol_of
from biaslab.human_study import app, guards, links, server
from biaslab.human_study.live import Live, open_live, stored_study
from biaslab.loading import catalogue, study_files
from biaslab.loading.definitions import Source
from biaslab.loading.files import user_path
from biaslab.models.names import Model
from biaslab.runtime.continuity import check_protocol
from biaslab.runtime.event_loop import run_to_end
from biaslab.runtime.rehearsal import rehearse
from biaslab.store.paths import DEFAULT_DB
from biaslab.store.store import Store

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


def create_app(
    study: Source,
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
    arrivals_per_hour: int = guards.ARRIVALS_PER_HOUR,
) -> Flask:
    """The questionnaire as a WSGI application, for any server.

    Its config has the links to hand out, and the researcher's secret, under "BIASLAB_LINKS".

    Args:
        study: As for `run`, or the name of a study that `db` is already hosting.
        model: Plays every role but the `person`'s, which by default is the subject's.
        cast: A model for single roles. With neither, the person plays them all.
        public_url: The address at which participants reach it through a proxy.
        arrivals_per_hour: How many people may begin from one network address.
    """
    root = public_url and guards.public_root(public_url)
    if arrivals_per_hour < 1:
        raise InputError("arrivals_per_hour must be at least 1.")
    conditions = names_in(conditions)
    given = {"items": items, "n": n, "seed": seed, "questionnaire.conditions": conditions}
    changes = dict(set or {}) | {key: value for key, value in given.items() if value is not None}
    path = user_path(db)
    own = _study(study, changes, path)
    design = setup.Design(own, protocol_of(own), [])
    run_to_end(lambda _: rehearse(own, design.protocol))
    models = setup.Casting([design], cast, None).beside_a_person(design, model, person)
    live, preview = open_live(own, path, _say, models)

    async def check_against_the_models(_: object) -> None:
        with Store.open(path) as store:
            await check_protocol(store, live.plan)

    run_to_end(check_against_the_models)
    built = app.build(live, preview, root, arrivals_per_hour)
    built.config["BIASLAB_LINKS"] = _links(live, root or "/")
    return built


def serve(
    study: Source,
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    say: Callable[[str], None] | None = None,
    **options: Any,
) -> None:
    """Serve the questionnaire until Ctrl-C. `options` are those of `create_app`.

    `say` gets the links and the researcher's secret once it is listening. Port 0 takes a free one.
    """
    with closing(server.listen(host, port)) as listener:
        built = create_app(study, **options)
        shown = f"[{host}]" if ":" in host else host.replace("0.0.0.0", "127.0.0.1")
        address = f"http://{shown}:{listener.getsockname()[1]}"
        lines = [
            f"{name}: {address * link.startswith('/')}{link}"
            for name, link in built.config["BIASLAB_LINKS"].items()
        ]
        if options.get("public_url"):
            lines.insert(0, f"Listening for the proxy on {address}")
        elif host not in _LOOPBACK:
            _say("Answers will cross the network unencrypted. See docs/hosting.md for HTTPS.")
        server.run(built, listener, lambda: (say or _say)("\n".join(lines)))
    # Other threads' connections stay open, so SQLite would leave the last answers beside the file.
    with Store.open(path := user_path(options.get("db", DEFAULT_DB))) as store:
        if not store.empty_the_log():
            _say(f"Another program is using {path}. Until it ends, copy {path}-wal with it.")


def _study(source: Source, changes: dict[str, Any], path: Path) -> Study:
    """A live study's name means that study, even if it extends a built-in one of that name."""
    stored = None
    if isinstance(source, str) and not user_path(source).is_file():
        stored = stored_study(path, source, begun=source in catalogue.installed())
    return study_files.load(stored or source, changes)


def _links(live: Live, root: str) -> dict[str, str]:
    keys = app.keys(live)
    return links.entrances(live.settings.recruitment, root) | {
        "Preview": f"{root}preview-{keys.preview}",
        "Researcher's page": f"{root}researcher",
        "Researcher's secret": keys.researcher,
    }


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
