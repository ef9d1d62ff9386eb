"""`biaslab.new` and `biaslab.examples`: files to start from."""

import asyncio
import json
import re
from dataclasses import dataclass
from pathlib import Path

from biaslab import scenarios
from biaslab.api import setup
from biaslab.errors import InputError, StoppedError, unknown
from biaslab.graphs import measuring
from biaslab.graphs.drafting import KEPT, UNSURE
from biaslab.loading.files import user_path
from biaslab.models.caller import Limits
from biaslab.models.names import Model
from biaslab.report.files import failed_write, replacing
from biaslab.runtime.calls import Calls
from biaslab.runtime.event_loop import run_to_end
from biaslab.runtime.plan import Plan
from biaslab.runtime.progress import ProgressBar
from biaslab.runtime.runner import run_plans
from biaslab.scenarios.choice_items import PER_VALENCE, VALENCES
from biaslab.store import reads
from biaslab.store.paths import DEFAULT_DB
from biaslab.store.store import Store

_SCAFFOLDS = Path(scenarios.__file__).with_name("scaffolds")
_KINDS = {"study": "study.yaml", "scenario": "scenario.yaml", "protocol": "protocol.py.txt"}


@dataclass(frozen=True)
class Scaffold:
    path: Path
    notes: list[str]


def new(
    name: str | Path,
    kind: str | None = None,
    *,
    draft: "Model | None" = None,
    situation: str | None = None,
    noun: str = "option",
    features: int = 20,
    progress: bool = True,
) -> Scaffold:
    """Write a working file to start from. It overwrites nothing.

    Args:
        kind: A single-turn "study", a "scenario" for the choice studies, or a "protocol".
        draft: A model that drafts and screens the features of a scenario about `situation`.
        noun: What one option is called, such as "flat".
        features: How many of each valence to draft.
    """
    path = user_path(name)
    drafts = draft is not None
    kind = kind or ("scenario" if drafts else "protocol" if path.suffix == ".py" else "study")
    if kind not in _KINDS:
        raise unknown("kind", kind, _KINDS)
    stem = re.sub(r"\.(py|ya?ml)$", "", path.name)
    if not re.fullmatch(r"\w[\w.-]*", stem):
        raise InputError(f"'{stem}' cannot name a study. Use letters, digits, - and _.")
    path = path.with_name(stem + (".py" if kind == "protocol" else ".yaml"))
    if path.exists() or not path.parent.is_dir():
        raise InputError(f"{path} exists, or its folder does not. Choose another name.")
    if drafts != bool(situation) or (drafts and kind != "scenario"):
        raise InputError("--draft MODEL and --situation TEXT go together, and are for a scenario.")
    text, notes = (_SCAFFOLDS / _KINDS[kind]).read_text("utf-8").replace("NAME", stem), list[str]()
    if draft is not None and situation:
        scenario, notes = _drafted(draft, situation, noun, features, progress)
        text = text[: text.index("scenario:\n")] + scenario
    _write_new(path, text.encode())
    return Scaffold(path, notes)


def examples(folder: str | Path = "examples") -> list[Path]:
    """Copy the manual's example files into a folder, and return those that it did not have."""
    target = user_path(folder)
    try:
        target.mkdir(exist_ok=True)
    except OSError as error:
        raise failed_write(target, error) from None
    # A wheel has them inside the package, and a checkout beside it.
    package = Path(scenarios.__file__).parents[1]
    source = next(p for p in (package / "examples", package.with_name("examples")) if p.is_dir())
    missing = [
        f for f in sorted(source.iterdir()) if f.is_file() and not (target / f.name).exists()
    ]
    for file in missing:
        _write_new(target / file.name, file.read_bytes())
    return [target / file.name for file in missing]


def _write_new(path: Path, data: bytes) -> None:
    with replacing(path, Path(DEFAULT_DB)) as file:
        if path.exists():
            raise InputError(f"{path} exists. Choose another name.")
        file.write(data)


def _drafted(
    model: Model, situation: str, noun: str, wanted: int, progress: bool
) -> tuple[str, list[str]]:
    if not 2 * PER_VALENCE <= wanted <= 50:
        raise InputError(f"Draft from {2 * PER_VALENCE} to 50 features of each valence.")
    item = {"id": "draft", "situation": situation, "noun": noun, "wanted": wanted}
    design = setup.one_design(_SCAFFOLDS / "drafting.yaml", None, {"items": [item]})
    players = setup.Casting([design], None, None).players(design, model)
    if players["subject"].kind == "random":
        raise InputError("Chance cannot draft features. Name a model.")

    async def work(interrupted: asyncio.Event) -> list[reads.Row]:
        with Store.open(None, create=True) as store:
            plan = Plan.register(store, design.study, design.protocol, players)
            calls = Calls(store, Limits(), bar.say)
            with calls.stopped_by(interrupted):
                if failures := await run_plans([plan], measuring.measure, calls, bar):
                    raise StoppedError(f"Nothing was drafted: {next(iter(failures))}.")
            return list(reads.observations(store, reads.EVERYTHING, {}))

    with ProgressBar(visible=progress) as bar:
        rows = run_to_end(work)
    lines = [
        "scenario:",
        "  # Model-written. Read every feature, and then delete the next line.",
        f"  drafted_by: {_quoted(players['subject'].name)}",
        f"  situation: {_quoted(situation)}",
        f"  noun: {_quoted(noun)}",
    ]
    notes = ["The features are model-written. Review them: those that were dropped are comments."]
    for valence in VALENCES:
        own = {row["text"]: row["value"] for row in rows if row["measure"] == valence}
        kept = sum(verdict in (KEPT, UNSURE) for verdict in own.values())
        lines.append(f"  {valence}:" + " []" * (not kept))
        for text, verdict in own.items():
            remark = f"  # {_quoted(verdict)[1:-1]}" * (verdict != KEPT)
            lines.append(f"    {'# ' * (verdict not in (KEPT, UNSURE))}- {_quoted(text)}{remark}")
        short = f" Add at least {2 * PER_VALENCE - kept}." * (kept < 2 * PER_VALENCE)
        notes.append(f"{valence}: {kept} of {len(own)} kept.{short}")
    return "\n".join(lines) + "\n", notes


def _quoted(text: str) -> str:
    """JSON's strings are YAML's too."""
    return json.dumps(text, ensure_ascii=not text.isprintable())
