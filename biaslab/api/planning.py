"""`biaslab.power`."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from biaslab.analysis.grouping import Effect
from biaslab.analysis.inference import Design
from biaslab.analysis.power import Goal, Spread, from_pilot
from biaslab.api import setup, showing
from biaslab.api.results import report
from biaslab.core.contrasts import Contrast
from biaslab.core.items import Item
from biaslab.core.study import Study
from biaslab.core.templates import render
from biaslab.errors import InputError, unknown
from biaslab.loading.definitions import Source
from biaslab.models import names
from biaslab.models.prices import Prices, price_of
from biaslab.report.printable import Printable
from biaslab.report.sheets import Sheet
from biaslab.runtime.protocol import MEASURING_ROLES
from biaslab.store.paths import DEFAULT_DB

_REPEATS = (1, 5, 20)
_PREVIEWED = 20
_COLUMNS = ["items", "repeats", "calls", "input_tokens", "max_output_tokens", "max_cost"]


@dataclass(frozen=True, eq=False, repr=False)
class Power(Printable):
    """docs/planning.md gives the method."""

    study: str
    goal: Goal
    designs: pd.DataFrame
    """Ways to reach the goal with one model. `max_cost` is in US dollars."""
    participants: int | None
    remarks: list[str]
    notes: list[str]
    db: Path = Path(DEFAULT_DB)

    def to_json(self) -> str:
        goal = {name: getattr(self.goal, name) for name in ("effect", "power", "alpha")}
        spread = {f"sd_{name}": sd for name, sd in vars(self.goal.spread).items()}
        about = {"study": self.study, "contrast": self.goal.contrast.name} | goal | spread
        more = {"participants": self.participants, "remarks": self.remarks}
        return self._json({"designs": self.designs}, **about, **more)

    def _sheets(self, *, whole: bool) -> list[Sheet]:
        goal = self.goal
        title = f"{self.study}: {goal.power:.0%} power for an effect of {goal.effect:g} in "
        title += f"{goal.contrast.name}, at two-sided alpha {goal.alpha:g}"
        body = [
            [*(f"{n:,.0f}" for n in counts), "unknown" if pd.isna(cost) else _dollars(cost)]
            for *counts, cost in self.designs.itertuples(index=False)
        ]
        headers = ["items", "repeats", "calls", "tokens in", "most tokens out", "most cost"]
        return [Sheet("plan", title, headers, body, self.remarks)]


def power(
    study: Source,
    *,
    contrast: str | None = None,
    effect: float | None = None,
    pilot: str | Path | None = None,
    respondent: str | None = None,
    sd_items: float | None = None,
    sd_answers: float | None = None,
    sd_people: float | None = None,
    power: float = 0.8,
    alpha: float = 0.05,
    model: str | None = None,
    scorer: str | None = None,
    price: Prices = None,
    items: str | Path | None = None,
    n: int | None = None,
    conditions: str | Sequence[str] | None = None,
    set: Mapping[str, Any] | None = None,
) -> Power:
    """The items, repeats and participants that it takes to find an effect, and what they cost.

    Args:
        contrast: By default the first primary one, or the first.
        effect: The smallest that matters, on the contrast's scale. Shares are fractions.
        pilot: A results file from which to take the standard deviations that are not stated.
        respondent: Whose answers in the pilot.
        sd_items: Of the true effect, from item to item.
        sd_answers: Of single answers to one prompt.
        sd_people: The part of `sd_answers` that follows a person from item to item.
        model: For its price. It is not called, and needs no key.
    """
    if not 0 < alpha < power < 1:
        raise InputError("Give power and alpha as fractions, with alpha the smaller.")
    design = setup.one_design(study, conditions, set, items=items, n=n)
    own, chosen = design.study, _contrast(design, contrast)
    stated = {"items": sd_items, "answers": sd_answers, "people": sd_people}
    piloted, notes = dict[str, float](), list[str]()
    if pilot:
        seen = _pilot(pilot, own, chosen, respondent)
        chosen, (piloted, notes) = seen.contrast, from_pilot(seen)
    elif chosen.slope:
        raise InputError(
            f"{chosen.name} is a slope, which needs --pilot. Or name another --contrast."
        )
    spread, remarks = _spread(own, chosen, stated, piloted, notes)
    if effect is None:
        effect = (
            0.1 if chosen.binary else float(f"{0.3 * math.hypot(spread.answers, spread.items):.2g}")
        )
        notes.append(f"No effect was stated, so {effect:g} is assumed. Give yours with --effect.")
    span = own.limits(chosen)
    ends = Design(np.array([c.weight for c in chosen.cells]), np.zeros(1, int), limits=span).span()
    least, most = ends or (-math.inf, math.inf)
    if not (effect and math.isfinite(effect) and least <= effect + chosen.null <= most):
        raise InputError(
            f"This contrast cannot have an effect of {effect:g}. Shares are fractions."
        )

    goal, pool = Goal(chosen, effect, spread, power, alpha), _items_of(own, chosen)
    if len(pool) == 1:
        sizes = [(1, goal.repeats())]
    else:
        sizes = [(goal.items(repeats), repeats) for repeats in sorted({*_REPEATS, own.repeats})]  # type: ignore[misc]
    reached = [(count, repeats) for count, repeats in sizes if count and repeats]
    arms = design.conditions if conditions or own.derive else _arms(design, chosen)
    each = _per_item(setup.Design(own, design.protocol, arms), pool, model, scorer, price)
    designs = pd.DataFrame(
        [(i, r, *(i * r * x for x in each)) for i, r in reached], columns=_COLUMNS
    )
    remarks.append(f"Costs are for one model, in {', '.join(arms)}, with no reply asked for again.")
    if len(pool) > 1 and any(count > len(pool) for count, _ in reached) and not own.generator:
        notes.append(f"The study has only {len(pool)} items.")
    people, said = _participants(goal, design, len(pool))
    return Power(
        own.name,
        goal,
        designs.round(dict.fromkeys(_COLUMNS[:-1], 0)),
        people,
        [*remarks, said],
        notes,
    )


def _contrast(design: setup.Design, name: str | None) -> Contrast:
    study = design.study
    known = {c.name: c for c in study.contrasts if {*_arms(design, c)} <= {*design.conditions}}
    if name is not None and name not in known:
        raise unknown("contrast", name, known)
    ranked = [known[name]] if name else sorted(known.values(), key=lambda c: not c.primary)
    for each in sorted(ranked, key=lambda c: bool(c.slope) and not c.primary):
        if not each.unit and (each.paired or len(_items_of(study, each)) == 1):
            return each
    raise InputError(
        "Power is for a contrast that is paired by item, or has one item. Choose another."
        if ranked
        else f"{study.name} has no contrast among these conditions."
    )


def _items_of(study: Study, contrast: Contrast) -> list[Item]:
    def has(item: Item, tag: str, wanted: str) -> bool:
        if tag not in study.tags:
            return True
        fields = {"id": item.id, "condition": min(study.conditions), **item.fields}
        return render(study.tags[tag], fields, what=f"the tag '{tag}'") == wanted

    return [item for item in study.items if all(has(item, *each) for each in contrast.only.items())]


def _arms(design: setup.Design, contrast: Contrast) -> list[str]:
    named = [cell.where.get("condition", "") for cell in contrast.cells]
    return list(dict.fromkeys(named)) if all(named) else design.conditions


def _pilot(db: str | Path, study: Study, contrast: Contrast, respondent: str | None) -> Effect:
    found = [
        each
        for each in report(db)._analysis.effect_list
        if (each.study.name, each.contrast.name) == (study.name, contrast.name)
        and each.found.interval.estimate is not None
    ]
    whose = list(dict.fromkeys(each.about["respondent"] for each in found))
    if not found:
        raise InputError(f"{db} has no estimate of {contrast.name} in {study.name}.")
    if respondent is None and len(whose) > 1:
        raise InputError(
            f"The pilot has several respondents. Add --respondent: {', '.join(whose)}."
        )
    if respondent not in (None, *whose):
        raise unknown("respondent", respondent, whose)
    own = (each for each in found if respondent in (None, each.about["respondent"]))
    return max(own, key=lambda each: each.found.n_answers)


def _spread(
    study: Study,
    contrast: Contrast,
    stated: Mapping[str, float | None],
    piloted: Mapping[str, float],
    notes: list[str],
) -> tuple[Spread, list[str]]:
    given = {name: sd for name, sd in stated.items() if sd is not None}
    if not all(0 <= sd < math.inf for sd in given.values()):
        raise InputError("A standard deviation must be a number, 0 or more.")
    known, span = {**piloted, **given}, study.limits(contrast)
    answers = known.get(
        "answers", 0.5 if contrast.binary else (span[1] - span[0]) / 4 if span else 1
    )
    spread = Spread(**{"items": answers / 4, "answers": answers, "people": answers / 2} | known)
    if spread.people > spread.answers:
        raise InputError("--sd-people is a part of --sd-answers, and cannot be larger.")
    if not spread.answers and (not spread.items or len(_items_of(study, contrast)) == 1):
        raise InputError("Nothing varies, so no size follows. State --sd-answers.")
    source = dict.fromkeys(piloted, "pilot") | dict.fromkeys(given, "stated")
    said = [
        f"{f.name} {getattr(spread, f.name):.3g} ({source.get(f.name, 'assumed')})"
        for f in fields(Spread)
    ]
    if not {"items", "answers"} <= known.keys():
        notes.append("Some standard deviations are assumed. State them, or add --pilot FILE.")
    return spread, [f"Standard deviations: {', '.join(said)}."]


def _per_item(
    design: setup.Design, pool: Sequence[Item], model: str | None, scorer: str | None, given: Prices
) -> tuple[float, float, float, float]:
    """The calls, tokens in, most tokens out and most cost of one repeat of one item."""
    study = design.study.model_copy(update={"items": tuple(pool[:_PREVIEWED]), "repeats": 1})
    seen = showing.dry_run(setup.Design(study, design.protocol, design.conditions))
    cost = 0.0
    for role in seen.calls:
        player = (scorer if role in MEASURING_ROLES else None) or model
        player = (scorer or names.DEFAULT_SCORER) if role == "scorer" else player
        price = price_of(names.public_name(player) if player else "", given)
        cost += (
            price.of(seen.input_tokens[role], seen.max_output_tokens[role]) if price else math.nan
        )
    calls, read, written = (
        sum(x.values()) for x in (seen.calls, seen.input_tokens, seen.max_output_tokens)
    )
    return calls / seen.items, read / seen.items, written / seen.items, cost / seen.items


def _participants(goal: Goal, design: setup.Design, items: int) -> tuple[int | None, str]:
    settings = design.study.questionnaire
    if barred := [
        arm
        for arm in _arms(design, goal.contrast)
        if arm in design.protocol.barred(design.protocol.roles)
    ]:
        return None, f"People are not put in {', '.join(barred)}, so this contrast is for models."
    if not goal.spread.answers:
        return None, "People's answers vary, so their number needs --sd-answers."
    each = min(settings.items or items, items)
    needed = goal.participants(settings.design, items, each)
    how = f"design {settings.design}, each answering {each} of {items} items"
    if needed is None:
        return None, f"No number of participants is enough ({how}). Add items."
    return needed, f"People: {needed:,} valid participants in these arms together ({how})."


def _dollars(cost: float) -> str:
    return "<$0.01" if 0 < cost < 0.01 else f"${cost:,.2f}"
