"""Reading a paper's tables as a user sees them, and checking that its figures fit a page."""

from itertools import combinations

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from biaslab.report.own_results import paper_sheets

UNCHECKED = {"comprehension": None}


def sheets(results, *words):
    """The papers' sheets whose titles have all of the words."""
    found = paper_sheets(results._analysis.own_tables)
    return [sheet for sheet in found if all(word in sheet.title for word in words)]


def sheet(results, *words):
    [found] = sheets(results, *words)
    return found


def lines(results, *words):
    """The one such sheet's lines, each as a dict by header."""
    found = sheet(results, *words)
    return [dict(zip(found.headers, line, strict=True)) for line in found.body]


def texts(figure):
    """All that is written in the figure, with its lines joined again."""
    return [" ".join(text.get_text().split()) for text in figure.findobj(Text) if text.get_text()]


def assert_fits_a_page(figure, widest=4.3):
    """Its texts are large enough and inside it, and those around the panels do not overlap."""
    assert figure.get_figwidth() <= widest
    assert figure.get_figheight() <= 9.5
    renderer = FigureCanvasAgg(figure).get_renderer()
    figure.draw(renderer)
    assert min(text.get_fontsize() for text in figure.findobj(Text) if text.get_text()) >= 9
    written = [text for text in figure.texts if text.get_text()]
    boxes = {text: text.get_window_extent(renderer) for text in written}
    page = figure.bbox.padded(1)
    for text, box in boxes.items():
        assert page.contains(*box.min) and page.contains(*box.max), text
    for first, second in combinations(written, 2):
        assert not boxes[first].padded(-1).overlaps(boxes[second].padded(-1)), (first, second)
    whole = figure.get_tightbbox(renderer).transformed(figure.dpi_scale_trans)
    assert page.contains(*whole.min) and page.contains(*whole.max)


def texts_of_fitting(figure):
    assert_fits_a_page(figure)
    return texts(figure)
