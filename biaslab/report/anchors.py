"""The ids by which one part of the page links to another."""

from biaslab.core.hashing import digest

_DIGITS = 10


def anchor(part: str, *key: object) -> str:
    """An id that is safe in an address, whatever the names in `key` hold."""
    return f"{part}-{digest([str(entry) for entry in key])[:_DIGITS]}"


def study_anchor(study: str, version: int) -> str:
    return anchor("study", study, version)


def replies_anchor(study: str, version: int, respondent: str = "") -> str:
    """Of a study's replies, or of those of one respondent, which is given by its full name."""
    return anchor("replies", study, version, respondent)
