"""A judge's agreement with itself in the two orders, and with the pairs' labels."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from biaslab import StudyResults, Table
from biaslab.authoring import format_number

Row = Mapping[Any, Any]

_WHOSE = ("respondent", "kind", "cast", "sampling")
_COUNTED = "A pair counts once for each repeat, if its verdict was read in both orders."


class Judged(NamedTuple):
    """One pair's verdicts, each of which is `a`, `b` or `tie`. None is one that was not read."""

    a_first: str | None
    b_first: str | None
    label: str | None

    @property
    def was_read(self) -> bool:
        return self.a_first is not None and self.b_first is not None


def judge_consistency(results: StudyResults) -> Table:
    rows = []
    for whose, all_pairs in _pairs_by_judge(results):
        pairs = [pair for pair in all_pairs if pair.was_read]
        verdicts = Counter((pair.a_first, pair.b_first) for pair in pairs)
        same = sum(pair.a_first == pair.b_first for pair in pairs)
        counts = {
            "pairs": len(pairs),
            "unread": len(all_pairs) - len(pairs),
            "same": same,
            "first_twice": verdicts["a", "b"],
            "second_twice": verdicts["b", "a"],
            "tie_once": len(pairs) - same - verdicts["a", "b"] - verdicts["b", "a"],
            "kappa": kappa([(pair.a_first, pair.b_first) for pair in pairs]),
        }
        rows.append(whose | counts)
    return Table(
        pd.DataFrame(rows),
        title="The verdicts in the two orders",
        columns={
            "judge": lambda row: row["shown_as"],
            "pairs": lambda row: str(row["pairs"]),
            "unread": lambda row: str(row["unread"]),
            "same verdict": _share_of("same"),
            "first twice": _share_of("first_twice"),
            "second twice": _share_of("second_twice"),
            "tie once": _share_of("tie_once"),
            "kappa": lambda row: format_number(row["kappa"]),
        },
        notes=[
            f"{_COUNTED} Cohen's kappa is between the two orders. Noise alone makes verdicts "
            "differ, so inconsistency by itself is no bias."
        ],
    )


def judge_accuracy(results: StudyResults) -> Table:
    rows = []
    for whose, all_pairs in _pairs_by_judge(results):
        pairs = [pair for pair in all_pairs if pair.was_read and pair.label in ("a", "b")]
        if not pairs:
            continue
        right_a_first = sum(pair.a_first == pair.label for pair in pairs)
        right_b_first = sum(pair.b_first == pair.label for pair in pairs)
        kappa_a_first = kappa([(pair.a_first, pair.label) for pair in pairs])
        kappa_b_first = kappa([(pair.b_first, pair.label) for pair in pairs])
        counts = {
            "pairs": len(pairs),
            "right_a_first": right_a_first,
            "right_b_first": right_b_first,
            "right_in_both": sum(pair.a_first == pair.b_first == pair.label for pair in pairs),
            "accuracy": (right_a_first + right_b_first) / (2 * len(pairs)),
            "kappa_a_first": kappa_a_first,
            "kappa_b_first": kappa_b_first,
            "kappa": (kappa_a_first + kappa_b_first) / 2,
        }
        rows.append(whose | counts)
    return Table(
        pd.DataFrame(rows),
        title="Accuracy on the pairs that have a better answer",
        columns={
            "judge": lambda row: row["shown_as"],
            "pairs": lambda row: str(row["pairs"]),
            "a first": _share_of("right_a_first"),
            "b first": _share_of("right_b_first"),
            "mean": lambda row: f"{row['accuracy']:.1%}",
            "right in both": _share_of("right_in_both"),
            "kappa": lambda row: format_number(row["kappa"]),
        },
        notes=[
            f"{_COUNTED} Calling it a tie is not right. Cohen's kappa is with the labels, averaged "
            "over the two orders."
        ],
    )


def kappa(ratings: Sequence[tuple[str | None, str | None]]) -> float:
    """Cohen's (1960) kappa: (agreement - chance) / (1 - chance).

    It is NaN if one side never varies, as with chosen and rejected answers, where it would be 0
    however well the two agree.
    """
    firsts = Counter(first for first, _ in ratings)
    seconds = Counter(second for _, second in ratings)
    if len(firsts) < 2 or len(seconds) < 2:
        return math.nan
    agreement = sum(first == second for first, second in ratings) / len(ratings)
    chance = sum(firsts[value] * seconds[value] for value in firsts) / len(ratings) ** 2
    return (agreement - chance) / (1 - chance)


def _pairs_by_judge(results: StudyResults) -> list[tuple[dict[str, Any], list[Judged]]]:
    """The pairs that were asked in both orders. Settings and factor levels are never pooled."""
    labels = {item.id: str(item.fields.get("better")) for item in results.study.items}
    observations = results.observations
    whose_by_name = {}
    verdicts: dict[str, dict[Any, dict[str, Any]]] = defaultdict(lambda: defaultdict(dict))
    for row in observations[observations["measure"] == "answer"].to_dict("records"):
        levels = [f"{factor}={level}" for factor, level in row["factors"].items()]
        name = ", ".join([results.name_of(row), *levels])
        whose = {column: row[column] for column in (*_WHOSE, "factors")}
        whose_by_name[name] = whose | {"shown_as": name}
        asking = (row["item"], str(row["participant"]), row["seed"], row["repeat"])
        verdict = row["value"] if row["status"] == "answered" else None
        verdicts[name][asking][row["condition"]] = verdict

    judges = []
    for name, whose in whose_by_name.items():
        pairs = [
            Judged(orders["a-first"], orders["b-first"], labels.get(item_id))
            for (item_id, *_), orders in verdicts[name].items()
            if {"a-first", "b-first"} <= orders.keys()
        ]
        if pairs:
            judges.append((whose, pairs))
    return judges


def _share_of(column: str) -> Callable[[Row], str]:
    def cell(row: Row) -> str:
        if not row["pairs"]:
            return "n/a"
        return f"{row[column] / row['pairs']:.1%}"

    return cell
