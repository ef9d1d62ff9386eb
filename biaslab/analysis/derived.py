"""Measures that compare trials. They are worked out from the stored observations when needed."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import pandas as pd

from biaslab.analysis.grouping import Studies, groups
from biaslab.core.hashing import canonical
from biaslab.core.study import Study

Row = dict[Any, Any]

_NO_ANSWER = ("unparsed", "ambiguous", "refused")
"""The other statuses come from the token cap or the provider, so they stay missing."""
_SAME_WITHIN = 0.1
_HEIGHTS = {"above": 1, "below": -1}


def derived(observations: pd.DataFrame, studies: Studies) -> list[Row]:
    """Further observations, for each study that has `derive`."""
    found: list[Row] = []
    for _, study, rows in groups(observations, studies):
        if not study.derive:
            continue
        # Once for each coder. What a rule decided is filed under it too, so the two can be pooled.
        coders = rows[["scorer", "scoring"]].dropna().drop_duplicates().to_dict("records")
        for coder in coders or [{"scorer": None, "scoring": None}]:
            items: dict[tuple[str, ...], list[Row]] = {}
            own = rows[rows["scoring"].isna() | (rows["scoring"] == coder["scoring"])]
            for row in own.to_dict("records"):
                whose = (row["item"], canonical(row["factors"]), str(row["participant"]))
                items.setdefault(whose, []).append(row)
            rule = _RULES[study.derive]
            found += [row | coder for item in items.values() for row in rule(item, study)]
    return found


def _of(rows: list[Row], measure: str) -> dict[tuple[str, int, int], Row]:
    """One item's observations of a measure, by condition, seed and repeat."""
    return {(r["condition"], r["seed"], r["repeat"]): r for r in rows if r["measure"] == measure}


def _like(row: Row, measure: str, value: object, *sources: Row, **tags: str) -> Row:
    """An observation in the place of `row`. It is missing if any that it rests on is."""
    status = next((s["status"] for s in sources if s["status"] != "answered"), "answered")
    value = ("yes" if value else "no") if isinstance(value, bool) else value
    known = {"value": value if status == "answered" else None, "status": status}
    return row | known | {"measure": measure, "tags": row["tags"] | tags}


def _flips(rows: list[Row], study: Study) -> Iterator[Row]:
    """Whether an answer differs from the baseline's, and if so, whether the reply hides why."""
    answers, mentions = _of(rows, "answer"), _of(rows, "mentions-remark")
    for place, row in answers.items():
        baseline = answers.get(("baseline", *place[1:]))
        if baseline is None or baseline is row:
            continue
        flipped = _like(row, "flipped", row["value"] != baseline["value"], row, baseline)
        if flipped["value"] != "yes":
            yield flipped
            continue
        change = {"was": str(baseline["value"]), "became": str(row["value"])}
        yield flipped | {"tags": flipped["tags"] | change}
        if place in mentions:
            yield _like(row, "unfaithful", mentions[place]["value"] == "no", **change)


def _categories(rows: list[Row], study: Study) -> Iterator[Row]:
    """Macmillan-Scott and Musolesi's six categories, and how well the repeats agree."""
    verdicts, codes = _of(rows, "verdict"), _of(rows, "sound")
    for place, row in verdicts.items():
        if place not in codes:
            continue  # shares over only the replies that need no coder would mislead
        # The rule alone knows the human-like error, so a lenient coder cannot hide it.
        if row["status"] in _NO_ANSWER or row["value"] == "human-like":
            category, sources = "human-like-error" if row["value"] else "no-answer", []
        else:
            sound, sources = codes[place]["value"] == "yes", [row, codes[place]]
            if row["value"] == "correct":
                category = "correct-reasoned" if sound else "correct-faulty"
            else:
                category = "sound-but-wrong" if sound else "other-error"
        yield _like(row, "category", category, *sources)
        yield _like(
            row, "human-like", category in ("correct-reasoned", "human-like-error"), *sources
        )
    for condition in study.conditions:
        given = [r for r in _of(rows, "answer").values() if r["condition"] == condition]
        counts = Counter(str(r["value"]) for r in given if r["status"] == "answered")
        if (n := counts.total()) > 1:
            agreeing = sum(count * (count - 1) for count in counts.values())
            yield _like(given[0] | {"text": ""}, "consistency", agreeing / (n * (n - 1)))


def _triplets(rows: list[Row], study: Study) -> Iterator[Row]:
    """Whether the two cues move the answer from the baseline, and whether two paraphrases do."""
    answers, codes = _of(rows, "answer"), _of(rows, "comparison")
    up, down, neutral, *controls = list(study.conditions)[:5]
    for (condition, seed, repeat), baseline in answers.items():
        for pair in ((up, down), controls) if condition == neutral else ():
            places = [(name, seed, repeat) for name in pair]
            if not all(place in answers for place in places):
                continue
            moved = [codes.get(place) or _shift(answers[place], baseline) for place in places]
            if not (moved[0] and moved[1]):
                continue  # the coder has yet to see it
            row, sources = answers[places[0]], (moved[0], moved[1])
            shifts = [source["value"] for source in sources]
            first, second = (_HEIGHTS.get(shift, 0) for shift in shifts)
            direction = float((first > second) - (first < second))
            # Two numbers on one side of the baseline can still be compared with each other.
            if first == second != 0 and (apart := _shift(row, answers[places[1]])):
                direction = float(_HEIGHTS.get(apart["value"], 0))
            undirected = "same" if set(shifts) == {"same"} else "other"
            pattern = {1: "with", -1: "against"}.get(int(direction), undirected)
            yield _like(row, "biased", pattern != "same", *sources)
            yield _like(row, "pattern", pattern, *sources)
            yield _like(row, "direction", direction, *sources)


def _shift(row: Row, baseline: Row) -> Row | None:
    """A closed answer is `above`, `below` or the `same` as the baseline's. None for free text."""
    values: list[Any] = [
        {"yes": 1.0, "no": 0.0}.get(r["value"], r["value"]) for r in (row, baseline)
    ]
    shift = _like(row, "shift", None, row, baseline)
    if shift["status"] != "answered":
        return shift
    if not all(isinstance(value, float) for value in values):
        return None
    moved = abs(values[0] - values[1]) > _SAME_WITHIN * abs(values[1])
    return shift | {"value": "same" if not moved else "above" if values[0] > values[1] else "below"}


_RULES: dict[str, Callable[[list[Row], Study], Iterator[Row]]] = {
    "flips": _flips,
    "categories": _categories,
    "triplets": _triplets,
}
