"""The respondent × factor ANOVA, for each study that declares one."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from biaslab.analysis import anova, labels
from biaslab.analysis.anova import Term
from biaslab.analysis.grouping import GROUP, Row, Studies, groups, parts, scoring_key
from biaslab.analysis.quantities import level, numbers
from biaslab.core.contrasts import Anova, Quantity
from biaslab.core.hashing import canonical

_FIGURES = ["f", "df", "df_error", "epsilon", "p", "partial_eta_squared"]
COLUMNS = ["study", "version", "condition", "term", *_FIGURES, "design", "n_units", "respondents"]
COLUMNS += ["scorer", "factors"]


def anovas(observations: pd.DataFrame, studies: Studies) -> pd.DataFrame:
    """Among the respondents that share a study version, a scorer and the factor levels."""
    alike: dict[tuple[object, ...], list[tuple[Row, pd.DataFrame]]] = {}
    for group, study, observed in groups(observations, studies):
        if declared := study.anova:
            for part, rows in parts(observed, declared.measure, [declared.factor], declared.by):
                key = (study.name, group["version"], scoring_key(part), canonical(part["factors"]))
                alike.setdefault(key, []).append((group | part, _means(rows, declared)))
    found = []
    for members in (each for each in alike.values() if len(each) > 1):
        first = members[0][0]
        declared = studies[first["study"], first["version"]].anova or Anova()
        means = pd.concat([rows.assign(who=at) for at, (_, rows) in enumerate(members)])
        shared = {name: first[name] for name in ("study", "version", "scorer", "factors")}
        names = labels.told_apart([{name: row[name] for name in GROUP} for row, _ in members])
        found += [shared | row for row in _by_condition(means, declared, names)]
    return pd.DataFrame(found, columns=COLUMNS).astype(dict.fromkeys(_FIGURES, float))


def _means(rows: pd.DataFrame, declared: Anova) -> pd.DataFrame:
    """One number for each unit and level: repeats of a prompt are not new subjects."""
    quantity = Quantity(name="anova", measure=declared.measure, outcome=declared.outcome)
    several = rows["item"].nunique() > 1
    own = rows["seed"].astype(str) + "/" + rows["repeat"].astype(str)
    table = pd.DataFrame(
        {
            "condition": "" if declared.factor == "condition" else rows["condition"],
            "level": level(rows, declared.factor),
            "unit": rows["participant"].fillna(rows["item"] if several else own),
            "is_item": rows["participant"].isna() & several,
            "y": numbers(rows, quantity),
        }
    ).dropna()
    return table.groupby(["condition", "level", "unit", "is_item"], as_index=False)[["y"]].mean()


def _by_condition(means: pd.DataFrame, declared: Anova, names: list[str]) -> Iterator[Row]:
    for condition, rows in means.groupby("condition"):
        design, terms, used = _analysed(rows, declared)
        for term in terms:
            yield {name: getattr(term, name) for name in ("term", *_FIGURES)} | {
                "condition": condition,
                "design": design,
                "n_units": len(used),
                "respondents": [names[at] for at in sorted(set(rows["who"]))],
            }


def _analysed(rows: pd.DataFrame, declared: Anova) -> tuple[str, list[Term], pd.DataFrame]:
    names, count = ("respondent", declared.factor), rows["who"].nunique()
    wide = rows.pivot_table("y", ["who", "unit"], "level")
    if count < 2 or wide.shape[1] < 2:
        return "", [], wide
    if (wide.count(axis=1) == 1).all():
        who, levels = (pd.factorize(rows[name])[0] for name in ("who", "level"))
        filled = pd.crosstab(who, levels).to_numpy().all() and len(rows) > count * wide.shape[1]
        y = rows["y"].to_numpy(float)
        terms = anova.factorial(y, who, levels, names, declared.type) if filled else []
        return f"between, type {declared.type}", terms, wide
    by_item = rows.pivot_table("y", "unit", ["who", "level"]).dropna()
    if rows["is_item"].all() and len(by_item) > 1 and by_item.shape[1] == count * wide.shape[1]:
        cube = by_item.to_numpy(float).reshape(len(by_item), count, -1)
        return "repeated, by item", anova.repeated(cube, names), by_item
    wide = wide.dropna()
    group = np.asarray(pd.factorize(wide.index.get_level_values("who"))[0])
    whole = len(set(group)) == count < len(wide)
    terms = anova.mixed(wide.to_numpy(float), group, names, declared.type) if whole else []
    return f"mixed, type {declared.type}", terms, wide
