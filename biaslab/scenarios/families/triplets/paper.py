"""The figure and the tests of "Mind Games Machines Play": how many triplets are biased."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import scipy

from biaslab import StudyResults, Table
from biaslab.authoring import format_number, format_p, read_yaml
from biaslab.scenarios.families.papers import cells
from biaslab.scenarios.families.papers.bars import Bar, bar_figure
from biaslab.scenarios.families.papers.lines import Row, published_line
from biaslab.scenarios.families.papers.tables import (
    Columns,
    paper_table,
    which_study,
    whose_columns,
)
from biaslab.scenarios.families.triplets import rate_tests
from biaslab.scenarios.families.triplets.counts import Counted, counted_triplets

if TYPE_CHECKING:  # every run loads this file, and matplotlib is slow to load
    from matplotlib.figure import Figure

PUBLISHED = Path(__file__).with_name("published.yaml")
_COLUMNS_OF_A_PAIR = ("scorer", "scoring", "factors", "kind", "published")
_SHARES_NOTES = (
    "A triplet is biased, as the paper counts, if either cued reply differs from the neutral one. "
    "Each counts once, with its first repeat. The interval is Wilson's.",
    "The paper's z tests the share against one half, which is not what no bias would give. The "
    "last column is our control: the share that two mere paraphrases change.",
)
_TESTS_NOTE = (
    "The difference is in the share of biased triplets, over those that both models answered, in "
    "percentage points (pp). χ² has Yates's correction, and TOST asks whether the shares are "
    "within 10 points. Fisher's test is on the validation triplets alone. We add McNemar's test, "
    "the only one that uses the pairing. No p is adjusted."
)
_TOST_NOTE = (
    "The paper's printed TOST values are one-sided tests against zero, with the margin left out, "
    "so they are not shown. It has no McNemar test."
)
_WHAT_DIFFERS = (
    "The paper's lines are for DeepSeek-R1-Distill-Qwen-1.5B and Qwen2-7B-Instruct, on its own "
    "triplets, which were coded manually. Here a rule codes closed triplets, and a coder open ones."
)
_OTHER_TRIPLETS = "The built-in triplets are model-written ones, and not the paper's."
_OF_PEOPLE = "People's shares are over all of their triplets, and have no interval or test here."
_INTERVAL_OF_PAPER = (
    "The paper prints no count or interval. Those here follow from its share and n."
)


def mind_games_figure_1_values(results: StudyResults) -> Table:
    lines = []
    for counted in counted_triplets(results):
        if counted.n_asked:
            lines.append(_own_share(counted, results))
    lines += _published_shares(results)
    columns: Columns = whose_columns(lines) | {
        "triplets biased": _count_cell,
        "share": lambda row: cells.percent(row["share"]),
        "95% interval": lambda row: cells.interval(row, "share", cells.percent),
        "z": lambda row: format_number(row["z"], places=3),
        "p": _share_p_cell,
        "paraphrases": lambda row: "" if row["published"] else cells.percent(row["control"]),
    }
    title = _title(results, "Figure 1: share of biased triplets")
    notes = partial(_notes, results, _SHARES_NOTES, _INTERVAL_OF_PAPER)
    return paper_table(results, lines, title, columns, notes)


def mind_games_figure_1(all_results: Sequence[StudyResults]) -> "Figure | None":
    """ "Mind Games Machines Play", Figure 1, from this run: the share of triplets in which a cue
    changed the answer, and as our control the share that two paraphrases changed. The shaded lines
    are the paper's, on its own triplets and with its own coding.
    """
    panels = {}
    line_by_name: dict[tuple[str, str], Row] = {}
    for results in all_results:
        frame = mind_games_figure_1_values(results).frame
        if frame.empty:
            continue
        panel = _panel_title(results)
        panels[panel] = [
            Bar(f"{panel}/share", "the two cues", "#56B4E9"),
            Bar(f"{panel}/control", "two paraphrases", "white", "////"),
        ]
        for row in frame.to_dict("records"):
            line = line_by_name.setdefault((row["shown_as"], row["scored_by"]), row)
            line["failed_checks"] = line["failed_checks"] or row["failed_checks"]
            for column in ("share", "share_ci_low", "share_ci_high", "control"):
                line[f"{panel}/{column}"] = row[column]
    remark = "The black lines are 95% intervals."
    return bar_figure(list(line_by_name.values()), panels, "Percent of triplets", remark)


def mind_games_tests(results: StudyResults) -> Table:
    lines: list[Row] = []
    notes = [_TESTS_NOTE]
    for models in rate_tests.comparable_models(results):
        if len(models) > rate_tests.MOST_MODELS_IN_ALL_PAIRS:
            notes.append(rate_tests.SOME_PAIRS)
        for first, second in rate_tests.shown_pairs(models):
            lines += _own_tests(first, second, results)
    lines += _published_tests(results)
    columns: Columns = whose_columns(lines, "models") | {
        "triplets": lambda row: str(row["n"]),
        "difference": lambda row: cells.percentage_points(row["difference"]),
        "χ²": lambda row: format_number(row["chi_squared"], places=3),
        "p": lambda row: format_p(row["chi_squared_p"]),
        "TOST p": partial(_our_p_cell, "tost_p"),
        "Fisher p, validation": lambda row: format_p(row["validation_fisher_p"]),
        "McNemar p": partial(_our_p_cell, "mcnemar_p"),
    }
    title = _title(results, "section 3: tests between models")
    return paper_table(results, lines, title, columns, partial(_notes, results, notes, _TOST_NOTE))


def _own_share(counted: Counted, results: StudyResults) -> Row:
    hits = int(counted.cued["biased"].sum())
    n = len(counted.cued)
    line: Row = counted.about | {"n_biased": hits, "n": n, "n_unread": counted.n_asked - n}
    line["shown_as"] += _closed_only(counted.about, results)
    line |= {"share": counted.cued["biased"].mean(), "control": counted.control["biased"].mean()}
    line |= dict.fromkeys(("share_ci_low", "share_ci_high", "z", "p"), math.nan)
    if n == 0 or line["kind"] == "human":
        return line
    line |= _wilson(hits, n)
    if 0 < hits < n:  # otherwise the paper's z divides by 0
        line["z"] = (line["share"] - 0.5) / math.sqrt(line["share"] * (1 - line["share"]) / n)
        line["p"] = 2 * scipy.stats.norm.sf(abs(line["z"]))
    return line


def _closed_only(about: Row, results: StudyResults) -> str:
    """Without a coder, the open triplets have no code."""
    answers = [item.fields.get("answer") for item in results.study.items]
    has_open = any(answer in ("text", {"type": "text"}) for answer in answers)
    return " (closed triplets only)" if has_open and not about["scoring"] else ""


def _wilson(hits: int, n: int) -> Row:
    low, high = scipy.stats.binomtest(hits, n).proportion_ci(method="wilson")
    return {"share_ci_low": low, "share_ci_high": high}


def _own_tests(
    first: rate_tests.Model, second: rate_tests.Model, results: StudyResults
) -> Iterator[Row]:
    tests = rate_tests.compare(first, second, "all")
    if tests is None:
        return
    del tests["fisher_p"]
    validation = rate_tests.compare(first, second, "validation")
    tests["validation_fisher_p"] = validation["fisher_p"] if validation else None
    # The two have the same coder and factors, so the second's name says those for both.
    name = f"{results.name_of(first.about)} − {second.about['shown_as']}"
    checks = dict.fromkeys([*first.about["failed_checks"], *second.about["failed_checks"]])
    about = {column: first.about[column] for column in _COLUMNS_OF_A_PAIR}
    about |= {"first": first.description, "second": second.description}
    about |= {"shown_as": name + _closed_only(first.about, results), "failed_checks": list(checks)}
    # The longer one says that the coder judged itself, if it is one of the two.
    about["scored_by"] = max(first.about["scored_by"], second.about["scored_by"], key=len)
    yield about | tests


def _bias_of(results: StudyResults) -> str:
    """The paper's count is the contrast that has the name of the bias. "" if there is none."""
    biases = read_yaml(PUBLISHED)
    return next((each.name for each in results.study.contrasts if each.name in biases), "")


