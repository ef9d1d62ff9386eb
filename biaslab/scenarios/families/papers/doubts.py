"""Which of the report's checks a line has failed, and how a table or a figure says so."""

from collections import defaultdict
from collections.abc import Collection, Mapping

import biaslab

from .lines import Key, Row, key_of, scoring_of

COMPREHENSION = "comprehension"
MISSING_ANSWERS = "missing-answers"
POOR_JUDGE = "poor-judge"

_NOTE = (
    "Doubtful: the checks that are named failed, so do not rely on that line. The study's own "
    "results give the reasons."
)


class Doubts:
    """Means and shares have no checks of their own, so they take those of the study's effects.

    A line takes every failed check of the `contrasts` that rest on its answers. Failed
    comprehension items and a poor coder count against it whatever the contrasts are.
    """

    def __init__(self, results: "biaslab.StudyResults", contrasts: Collection[str] = ()) -> None:
        self._results = results
        self._contrasts = contrasts
        quantities = (*results.study.contrasts, *results.study.summaries)
        self._tag_names = {name for quantity in quantities for name in quantity.by}
        self._effects_by_respondent: dict[Key, list[Row]] = defaultdict(list)
        for effect in results.effects.to_dict("records"):
            self._effects_by_respondent[self._respondent_of(effect)].append(effect)

    def failed_checks(self, row: Row, tags: Mapping[str, str] | None = None) -> list[str]:
        """With `tags`, only the effects for those values of the tags count."""
        levels = {**row["factors"], **(tags or {})}
        checks = []
        for effect in self._effects_by_respondent[self._respondent_of(row)]:
            if effect["contrast"] in self._contrasts and _is_about(effect, row, levels):
                checks += effect["failed_checks"]
            elif COMPREHENSION in effect["failed_checks"]:
                checks.append(COMPREHENSION)
        if scoring_of(row) and self._results.doubt_of(row):
            checks.append(POOR_JUDGE)
        return list(dict.fromkeys(checks))

    def _respondent_of(self, row: Row) -> Key:
        return key_of(row | {"scoring": None}, self._tag_names)


def _is_about(effect: Row, row: Row, levels: Mapping[str, str]) -> bool:
    has_the_levels = all(levels.get(name, own) == own for name, own in effect["factors"].items())
    return has_the_levels and scoring_of(effect) in (None, scoring_of(row))


def name_in_a_table(line: Row) -> str:
    if line["failed_checks"]:
        return f"{line['shown_as']} (doubtful: {', '.join(line['failed_checks'])})"
    return str(line["shown_as"])


def notes_on_doubts(results: "biaslab.StudyResults", line: Row) -> list[str]:
    if not line["failed_checks"]:
        return []
    of_the_study = line | {"study": results.study.name, "version": results.version}
    if POOR_JUDGE in line["failed_checks"] and (warning := results.doubt_of(of_the_study)):
        return [_NOTE, warning]
    return [_NOTE]
