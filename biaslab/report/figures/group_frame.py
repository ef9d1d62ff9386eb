"""What stands around the panels of a group's figure: title, notes, legend and labels."""

from collections.abc import Sequence

from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from biaslab.report.figures import text
from biaslab.report.figures.opinions import Opinions
from biaslab.report.figures.respondents import joined
from biaslab.report.figures.style import WIDTH_INCHES

_MOST_LOG_TICKS = 4


def finish(
    figure: Figure,
    opinions: Opinions,
    inches: float,
    notes: Sequence[str],
    width: float = WIDTH_INCHES,
) -> Figure:
    """Add a title and a legend to panels that need `inches` of height.

    The notes become the figure's label. A file has no caption, so there they are written too.
    """
    note = " ".join(notes)
    if opinions.is_for_page:
        title = opinions.whose.title
        figure.set_label(note)
    else:
        title = joined("\n", opinions.whose.full_title, note)
        figure.set_label(" ".join(title.split()))
    inches += text.add_title(figure, title, width)
    # Alone, answers such as "yes" would not say what was measured.
    [legend_title, *other_measures] = opinions.declared.measures
    if opinions.are_numbers or other_measures:  # the axis or the panels name them
        legend_title = ""
    inches += text.add_legend(figure, text.legend_entries(figure), width, legend_title)
    figure.set_size_inches(width, inches)
    return figure


def label_plainly(axis: Axis) -> None:
    """A logarithmic axis gets 1,000 in place of a power of ten."""
    axis.set_major_locator(LogLocator(numticks=_MOST_LOG_TICKS))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.7g}"))
    axis.set_minor_formatter(NullFormatter())


def note_on_arms(arms: Sequence[str], most: int) -> list[str]:
    if len(arms) <= most:
        return []
    return [f"Only the first {most} of {len(arms):,} conditions and levels are drawn."]


def note_on_confederates(opinions: Opinions) -> list[str]:
    keys = opinions.study.group
    if keys and keys.scripted and not opinions.are_imported:
        return ["Scripted members are left out."]
    return []
