"""The figures that a study's own functions draw."""

import inspect
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import matplotlib
from matplotlib.figure import Figure

from biaslab.core.references import name_of
from biaslab.errors import InputError
from biaslab.loading import code
from biaslab.loading.study_code import figures_of
from biaslab.report.figures.style import STYLE
from biaslab.report.study_results import StudyResults


@dataclass(frozen=True)
class OwnFigure:
    """A study's function that draws a figure, with the results that it is given."""

    reference: str
    """The name by which the study refers to the function."""
    all_results: list[StudyResults]
    """Those of one study version, or for a joint figure those of all that declare it."""
    is_joint: bool = False

    @property
    def study(self) -> tuple[str, int] | None:
        """The name and version, or None for a joint figure."""
        if self.is_joint:
            return None
        [results] = self.all_results
        return results.study.name, results.version

    @property
    def kind(self) -> str:
        """The function's name, by which a user asks for the figure."""
        return name_of(self.reference)

    @property
    def is_of_a_paper(self) -> bool:
        declared = self.all_results[0].study.figures
        return any(figure.paper and figure.kind == self.reference for figure in declared)

    @property
    def caption(self) -> str:
        """The first paragraph of the function's docstring."""
        docstring = inspect.getdoc(code.find_function(self.reference)) or self.kind
        return " ".join(docstring.split("\n\n")[0].split())

    def draw(self) -> Figure | None:
        """The figure, or None if the function finds nothing to draw."""
        results = self.all_results if self.is_joint else self.all_results[0]
        with code.running(self.reference) as draw, matplotlib.rc_context(STYLE):
            figure = draw(results)
        if figure is not None and not isinstance(figure, Figure):
            raise InputError(f"{self.reference} must return a matplotlib Figure, or None.")
        return figure


def own_figures(all_results: Iterable[StudyResults]) -> dict[str, OwnFigure]:
    """The figures by name: the kind, with the study and version if several have that kind."""
    figures = []
    joint_results: dict[str, list[StudyResults]] = {}
    for results in all_results:
        joint = {figure.kind for figure in results.study.figures if figure.joint}
        for reference in figures_of(results.study):
            if reference in joint:
                joint_results.setdefault(reference, []).append(results)
            else:
                figures.append(OwnFigure(reference, [results]))
    for reference, shared_results in joint_results.items():
        figures.append(OwnFigure(reference, shared_results, is_joint=True))

    uses_of_kind = Counter(figure.kind for figure in figures)
    figures_by_name = {}
    for figure in figures:
        name = figure.kind
        if uses_of_kind[name] > 1:
            first_results = figure.all_results[0]
            name += f"-{first_results.study.name}-v{first_results.version}"
        figures_by_name[name] = figure
    return figures_by_name
