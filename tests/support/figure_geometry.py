"""Where a figure's texts fall when it is drawn."""

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

LEAST_POINTS = 9
TOLERANCE_INCHES = 0.02  # a text's box is a little larger than its ink


def drawn_texts(figure):
    """Each text with its box in inches. Matplotlib also holds ticks that it never draws."""
    texts = {}
    draw = Text.draw

    def recording_draw(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            box = Text.get_window_extent(text, renderer)
            texts[text] = box.transformed(figure.dpi_scale_trans.inverted())

    Text.draw = recording_draw
    try:
        FigureCanvasAgg(figure)
        figure.draw_without_rendering()
    finally:
        Text.draw = draw
    return {text: box.padded(-TOLERANCE_INCHES) for text, box in texts.items()}


def faults_of(figure):
    """Texts that are too small, reach beyond the figure, or lie on each other."""
    texts = drawn_texts(figure)
    width, height = figure.get_size_inches()
    faults = []
    for text, box in texts.items():
        if text.get_fontsize() < LEAST_POINTS:
            faults.append(f"too small: {text.get_text()!r}")
        if box.x0 < 0 or box.y0 < 0 or box.x1 > width or box.y1 > height:
            faults.append(f"clipped: {text.get_text()!r}")
    from_the_bottom = sorted(texts.items(), key=lambda entry: entry[1].y0)
    for place, (text, box) in enumerate(from_the_bottom):
        for other_text, other_box in from_the_bottom[place + 1 :]:
            if other_box.y0 > box.y1:
                break
            if box.overlaps(other_box):
                faults.append(f"overlap: {text.get_text()!r} and {other_text.get_text()!r}")
    return faults
