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
from biaslab.report.figures import STYLE
from biaslab.report.own_results import StudyResults


@dataclass(frozen=True)
class OwnFigure:
    """A study's function that draws a figure, with the results that it is given."""

    reference: str
    """The name by which the study refers to the function."""
    results: StudyResults

    @property
    def kind(self) -> str:
        """The function's name, by which a user asks for the figure."""
        return name_of(self.reference)

    @property
    def is_of_a_paper(self) -> bool:
        declared = self.results.study.figures
        return any(figure.paper and figure.kind == self.reference for figure in declared)

    @property
    def caption(self) -> str:
        """The study, and the first paragraph of the function's docstring."""
        docstring = inspect.getdoc(code.find_function(self.reference)) or self.kind
        first_paragraph = " ".join(docstring.split("\n\n")[0].split())
        return f"{self.results.study.name} (version {self.results.version}): {first_paragraph}"

    def draw(self) -> Figure | None:
        """The figure, or None if the function finds nothing to draw."""
        with code.running(self.reference) as draw, matplotlib.rc_context(STYLE):
            figure = draw(self.results)
        if figure is not None and not isinstance(figure, Figure):
            raise InputError(f"{self.reference} must return a matplotlib Figure, or None.")
        return figure


def own_figures(all_results: Iterable[StudyResults]) -> dict[str, OwnFigure]:
    """The figures by name: the kind, with the study and version if several have that kind."""
    figures = []
    for results in all_results:
        figures += [OwnFigure(reference, results) for reference in figures_of(results.study)]
    uses_of_kind = Counter(figure.kind for figure in figures)
    figures_by_name = {}
    for figure in figures:
        name = figure.kind
        if uses_of_kind[name] > 1:
            name += f"-{figure.results.study.name}-v{figure.results.version}"
        figures_by_name[name] = figure
    return figures_by_name
