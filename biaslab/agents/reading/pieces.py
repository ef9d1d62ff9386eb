"""Reading the formatter's JSON. Nothing is repaired, and nothing may be reworded."""

import json

from biaslab.agents.reading.verdicts import UNPARSED, Reading
from biaslab.core.answers import Pieces


def read_pieces(text: str, answer: Pieces) -> Reading:
    try:
        data = json.loads(text[text.find("{") : text.rfind("}") + 1], strict=False)
    except (ValueError, RecursionError):
        return UNPARSED
    if set(data) != set(answer.keys):
        return UNPARSED
    source = " ".join(answer.source.split())
    for piece in data.values():
        if piece is not None and not (isinstance(piece, str) and " ".join(piece.split()) in source):
            return UNPARSED
    return "answered", {key: (data[key] or "").strip() or None for key in answer.keys}
