"""The papers' own tables and figures, gathered paper by paper for the page."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from biaslab.report.anchors import anchor
from biaslab.report.own_results import OwnTable, paper_sheets
from biaslab.report.page_figures import PageFigure
from biaslab.report.sheets import Sheet

_UNNAMED = "Further figures"


@dataclass
class PaperSection:
    name: str
    studies: set[str] = field(default_factory=set)
    sheets: list[Sheet] = field(default_factory=list)
    figures: list[PageFigure] = field(default_factory=list)

    @property
    def id(self) -> str:
        return anchor("paper", self.name)


def paper_sections(tables: Sequence[OwnTable], figures: Sequence[PageFigure]) -> list[PaperSection]:
    """A figure stands with the paper that its caption names, or else with its study's tables."""
    sections: dict[str, PaperSection] = {}
    for sheet in paper_sheets(tables):
        paper = _paper_in(sheet.title)
        sections.setdefault(paper, PaperSection(paper)).sheets.append(sheet)

    paper_by_study = {}
    for table in tables:
        for sheet in table.sheets:
            if sheet.topic == "paper":
                study = table.frame["study"].iloc[0]
                paper_by_study[study] = _paper_in(sheet.title)
                sections[_paper_in(sheet.title)].studies.add(study)

    for figure in figures:
        if figure.is_of_a_paper:
            paper = _paper_in(figure.caption)
            if paper not in sections:
                study_name = figure.study[0] if figure.study else ""
                paper = paper_by_study.get(study_name, _UNNAMED)
            sections.setdefault(paper, PaperSection(paper)).figures.append(figure)
    return list(sections.values())


def _paper_in(title: str) -> str:
    """A title starts with its paper, as in "Author (2020), Table 2: ..."."""
    paper, _, _ = title.partition(", ")
    return paper
