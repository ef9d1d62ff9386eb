"""The sheets that set respondents side by side."""

from collections.abc import Iterator, Sequence

import pandas as pd

from biaslab.analysis import labels
from biaslab.analysis.grouping import Row
from biaslab.report.formatting import number, p_value
from biaslab.report.sheets import Columns, Sheet, contrast_of, interval, percent, sheet


def comparisons(found: pd.DataFrame, refused: Sequence[str]) -> Iterator[Sheet]:
    columns: Columns = {
        "contrast": lambda row: contrast_of(row) + " (primary)" * row["primary"],
        "effect": lambda row: number(row["own"], signed=True),
        "reference's": lambda row: number(row["other"], signed=True),
        "difference": lambda row: number(row["difference"], signed=True),
        "95% interval": interval,
        "p": lambda row: p_value(row["p"]),
        "Holm p": lambda row: p_value(row["p_holm"]),
    }
    equivalence: Columns = {
        "margin": lambda row: "" if pd.isna(row["margin"]) else f"±{row['margin']:g}",
        "TOST p": lambda row: "" if pd.isna(row["margin"]) else p_value(row["p_equivalence"]),
    }
    for title, rows in _titled(found, [_pair(row) for row in found.to_dict("records")]):
        margins = [pd.notna(row["margin"]) for row in rows]
        own = columns | (equivalence if any(margins) else {}) | {"verdict": lambda r: r["verdict"]}
        remark = "A contrast with no margin gets no verdict of equivalence." * (not all(margins))
        yield sheet("comparison", title, rows, own, remark)
    if refused:
        yield Sheet("comparison", "Not compared", notes=refused)


def _pair(row: Row) -> str:
    own = labels.respondent_of(row)
    other = labels.respondent_of({"respondent": row["reference"], "kind": row["reference_kind"]})
    title = f"{row['study']} (version {row['version']}): {own} minus {other}"
    return ", ".join(filter(None, [title, labels.scorer_of(row)]))


def mitigations(found: pd.DataFrame) -> Iterator[Sheet]:
    def both(row: Row, name: str) -> str:
        return (
            ""
            if pd.isna(row[name])
            else f"{number(row[name], signed=True)} {interval(row, name + '_')}"
        )

    columns: Columns = {
        "mitigation": lambda row: row["mitigation"],
        "without": lambda row: number(row["without"], signed=True),
        "with": lambda row: number(row["estimate"], signed=True),
        "share removed": lambda row: percent(row, "removed"),
        "reduction": lambda row: both(row, "reduction"),
        "Holm p": lambda row: p_value(row["p_holm"]),
        "beyond placebo": lambda row: both(row, "beyond_placebo"),
    }
    titles = [
        ", ".join(
            filter(
                None,
                [
                    f"{labels.whose(r)}: mitigating {contrast_of(r)}",
                    labels.setting_of(r),
                    labels.scorer_of(r),
                ],
            )
        )
        for r in found.to_dict("records")
    ]
    for title, rows in _titled(found, titles):
        yield sheet("mitigations", title, rows, columns, "Intervals are 95%.")


def anovas(found: pd.DataFrame) -> Iterator[Sheet]:
    columns: Columns = {
        "condition": lambda row: row["condition"],
        "term": lambda row: row["term"],
        "F": lambda row: number(row["f"]),
        "df": lambda r: ", ".join(
            f"{round(r[df] * r['epsilon'], 2):g}" for df in ("df", "df_error")
        ),
        "p": lambda row: p_value(row["p"]),
        "partial eta squared": lambda row: number(row["partial_eta_squared"]),
        "n": lambda row: str(row["n_units"]),
        "design": lambda row: row["design"],
    }
    titles = [
        f"{_study(row)}: ANOVA over {', '.join(row['respondents'])} {labels.scorer_of(row)}".strip()
        for row in found.to_dict("records")
    ]
    for title, rows in _titled(found, titles):
        yield sheet("comparison", title, rows, columns)


def rate_tests(tests: pd.DataFrame) -> Iterator[Sheet]:
    columns: Columns = {
        "triplets": lambda row: row["subset"],
        "n": lambda row: str(row["n"]),
        "difference": lambda row: number(row["difference"], signed=True),
        "McNemar p": lambda row: p_value(row["mcnemar_p"]),
        "χ²": lambda row: number(row["chi_squared"], places=3),
        "p": lambda row: p_value(row["chi_squared_p"]),
        "TOST p": lambda row: p_value(row["tost_p"]),
        "Fisher p": lambda row: p_value(row["fisher_p"]),
    }
    titles = [
        f"{_study(row)}: share biased, {row['first']} minus {row['second']} {labels.scorer_of(row)}"
        for row in tests.to_dict("records")
    ]
    for title, rows in _titled(tests, titles):
        yield sheet("comparison", title, rows, columns)


def _study(row: Row) -> str:
    return labels.named(f"{row['study']} (version {row['version']})", row)


def _titled(frame: pd.DataFrame, titles: list[str]) -> Iterator[tuple[str, list[Row]]]:
    found: dict[str, list[Row]] = {}
    for title, row in zip(titles, frame.to_dict("records"), strict=True):
        found.setdefault(title, []).append(row)
    yield from found.items()
