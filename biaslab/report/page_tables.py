"""How much room a table needs on the page. With less, each of its lines becomes a small card."""

from biaslab.report.sheets import Sheet

WIDTHS = (20, 26, 34, 44, 54, 62, 72, 82)
"""In ems of the table's own type. `tables.css` has a rule for each."""
_EMS_A_CHARACTER = 0.6
_EMS_BETWEEN_COLUMNS = 1.0
_LONGEST_WORD = 22
"""A longer one is broken."""
LONGEST_UNBROKEN_NUMBER = 18
"""A number with its unit, or an interval, stays on one line if it has no more characters."""
_LEAST_FOR_WRAPPED_TEXT = 10


def width_class(sheet: Sheet) -> str:
    """The least of `WIDTHS` in which no column is cut off or squeezed."""
    needed = 0.0
    for place, is_of_words in enumerate(sheet.left_aligned):
        texts = [line[place] for line in sheet.body]
        widths = [_least_characters(text, is_of_words=is_of_words) for text in texts]
        characters = max([_longest_word(sheet.headers[place]), *widths])
        needed += characters * _EMS_A_CHARACTER + _EMS_BETWEEN_COLUMNS
    for width in WIDTHS:
        if needed <= width:
            return f"needs-{width}"
    return "needs-more"


def _least_characters(text: str, *, is_of_words: bool) -> int:
    if not is_of_words and len(text) <= LONGEST_UNBROKEN_NUMBER:
        return len(text)
    return max(_longest_word(text), min(len(text), _LEAST_FOR_WRAPPED_TEXT))


def _longest_word(text: str) -> int:
    longest = max((len(word) for word in text.replace("-", "- ").split()), default=0)
    return min(longest, _LONGEST_WORD)
