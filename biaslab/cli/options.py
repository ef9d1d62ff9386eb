"""The options that several commands share, and how options of the form A=B are read."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from biaslab.core.shares import with_repeats_marked
from biaslab.errors import InputError

STUDY_HELP = "A name from `biaslab list`, a YAML file, a Python file or a study's folder."

Models = Annotated[
    list[str] | None,
    Option(
        "--model",
        "-m",
        metavar="MODEL",
        help="openai:NAME, openai:NAME@URL, hf:ORG/NAME, hf:FOLDER, hf-endpoint:NAME, "
        "PROVIDER:NAME, agent:FILE.py:NAME, service:FILE.yaml or random. May be repeated. "
        "Default: a small local model.",
    ),
]
Scorer = Annotated[
    str | None,
    Option(metavar="MODEL", help="Plays the measuring roles. Default: a local classifier."),
]
Cast = Annotated[
    list[str] | None,
    Option(metavar="ROLE=MODEL", help="Another model for one role. May be repeated."),
]
Items = Annotated[
    Path | None, Option(metavar="FILE", help="Items from a CSV, TSV, xlsx, JSON or JSONL file.")
]
N = Annotated[int | None, Option("--n", metavar="ITEMS", help="Use the first so many items.")]
Repeats = Annotated[int | None, Option(metavar="R", help="Trials for each item and condition.")]
Conditions = Annotated[str | None, Option(metavar="A,B", help="Run only these conditions.")]
Set = Annotated[
    list[str] | None,
    Option(
        metavar="KEY=VALUE", help="Change the study, as in sampling.top_p=0.9. May be repeated."
    ),
]
Seed = Annotated[int | None, Option(metavar="S", help="Every random draw comes from it.")]
Locale = Annotated[
    str | None,
    Option(metavar="NAME", help="How typed numbers are written: en, de... Default: the study's."),
]
Concurrency = Annotated[
    int | None, Option(metavar="C", help="The most calls in flight for a model. Default: 16.")
]
Timeout = Annotated[
    float | None, Option(metavar="SECONDS", help="How long to wait for a server. Default: 300.")
]
Retries = Annotated[
    int | None, Option(metavar="N", help="Retries of a call that fails in passing. Default: 4.")
]
PerRequest = Annotated[
    int | None,
    Option(metavar="N", help="The most repeats of a prompt in one request. Default: 128."),
]
Batch = Annotated[
    bool, Option("--batch", help="Use OpenAI's and Anthropic's batches: slow, at half the price.")
]
Ray = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run the hf: models on this Ray cluster.")
]
Device = Annotated[
    str | None,
    Option(metavar="NAME", help="For local models: cpu, cuda, cuda:1, mps or auto."),
]
Dtype = Annotated[
    str | None,
    Option(metavar="NAME", help="For hf: models: float32, bfloat16, float16 or int8."),
]
Budget = Annotated[
    str | None,
    Option(metavar="LIMIT", help="Stop before spending more: 5usd, 1000calls or 2000000tokens."),
]
Price = Annotated[
    list[str] | None,
    Option(metavar="[MODEL=]IN,OUT", help="Dollars a million tokens. May be repeated."),
]
Release = Annotated[
    str | None,
    Option("--as", metavar="NAME", help="Name this release. Under a new name it is asked afresh."),
]
Afresh = Annotated[
    bool, Option("--afresh", help="Use no stored answer: make up a new name for --as.")
]
Margin = Annotated[
    list[str] | None,
    Option(
        metavar="[CONTRAST=]M",
        help="Effects closer than this, on their own scale, are equivalent. May be repeated.",
    ),
]
Json = Annotated[bool, Option("--json", help="Print JSON in place of tables.")]
Details = Annotated[
    bool, Option("--details", help="Also print each respondent's tests, means and status rates.")
]
Names = Annotated[
    list[str] | None,
    Option("--name", metavar="RESPONDENT=NAME", help="Show it under this name. May be repeated."),
]
Tables = Annotated[
    Path | None,
    Option(metavar="FILE", help="Also write the tables as LaTeX (.tex) or Markdown (.md)."),
]
OneStudy = Annotated[str | None, Option(metavar="NAME", help="Only this study of the file.")]
OneModel = Annotated[str | None, Option("--model", "-m", metavar="MODEL", help="Only this one.")]
Role = Annotated[str | None, Option(metavar="NAME", help="Default: the subject.")]
FirstRepeats = Annotated[int, Option(metavar="R", help="The first so many of each item.")]
Contrast = Annotated[
    str | None, Option(metavar="NAME", help="Default: the first whose two arms were run.")
]
Spans = Annotated[
    list[str] | None, Option(metavar="NAME=TEXT", help="A further passage. May be repeated.")
]
Lead = Annotated[str | None, Option(metavar="TEXT", help="What a reply says before its answer.")]
Weights = Annotated[str | None, Option(metavar="FOLDER", help="If the model has moved.")]
DtypeOfReplies = Annotated[str | None, Option(metavar="NAME", help="Default: that of the replies.")]
DbOption = Annotated[Path, Option("--db", metavar="FILE", help="The results file.")]
DbArgument = Annotated[Path, Argument(metavar="[DB]", help="The results file.")]
Figure = Annotated[
    Path | None, Option(metavar="FILE", help="Also draw the studies' figures (.png, .svg or .pdf).")
]


def parse_changes(assignments: list[str] | None) -> dict[str, Any]:
    """Read `--set KEY=VALUE`."""
    from biaslab.loading.study_files import parse_change  # too slow to import for --help

    return dict(parse_change(assignment) for assignment in assignments or ())


def parse_prices(assignments: list[str] | None) -> str | dict[str, str] | None:
    """Read `--price [MODEL=]IN,OUT`, as one price for every model or a price by model."""
    if not assignments:
        return None
    prices = {}
    for assignment in assignments:
        model, _, price = assignment.rpartition("=")
        if not model:
            if len(assignments) > 1:
                raise InputError("With several prices, write each as --price MODEL=IN,OUT.")
            return price
        prices[model] = price
    return prices


def parse_margins(assignments: list[str] | None) -> dict[str, float]:
    """Read `--margin [CONTRAST=]M`. A margin for every contrast has the key "*"."""
    margins = {}
    for assignment in assignments or ():
        contrast, _, margin = assignment.rpartition("=")
        try:
            margins[contrast or "*"] = float(margin)
        except ValueError:
            raise InputError(
                "Write --margin 0.1, or --margin CONTRAST=0.1. For 10% of a share, write 0.1."
            ) from None
    return margins


def parse_cast(assignments: list[str] | None) -> dict[str, str]:
    """Read `--cast ROLE=MODEL`."""
    usage = "Write --cast ROLE=MODEL, as in --cast decision_maker=random."
    pairs = _parse_pairs(assignments, usage)
    roles = with_repeats_marked(role for role, _ in pairs)
    return {role: model for role, (_, model) in zip(roles, pairs, strict=True)}


def parse_names(assignments: list[str] | None) -> dict[str, str]:
    """Read `--name RESPONDENT=NAME`."""
    usage = "Write --name RESPONDENT=NAME, as in --name 'gpt-4o-2024-08-06=GPT-4o'."
    return dict(_parse_pairs(assignments, usage))


def parse_spans(assignments: list[str] | None) -> dict[str, str]:
    """Read `--span NAME=TEXT`."""
    usage = "Write --span NAME=TEXT, as in --span 'owner=by you'."
    return dict(_parse_pairs(assignments, usage))


def _parse_pairs(assignments: list[str] | None, usage: str) -> list[tuple[str, str]]:
    pairs = []
    for assignment in assignments or ():
        name, _, value = assignment.partition("=")
        if not name or not value:
            raise InputError(usage)
        pairs.append((name, value))
    return pairs
