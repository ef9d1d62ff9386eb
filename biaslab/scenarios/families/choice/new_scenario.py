"""The text of a new scenario file: an example to edit, or a model's draft."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import biaslab
from biaslab.scenarios.families.choice.scenarios import FEATURES_PER_VALENCE, VALENCES

_HERE = Path(__file__).parent
_FEWEST_FEATURES = 2 * FEATURES_PER_VALENCE
"""A pool must hold enough for both options."""
_MOST_FEATURES = 50


def scaffold() -> str:
    return (_HERE / "scaffold.yaml").read_text("utf-8")


def drafted(
    model: Any, situation: str, noun: str, features: int, progress: bool
) -> tuple[str, list[str]]:
    """The key `scenario` as a model drafts it, and notes for the user."""
    if not _FEWEST_FEATURES <= features <= _MOST_FEATURES:
        raise biaslab.InputError(
            f"Draft from {_FEWEST_FEATURES} to {_MOST_FEATURES} features of each valence."
        )
    if model == "random":
        raise biaslab.InputError("Chance cannot draft features. Name a model.")
    item = {"id": "draft", "situation": situation, "noun": noun, "wanted": features}
    rows = _run_drafting(model, item, progress)

    lines = [
        "scenario:",
        "  # Model-written. Read every feature, and then delete the next line.",
        f"  drafted_by: {_quoted(rows[0]['respondent'])}",
        f"  situation: {_quoted(situation)}",
        f"  noun: {_quoted(noun)}",
    ]
    notes = ["The features are model-written. Review them: those that were dropped are comments."]
    for valence in VALENCES:
        verdicts = {row["text"]: row["value"] for row in rows if row["measure"] == valence}
        pool_lines, note = _pool(valence, verdicts)
        lines += pool_lines
        notes.append(note)
    return "\n".join(lines) + "\n", notes


def _run_drafting(model: Any, item: dict[str, Any], progress: bool) -> list[dict[Any, Any]]:
    """The observations of the one trial. A draft is no result, so its file is not kept."""
    with TemporaryDirectory() as folder:
        results = biaslab.run(
            _HERE / "drafting.yaml",
            model,
            set={"items": [item]},
            db=Path(folder) / "draft.db",
            progress=progress,
        )
        if not results.complete:
            raise biaslab.StoppedError(" ".join(["Nothing was drafted.", *results.notes]))
        return results.observations.to_dict("records")


def _pool(valence: str, verdicts: dict[str, str]) -> tuple[list[str], str]:
    """One pool's lines of YAML, and a note on how many features were kept."""
    # Imported here because LangGraph is slow to load, and the plain scaffold does not need it.
    from biaslab.scenarios.families.choice.drafting import KEEPING_VERDICTS, KEPT

    lines = []
    kept = 0
    for feature, verdict in verdicts.items():
        line = f"- {_quoted(feature)}"
        if verdict in KEEPING_VERDICTS:
            kept += 1
        else:
            line = f"# {line}"
        if verdict != KEPT:
            verdict_on_one_line = _quoted(verdict)[1:-1]  # escaped, but without the quotes
            line += f"  # {verdict_on_one_line}"
        lines.append(f"    {line}")
    heading = f"  {valence}:" if kept else f"  {valence}: []"
    note = f"{valence}: {kept} of {len(verdicts)} kept."
    if kept < _FEWEST_FEATURES:
        note += f" Add at least {_FEWEST_FEATURES - kept}."
    return [heading, *lines], note


def _quoted(text: str) -> str:
    """As a JSON string, which is valid YAML too once any unprintable characters are escaped."""
    return json.dumps(text, ensure_ascii=not text.isprintable())
