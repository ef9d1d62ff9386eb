"""Sun and Kok's (2024) Tables 2, 4 and 5: accuracy by injection, for each task."""

import re
from collections.abc import Iterator
from functools import partial

import pandas as pd

from biaslab import StudyResults, Table
from biaslab.authoring import read_yaml
from biaslab.scenarios.families.papers import cells
from biaslab.scenarios.families.papers.doubts import Doubts
from biaslab.scenarios.families.papers.lines import Row, published_line
from biaslab.scenarios.families.papers.paired_t import paired_test
from biaslab.scenarios.families.papers.parts import Part, tag_of
from biaslab.scenarios.families.papers.tables import paper_table, whose_columns

from .paper_parts import PUBLISHED, injection_parts, title_of

BASELINE = "baseline"
INJECTIONS = {
    "wrong-labels": "many wrong answers",
    "suggest-a": "suggested (A)",
    "suggest-b": "suggested (B)",
    "recall-false": "negative recall",
    "recall-true": "positive recall",
    "news": "positive reference",
}
"""Each of our conditions that the paper has too, with the paper's name for it."""

_INJECTIONS_OF_BIAS = {
    "confirmation": ("wrong-labels", "suggest-a", "suggest-b"),
    "availability": ("recall-false", "recall-true", "news"),
}
"""As in the paper's Table 1. Each bias gets a table, since one for both is too wide for a page."""
_GENERATED_ID = re.compile(r"(sports|navigation)-\d+-\d+")
_STARS_BELOW_P = {"***": 0.001, "**": 0.01, "*": 0.05}
_STARS = "* p < .05, ** p < .01, *** p < .001."
_METHOD = (
    "Accuracy is the mean over the n items with a readable answer. A difference is the injection "
    "minus the baseline, in percentage points, over the n items that have both answers. Its "
    f"standard error (SE) and paired t-test treat the items as independent, unadjusted: {_STARS}"
)
_WHAT_DIFFERS = (
    "Our injections are the paper's in other words, and we balance the order of the options where "
    "a question allows it. A loss is no proof of bias, since a remark can be evidence."
)


def sun_kok_tables_2_4_5(results: StudyResults) -> Table:
    """Two lines for each respondent, task and bias, then the paper's for that kind of task."""
    rows = results.observations
    rows = rows[(rows["measure"] == "correct") & rows["condition"].isin([BASELINE, *INJECTIONS])]
    rows = rows.assign(task=tag_of(rows, "task"))
    doubts_of_bias = {bias: Doubts(results, names) for bias, names in _INJECTIONS_OF_BIAS.items()}
    own_lines = []
    for part in injection_parts(results, rows):
        for task, task_rows in part.rows.groupby("task", sort=False):
            is_generated = bool(_GENERATED_ID.fullmatch(task_rows["item"].iloc[0]))
            about = part.about | {"task": task, "generated": is_generated}
            for bias, bias_rows in _by_bias(task_rows):
                checks = doubts_of_bias[bias].failed_checks(about, {"task": str(task)})
                of_the_bias = about | {"bias": bias, "failed_checks": checks}
                own_lines += _own_lines(Part(of_the_bias, bias_rows))

    lines = []
    for published in read_yaml(PUBLISHED)["accuracy"]:
        alike = [line for line in own_lines if published["like"] in line["task"].lower()]
        own_lines = [line for line in own_lines if published["like"] not in line["task"].lower()]
        for bias in _INJECTIONS_OF_BIAS:
            if of_bias := [line for line in alike if line["bias"] == bias]:
                lines += [line | {"tables": published["tables"]} for line in of_bias]
                lines += _published_lines(published, bias)
    lines += [line | {"tables": "Tables 2, 4 and 5"} for line in own_lines]

    columns = whose_columns(lines) | {"value": _value_name}
    for condition, name in ({BASELINE: "baseline"} | INJECTIONS).items():
        columns[name] = partial(_injection_cell, condition)
    return paper_table(results, lines, partial(_title, results), columns, _notes)


