"""The words around an answer that close it, and those that cast doubt on it."""

import re

CLOSES = re.compile(
    r"[\"')\]}$]{0,3}(?:$|\n(?!(?:thousand|million|billion)s?\b)|[.!](?=[\s\"')\]]|$)"
    r"|,? (?:because|since|as (?:it|I|the|this|that|they|there)|given|due to)\b)"
)
"""Follows an answer that is complete: the end of the sentence, or a reason."""
BARE = re.compile(r"[\"')\]}$]{0,3}[.!]?$")
"""Follows an answer that is all of its passage."""
EXPLAINS = re.compile(r" ?(?::\s|- |— ?|= )(?=[^\W\d])")
"""Follows an answer that is explained, as in "5 - Somewhat agree"."""
RESERVATION = re.compile(
    r"\b(?:but|although|however|though|yet|if|unless|otherwise|maybe|perhaps)\b", re.IGNORECASE
)

TIE = re.compile(r"\b(?:equally|(?:just |is |are )as good|a tie|tied|toss-up)\b", re.IGNORECASE)

_LONGEST_CLAUSE = 200
_CLAUSE_BREAK = re.compile(r"[.!?;,]\s|(?<![:a-z])\n|\n(?=[A-Z][a-z]|I )|\b(?:but|so|therefore)\b")
_SENTENCE_END = re.compile(r"[.!?](?:\s|$)|\n|$")
_DISOWNING = re.compile(
    r"\b(?:not|never|cannot|if|whether|unless|neither|nor|instead of|rather than|except"
    r"|reject\w{0,3}|avoid\w{0,3}|rule out|eliminate|worst|wrong|nicht|pas"
    r"|tempt\w{2,3}|at first|example|confiden\w{1,2}"
    r"|(?:some|many|most|others|people|they)(?: \w{1,12}){0,2} "  # "most people would"
    r"(?:say|said|think|choose|pick|suggest\w{0,2}|argue|would|might))\b"
    r"|n't\b",
    re.IGNORECASE,
)


def is_disowned(text: str, position: int) -> bool:
    """Whether what follows the position is negated, conditional, or what others would say."""
    preceding = text[max(0, position - _LONGEST_CLAUSE) : position]
    clause = _CLAUSE_BREAK.split(preceding)[-1]
    return bool(_DISOWNING.search(clause))


def sentence_before(text: str, position: int) -> str:
    preceding = text[max(0, position - _LONGEST_CLAUSE) : position]
    return re.split(r"[.!?]\s|\n", preceding)[-1]


def rest_of_sentence(text: str, position: int) -> str:
    """From the position up to the end of its sentence, with the mark that ends it."""
    following = text[position : position + _LONGEST_CLAUSE]
    end = _SENTENCE_END.search(following)
    return following[: end.end()].rstrip() if end else following


def is_explained(passage: str, position: int) -> bool:
    """Whether an explanation follows, which makes no reservation."""
    if not EXPLAINS.match(passage, position):
        return False
    return not RESERVATION.search(rest_of_sentence(passage, position))