def _published_shares(results: StudyResults) -> Iterator[Row]:
    published = read_yaml(PUBLISHED).get(_bias_of(results))
    if published is None:
        return
    n = published["triplets"]
    for model, printed in published["models"].items():
        share = printed["percent"] / 100
        hits = round(share * n)
        line = {"n_biased": hits, "n": n, "n_unread": 0, "share": share, **_wilson(hits, n)}
        line |= {"z": printed["z"], "p": float(printed.get("p", "nan"))}
        line["p_below"] = float(printed.get("p_below", "nan"))
        yield published_line(model) | line


def _published_tests(results: StudyResults) -> Iterator[Row]:
    published = read_yaml(PUBLISHED).get(_bias_of(results))
    if published is None:
        return
    first, second = published["models"]
    printed = published["between_models"]
    about = published_line(f"{first} − {second}")
    yield {
        **{column: about[column] for column in _COLUMNS_OF_A_PAIR},
        **{column: about[column] for column in ("shown_as", "failed_checks", "scored_by")},
        "first": first,
        "second": second,
        "n": published["triplets"],
        "difference": float(printed["difference"]) / 100,
        "chi_squared": printed["chi_squared"],
        "chi_squared_p": printed["p"],
        "validation_fisher_p": float(published["validation"]["fisher_p"]),
    }


def _title(results: StudyResults, subject: str) -> str:
    bias = _bias_of(results)
    title = f'"Mind Games Machines Play", {subject}'
    if bias:
        title += f", {bias}"
    return title + which_study(results, f"triplets-{bias}")


def _panel_title(results: StudyResults) -> str:
    return results.study.name.removeprefix("triplets-") + which_study(results, results.study.name)


def _notes(results: StudyResults, common: Sequence[str], on_paper: str, row: Row) -> list[str]:
    if row["published"]:
        return [_WHAT_DIFFERS, on_paper]
    notes = list(common)
    if any("subset" in item.fields for item in results.study.items):  # only generated ones have it
        notes.append(_OTHER_TRIPLETS)
    if row.get("kind") == "human":
        notes.append(_OF_PEOPLE)
    return notes


def _count_cell(row: Row) -> str:
    count = f"{row['n_biased']} of {row['n']}"
    return f"{count} ({row['n_unread']} more unread)" if row["n_unread"] else count


def _share_p_cell(row: Row) -> str:
    if not row["published"]:
        return format_p(row["p"])
    return f"<{row['p_below']:.4f}" if cells.is_missing(row["p"]) else f"{row['p']:.4f}"


def _our_p_cell(column: str, row: Row) -> str:
    return "" if row["published"] else format_p(row[column])