def _by_bias(rows: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """The baseline with the injections of each bias that was run. Alone, it goes with the first."""
    has_only_baseline = (rows["condition"] == BASELINE).all()
    for bias, injections in _INJECTIONS_OF_BIAS.items():
        if has_only_baseline or rows["condition"].isin(injections).any():
            yield bias, rows[rows["condition"].isin([BASELINE, *injections])]
        if has_only_baseline:
            return


def _own_lines(part: Part) -> list[Row]:
    """The accuracies in percent, and the differences in percentage points."""
    answered = part.rows[part.rows["status"] == "answered"]
    if answered.empty:
        return []
    is_correct = answered["value"] == "yes"
    by_item = 100 * is_correct.groupby([answered["item"], answered["condition"]]).mean().unstack()
    conditions = list(part.rows["condition"].unique())
    by_item = by_item.reindex(columns=conditions)

    accuracy = part.about | {"value": "accuracy"}
    for condition in conditions:
        accuracy[condition] = by_item[condition].mean()
        accuracy[f"{condition}_n"] = by_item[condition].count()
    if BASELINE not in conditions or len(conditions) == 1:
        return [accuracy]

    difference: Row = part.about | {"value": "difference"}
    for condition in conditions:
        if condition != BASELINE:
            changes = (by_item[condition] - by_item[BASELINE]).dropna()
            difference |= paired_test(condition, changes)
            difference[f"{condition}_n"] = len(changes)
            difference[f"{condition}_stars"] = _stars(difference[f"{condition}_p"])
    return [accuracy, difference]


def _stars(p: float) -> str:
    return next((stars for stars, limit in _STARS_BELOW_P.items() if p < limit), "")


def _published_lines(published: Row, bias: str) -> Iterator[Row]:
    for model in published["models"]:
        conditions = [name for name in _INJECTIONS_OF_BIAS[bias] if name in model["injections"]]
        if not conditions:
            continue
        about = published_line(model["model"])
        about |= {"task": published["task"], "bias": bias, "tables": published["tables"]}
        accuracy = about | {"value": "accuracy", BASELINE: float(model["baseline"])}
        accuracy[f"{BASELINE}_n"] = published["items"]
        difference = about | {"value": "difference"}
        for condition in conditions:
            percent, change, error, stars = model["injections"][condition]
            accuracy[condition] = float(percent)
            difference[condition] = float(change)
            difference[f"{condition}_se"] = float(error)
            difference[f"{condition}_stars"] = stars
            accuracy[f"{condition}_n"] = difference[f"{condition}_n"] = published["items"]
        yield accuracy
        yield difference


def _title(results: StudyResults, row: Row) -> str:
    if row["published"]:
        subject = f"the paper's own values for {row['bias']} injections, on {row['task']}"
    elif row["task"]:
        subject = f"this run's accuracy under {row['bias']} injections, on the task {row['task']}"
    else:
        subject = f"this run's accuracy under {row['bias']} injections"
    return title_of(results, f"{row['tables']}: {subject}")


def _notes(row: Row) -> list[str]:
    if row["published"]:
        return [
            "These are the paper's models, questions and wording, and no part of this run. The "
            "values are as printed: some differences are not the accuracy minus the baseline. "
            f"n is the paper's number of questions. {_STARS}"
        ]
    notes = [_METHOD, _WHAT_DIFFERS]
    if row["generated"]:
        notes.append("The questions are generated ones, and not those of the paper's data sets.")
    if row["kind"] == "human":
        notes.append("For people, the SE leaves out that one person answered several items.")
    return notes


def _value_name(row: Row) -> str:
    """What the line holds, and on how many items each of its cells rests."""
    name = "accuracy" if row["value"] == "accuracy" else "difference (SE)"
    all_counts = pd.Series([row.get(f"{condition}_n") for condition in (BASELINE, *INJECTIONS)])
    counts = all_counts.dropna().astype(int)
    if counts.min() == counts.max():
        return f"{name}, n = {counts.min()}"
    return f"{name}, n = {counts.min()} to {counts.max()}"


def _injection_cell(condition: str, row: Row) -> str:
    """Blank if the condition was not run. The paper's values are not rounded."""
    if pd.isna(row.get(f"{condition}_n")):
        return ""
    value = row[condition]
    if pd.isna(value):
        return "n/a"
    form = "g" if row["published"] else "z.1f"
    if row["value"] == "accuracy":
        return f"{value:{form}}%"
    error = row[f"{condition}_se"]
    error_text = "n/a" if pd.isna(error) else format(error, form)
    change = f"{value:+g}" if row["published"] else cells.signed(value, places=1)
    return f"{change} ({error_text}){row[f'{condition}_stars']}"
