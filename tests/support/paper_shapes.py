"""Reading back the tables and figures that are in a paper's shape."""

from itertools import combinations

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from biaslab.report.own_results import paper_sheets


def sheets(results):
    return paper_sheets(results._analysis.own_tables)


def sheet(results, part_of_title):
    [found] = [each for each in sheets(results) if part_of_title in each.title]
    return found


def lines(results, part_of_title):
    """Each line of a table, as its cells by header."""
    found = sheet(results, part_of_title)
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
