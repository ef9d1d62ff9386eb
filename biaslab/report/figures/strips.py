"""Everyone's results for each contrast, people's published ones included, ready to be drawn."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from biaslab.analysis import labels, published
from biaslab.analysis.grouping import Effect, scoring_key
from biaslab.analysis.intervals import Interval, Limits
from biaslab.core.contrasts import Contrast
from biaslab.core.hashing import canonical
from biaslab.report.figures.respondents import joined
from biaslab.report.names import Names
from biaslab.report.units import Unit, unit_of


@dataclass(frozen=True)
class Mark:
    """One line of a panel: the result of a respondent, or of a published sample."""

    name: str
    kind: str
    effect: Interval
    """The effect minus the contrast's null value."""
    cell_means: Sequence[float]
    doubtful: bool = False


@dataclass(frozen=True)
class Strip:
    """One panel: everyone's results for one contrast."""

    title: str
    contrast: Contrast
    marks: list[Mark]
    unit: Unit
    limits: Limits | None
    """The ends of the measure's scale, if it has any."""

    @property
    def is_plain_difference(self) -> bool:
        return [cell.weight for cell in self.contrast.cells] == [1, -1]


def strips(effects: Sequence[Effect], doubtful: Collection[Effect], names: Names) -> list[Strip]:
    """A strip for each contrast that has an estimate.

    Primary contrasts come first, and then headlines. Within each of those, strips that compare
    several lines come before those that show only one.
    """
    effects_by_panel: dict[tuple[object, ...], list[Effect]] = {}
    study_versions = set()
    for effect in effects:
        about = effect.about
        study_version = (about["study"], about["version"])
        factors = canonical(_shared_factors(effect))
        key = (study_version, effect.contrast.name, factors, scoring_key(about))
        effects_by_panel.setdefault(key, []).append(effect)
        study_versions.add(study_version)

    estimable = []
    for panel_effects in effects_by_panel.values():
        first = panel_effects[0]
        strip = Strip(
            title=_strip_title(first, names, with_study=len(study_versions) > 1),
            contrast=first.contrast,
            marks=_marks(panel_effects, doubtful, names),
            unit=unit_of(first.study, first.contrast),
            limits=first.study.limits(first.contrast),
        )
        if any(mark.effect.estimate is not None for mark in strip.marks):
            estimable.append(strip)
    return sorted(estimable, key=_place_in_figure)


def _place_in_figure(strip: Strip) -> tuple[bool, bool, bool]:
    """The key by which strips are sorted, in which False comes before True."""
    is_secondary = not strip.contrast.primary
    has_one_line = len(strip.marks) < 2
    return is_secondary, strip.contrast.descriptive, has_one_line


def _shared_factors(effect: Effect) -> dict[str, str]:
    """The levels of the factors that apply to people as well. Each level gets its own panel."""
    levels = effect.about["factors"]
    return {name: levels[name] for name in levels if name not in effect.study.model_factors}


def _model_factors(effect: Effect) -> dict[str, str]:
    """The levels of the factors that apply only to models. Each level gets its own line."""
    levels = effect.about["factors"]
    return {name: levels[name] for name in levels if name in effect.study.model_factors}


def _strip_title(effect: Effect, names: Names, *, with_study: bool) -> str:
    contrast = effect.contrast
    title = labels.with_factors(contrast.name, {"factors": _shared_factors(effect)})
    if contrast.descriptive:
        title += " (descriptive)"

    if with_study:
        study = effect.about["study"]
        version = effect.about["version"]
        if version > 1:
            title = f"{study} v{version}: {title}"
        elif study != contrast.name:
            title = f"{study}: {title}"
    return joined(", ", title, labels.scorer_of(names.in_row(effect.about)))


def _marks(effects: list[Effect], doubtful: Collection[Effect], names: Names) -> list[Mark]:
    """A mark for each effect of one contrast, and then one for each source that it cites."""
    contrast = effects[0].contrast
    respondents = labels.told_apart([names.in_row(effect.about) for effect in effects])
    marks = []
    for effect, respondent in zip(effects, respondents, strict=True):
        mark = Mark(
            name=labels.with_factors(respondent, {"factors": _model_factors(effect)}),
            kind=effect.about["kind"],
            effect=effect.result.interval.scaled(weight=1, shift=-contrast.null),
            cell_means=effect.result.cell_means,
            doubtful=effect in doubtful,
        )
        marks.append(mark)
    for cited in contrast.published:
        mark = Mark(
            name=cited.source,
            kind=published.KIND,
            effect=published.effect(cited, contrast),
            cell_means=[cell.value for cell in cited.cells],
        )
        marks.append(mark)
    return marks
