"""Reading a paper's tables as a user sees them, and checking that its figures fit a page."""

from matplotlib.text import Text

from biaslab.report.own_results import paper_sheets

UNCHECKED = {"comprehension": None}


def sheets(results, *words):
    """The papers' sheets whose titles have all of the words."""
    found = paper_sheets(results._analysis.own_tables)
    return [sheet for sheet in found if all(word in sheet.title for word in words)]


def lines(results, *words):
    """The one such sheet's lines, each as a dict by header."""
    [sheet] = sheets(results, *words)
    return [dict(zip(sheet.headers, line, strict=True)) for line in sheet.body]


def texts_of_fitting(figure):
    """The figure's texts, after checking that it fits a page and that none is small or cut off."""
    width, height = figure.get_size_inches()
    assert width <= 4.6 and height <= 9.5
    figure.draw_without_rendering()
    box = figure.get_tightbbox()
    assert box.x0 >= 0 and box.y0 >= 0 and box.x1 <= width and box.y1 <= height
    texts = [text for text in figure.findobj(Text) if text.get_text() and text.get_visible()]
    assert min(text.get_fontsize() for text in texts) >= 9
    return [" ".join(text.get_text().split()) for text in texts]
