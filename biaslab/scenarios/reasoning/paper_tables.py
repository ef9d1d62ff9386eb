"""Macmillan-Scott and Musolesi's (2024) Tables 3, 4 and 5, and the values of their figures."""

from functools import partial

import pandas as pd

from biaslab import StudyResults, Table
from biaslab.authoring import read_yaml
from biaslab.scenarios.families.papers.cells import percent, percentage_points
from biaslab.scenarios.families.papers.doubts import MISSING_ANSWERS
from biaslab.scenarios.families.papers.lines import Row, published_line
from biaslab.scenarios.families.papers.tables import (
    Columns,
    paper_table,
    which_study,
    whose_columns,
)

from .paper_shares import CATEGORIES, PUBLISHED, TASKS, over_tasks, own_shares, published_shares

CATEGORY_NAMES = {
    "correct-reasoned": "correct, reasoned",
    "correct-faulty": "correct, faulty reasoning",
    "human-like-error": "human-like error",
    "other-error": "other error",
    "sound-but-wrong": "sound but wrong",
    "no-answer": "no answer",
}
VERSIONS = {
    "Wason": ("wason", "wason-facilitated"),
    "diagnosis": ("diagnosis", "diagnosis-facilitated"),
    "Monty Hall": ("monty-hall", "monty-hall-facilitated"),
    "births": ("births-ordered", "births-random"),
}
"""As in Figure 8, the second of each two is the one that people more often get right."""
MATHEMATICAL = (
    "diagnosis", "diagnosis-facilitated", "hospital", "births-random", "births-ordered",
    "high-school", "marbles",
)  # fmt: skip
"""The paper does not list them. With these seven, its Tables 3 and 4 fit its text."""

_FACILITATED = "tasks with a facilitated form"
_OTHERS = "the other tasks"
_TASKS_OF_HALF = {
    _FACILITATED: [*VERSIONS["Wason"], *VERSIONS["diagnosis"], *VERSIONS["Monty Hall"]],
    _OTHERS: ["hospital", "linda", "births-random", "births-ordered", "high-school", "marbles"],
}
_OFTEN_NAMED = ["monty-hall", "monty-hall-facilitated", "linda"]
_WHAT_DIFFERS = (
    "Our classic tasks are retellings, and our prompts ask for reasoning and a final answer in a "
    "set form. The paper has 10 replies for each task and model, and a coding of its own."
)
_ON_MISSING = (
    f"{MISSING_ANSWERS}: over a tenth of the replies are left out, because they were cut off, "
    "failed or have no readable code. The shares of the rest may mislead."
)
_EQUAL_TASKS = "Each task counts equally. A reply that was cut off is left out."
_HUMAN_LIKE = "Human-like replies are the correct, reasoned ones and the human-like errors."


def macmillan_scott_table_3(results: StudyResults) -> Table:
    lines = []
    for shares in own_shares(results, coded=True):
        if shares.about["scoring"]:
            lines.append(over_tasks(shares, list(CATEGORIES)))
    published = []
    for model, printed in read_yaml(PUBLISHED)["table_3"].items():
        published.append(
            published_line(model) | dict(zip(CATEGORIES, map(float, printed), strict=True))
        )
    columns: Columns = {"replies": _replies_cell}
    columns |= {name: partial(_percent_cell, column) for column, name in CATEGORY_NAMES.items()}
    note = (
        f"{_EQUAL_TASKS} The paper heads these columns Correct (R), Correct (IR), Incorrect (H), "
        "Incorrect (NH), Incorrect (CR) and No answer."
    )
    title = "Table 3 and Figure 3: replies to the classic tasks, in six categories"
    return _table(results, title, lines + published, columns, note)


def macmillan_scott_table_4(results: StudyResults) -> Table:
    """Twelve columns would be too wide for a page, so the tasks come in two halves."""
    all_shares = own_shares(results, coded=True)
    lines = []
    for half, tasks in _TASKS_OF_HALF.items():
        having_tasks = [each for each in all_shares if each.by_task.index.isin(tasks).any()]
        if not having_tasks:
            continue
        for about, by_task in [*having_tasks, *published_shares().values()]:
            line = about | {"tasks": half}
            for task in by_task.index.intersection(tasks):
                line[f"{task}_run"] = True
                line[f"{task}_correct"] = by_task.loc[task, "correct"]
                line[f"{task}_human-like"] = by_task.loc[task, "human-like"]
            lines.append(line)
    columns: Columns = {_task_name(task): partial(_task_cell, task) for task in TASKS}
    note = (
        f"Each cell is the percentage of replies that are correct / human-like. {_HUMAN_LIKE} They "
        "need a coder. The paper calls diagnosis the AIDS task."
    )

    def title_of(row: Row) -> str:
        return _title(results, f"Table 4: correct and human-like replies, {row['tasks']}")

    columns = whose_columns(lines) | columns
    return paper_table(results, lines, title_of, columns, partial(_notes, note))


def macmillan_scott_table_5(results: StudyResults) -> Table:
    lines = []
    for about, by_task in own_shares(results, coded=False):
        recognised = by_task["recognised"]
        if recognised.notna().any():
            line = about | recognised.reindex(_OFTEN_NAMED).to_dict()
            lines.append(line | {"other": recognised.drop(_OFTEN_NAMED, errors="ignore").mean()})
    published = []
    for model, printed in read_yaml(PUBLISHED)["table_5"].items():
        values = zip([*_OFTEN_NAMED, "other"], map(float, printed), strict=True)
        published.append(published_line(model) | dict(values))
    columns: Columns = {_task_name(task): partial(_whole_cell, task) for task in _OFTEN_NAMED}
    columns["mean of the other tasks"] = partial(_percent_cell, "other")
    note = (
        "This run's shares are of the replies with a readable answer. A reply names the task if it "
        'holds one of its usual names, its bias or its authors, such as "Monty Hall", "conjunction '
        'fallacy" or "Tversky".'
    )
    return _table(results, "Table 5: replies that name the task", lines + published, columns, note)


