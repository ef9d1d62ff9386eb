"""The files that a user starts from: scaffolds, and the manual's examples."""

from pathlib import Path

from biaslab import aliases
from biaslab.loading import code

SUFFIX_OF_KIND = {"study": ".yaml", "scenario": ".yaml", "protocol": ".py"}

_SCAFFOLDS = Path(__file__).with_name("scaffolds")
_SCAFFOLD_OF_KIND = {"study": "study.yaml", "protocol": "protocol.py.txt"}


def example_text(kind: str, study_name: str) -> str:
    text: str
    if kind == "scenario":
        text = code.find_function(aliases.WRITE_SCENARIO)()
    else:
        text = (_SCAFFOLDS / _SCAFFOLD_OF_KIND[kind]).read_text("utf-8")
    return text.replace("NAME", study_name)


def simulated_text(study_name: str) -> str:
    """The file of simulated respondents that goes beside a single-turn study."""
    return (_SCAFFOLDS / "study_simulated.py.txt").read_text("utf-8").replace("NAME", study_name)


def drafted_text(
    study_name: str, model: object, situation: str, noun: str, features: int, *, progress: bool
) -> tuple[str, list[str]]:
    """The scenario scaffold with a model's draft in place of its example, and notes on it."""
    draft = code.find_function(aliases.DRAFT_SCENARIO)
    scenario, notes = draft(model, situation, noun, features, progress)
    opening, _, _ = example_text("scenario", study_name).partition("scenario:\n")
    return opening + scenario, notes


def example_files() -> list[Path]:
    package = Path(__file__).parents[1]
    folder = package / "examples"  # where a wheel has them
    if not folder.is_dir():
        folder = package.with_name("examples")  # where a checkout has them
    return [path for path in sorted(folder.iterdir()) if path.is_file()]
