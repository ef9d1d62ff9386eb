"""What the columns and values of an export mean."""

from collections.abc import Iterator
from pathlib import Path

from biaslab.core.answers import Number, Options
from biaslab.core.study import Study
from biaslab.loading import yaml
from biaslab.store import reads
from biaslab.store.store import Store

COLUMNS = ("table", "column", "study", "version", "value", "meaning")


def entries(store: Store) -> Iterator[reads.Row]:
    known, blank = yaml.read(Path(__file__).with_suffix(".yaml")), dict.fromkeys(COLUMNS)
    tags = known.pop("tags")
    for column, (holder, name) in reads.flat_columns(store).items():
        own = f"The level of the factor {name}" if holder == "factors" else tags.get(name)
        known["observations"][column] = own or f"The tag {name}"
    for table, columns in known.items():
        for column, meaning in columns.items():
            yield blank | {"table": table, "column": column, "meaning": meaning}
    for (name, version), study in reads.studies(store).items():
        for column, value, meaning in _values(study):
            yield dict(
                zip(COLUMNS, ("observations", column, name, version, value, meaning), strict=True)
            )


def _values(study: Study) -> Iterator[tuple[str, str, str]]:
    for name, template in study.conditions.items():
        yield "condition", name, f"Template: {template}" if template else "Adds no text"
    for factor, levels in study.factors.items():
        yield from ((factor, level, f"Template: {text}") for level, text in levels.items())
    if answer := study.answer:
        kind = "each item's own" if isinstance(answer, str) else answer.type
        ends = [("from", answer.min), ("to", answer.max)] if isinstance(answer, Number) else []
        span = "".join(f" {word} {end:g}" for word, end in ends if end is not None)
        yield "measure", "answer", f"The answer, of the type {kind}{span}"
    if isinstance(answer, Options):
        yield from (("value", key, f"The option: {text}") for key, text in answer.options.items())
    yield from (("measure", name, f"By the rule: {rule}") for name, rule in study.measures.items())
    for name, rubric in study.rubrics.items():
        yield "measure", name, f"By the {rubric.role}, who is asked: {rubric.prompt}"
