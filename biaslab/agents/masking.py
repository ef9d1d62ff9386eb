"""Taking out of a text what would tell its scorer the condition."""

import re
from collections.abc import Sequence

from biaslab.core.templates import mentions

_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?])\s+|(?<=[.!?][\"'”’)])\s+|\s*\n\s*")
_BETWEEN_CLAUSES = re.compile(
    r"""
    (?<=[,;:]) \s+                                    # after a comma, a semicolon or a colon
    | \s+ (?=[-–—] \s | \() | (?=—)                   # before a dash or a bracket
    | \s+ (?=(?:and|but|because|since|as|so|which|although|though|while) \s)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LOOSE_START = re.compile(r"^(?:[-–—\s]|(?:and|but|because|since|so)\s)+", re.IGNORECASE)


def masked(text: str, phrases: Sequence[str]) -> str:
    """The text without each clause that has one of the phrases. It is empty if all have one.

    Nothing marks the gap, since a mark would itself tell the scorer that something was said.
    """
    if not mentions(text, phrases):
        return text
    sentences = [_masked_sentence(sentence, phrases) for sentence in _BETWEEN_SENTENCES.split(text)]
    rest = " ".join(sentence for sentence in sentences if sentence)
    if mentions(rest, phrases):  # a phrase that runs over two clauses
        return ""
    return rest


def _masked_sentence(sentence: str, phrases: Sequence[str]) -> str:
    if not mentions(sentence, phrases):
        return sentence
    clauses = _BETWEEN_CLAUSES.split(sentence)
    rest = " ".join(clause for clause in clauses if not mentions(clause, phrases))
    # What is left is made to look like any other sentence.
    rest = _LOOSE_START.sub("", rest).rstrip(",;:.!? ")
    if not rest:
        return ""
    return f"{rest[0].upper()}{rest[1:]}."