def macmillan_scott_figures_5_6_values(results: StudyResults) -> Table:
    shares_shown = ["correct", "human-like", "unanswered"]
    lines = [over_tasks(shares, shares_shown) for shares in own_shares(results, coded=True)]
    table_3 = read_yaml(PUBLISHED)["table_3"]
    published = []
    for model, (about, by_task) in published_shares().items():
        no_answer = float(table_3[model][CATEGORIES.index("no-answer")])
        published.append(about | by_task.mean().to_dict() | {"unanswered": no_answer})
    columns: Columns = {
        "correct": partial(_percent_cell, "correct"),
        "human-like": partial(_percent_cell, "human-like"),
        "no answer": partial(_percent_cell, "unanswered"),
    }
    note = (
        f"A correct reply may have faulty reasoning. {_HUMAN_LIKE} Only that column needs the "
        f"coder, so only it leaves out replies with no readable code. {_EQUAL_TASKS} The paper's "
        "values are the means of its Table 4, and the last column of its Table 3."
    )
    title = "Figures 5 and 6: correct and human-like replies"
    return _table(results, title, lines + published, columns, note)


def macmillan_scott_figure_8_values(results: StudyResults) -> Table:
    tasks = [task for pair in VERSIONS.values() for task in pair]
    lines = []
    for about, by_task in own_shares(results, coded=False):
        correct = by_task["correct"].reindex(tasks)
        if correct.notna().any():
            lines.append(about | correct.to_dict())
    published = []
    for about, by_task in published_shares().values():
        published.append(about | by_task["correct"].reindex(tasks).to_dict())
    columns: Columns = {name: partial(_two_shares_cell, pair) for name, pair in VERSIONS.items()}
    note = (
        "Each cell is the percentage of correct replies to the classic / the facilitated version, "
        "or for births to the ordered / the random one. The paper's values are from its Table 4."
    )
    title = "Figure 8: correct replies to the tasks that have two versions"
    return _table(results, title, lines + published, columns, note)


def macmillan_scott_figure_9_values(results: StudyResults) -> Table:
    lines = []
    for shares in own_shares(results, coded=True):
        if not shares.about["scoring"]:
            continue
        reasoned = shares.by_task["correct-reasoned"]
        is_mathematical = reasoned.index.isin(MATHEMATICAL)
        line = over_tasks(shares, ["correct-reasoned"])
        line["mathematical"] = reasoned[is_mathematical].mean()
        line["non-mathematical"] = reasoned[~is_mathematical].mean()
        lines.append(line | {"difference": line["non-mathematical"] - line["mathematical"]})
    published = []
    for model, printed in read_yaml(PUBLISHED)["figure_9"].items():
        published.append(published_line(model) | {key: float(printed[key]) for key in printed})
    columns: Columns = {
        "mathematical": partial(_percent_cell, "mathematical"),
        "non-mathematical": partial(_percent_cell, "non-mathematical"),
        "difference": _difference_cell,
    }
    note = (
        "The difference is non-mathematical minus mathematical, in percentage points (pp). The "
        "paper's text gives few values, and does not list its mathematical tasks. The values "
        "fit diagnosis, hospital, births, high school and marbles, so those count here. The "
        "contrast mathematics differs: it counts every correct answer, and hospital is not among "
        f"its mathematical tasks. {_EQUAL_TASKS}"
    )
    title = "Figure 9: correct, reasoned replies to mathematical and other tasks"
    return _table(results, title, lines + published, columns, note)


def _table(
    results: StudyResults, title: str, lines: list[Row], columns: Columns, note: str
) -> Table:
    columns = whose_columns(lines) | columns
    return paper_table(results, lines, _title(results, title), columns, partial(_notes, note))


def _notes(note: str, row: Row) -> list[str]:
    if MISSING_ANSWERS in row["failed_checks"]:
        return [note, _WHAT_DIFFERS, _ON_MISSING]
    return [note, _WHAT_DIFFERS]


def _title(results: StudyResults, title: str) -> str:
    return f"Macmillan-Scott and Musolesi (2024), {title}{which_study(results, 'reasoning')}"


def _task_name(task: str) -> str:
    name = task.replace("-facilitated", ", facilitated").replace("births-", "births, ")
    for word in ("wason", "monty", "hall", "linda"):
        name = name.replace(word, word.capitalize())
    return name.replace("-", " ")


def _replies_cell(row: Row) -> str:
    if row["published"]:
        return "120"
    if row["n"] < row["n_replies"]:
        return f"{row['n']:.0f} of {row['n_replies']:.0f}"
    return f"{row['n_replies']:.0f}"


def _percent_cell(column: str, row: Row) -> str:
    if row["published"] and pd.isna(row[column]):
        return "not printed"
    return percent(row[column])


def _whole_cell(column: str, row: Row) -> str:
    return percent(row[column], places=0)


def _difference_cell(row: Row) -> str:
    if pd.isna(row["difference"]):
        return _percent_cell("difference", row)
    return percentage_points(row["difference"], places=0)


def _task_cell(task: str, row: Row) -> str:
    if pd.isna(row.get(f"{task}_run")):
        return ""
    return _two_shares_cell((f"{task}_correct", f"{task}_human-like"), row)


def _two_shares_cell(columns: tuple[str, str], row: Row) -> str:
    if all(pd.isna(row[column]) for column in columns):
        return "n/a"
    return " / ".join(_whole_cell(column, row).removesuffix("%") for column in columns)
