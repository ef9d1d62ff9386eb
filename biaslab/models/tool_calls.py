"""Tool calls as servers write them."""

import json
from typing import Any

from biaslab.core.base import storable


def arguments_of(written: Any) -> Any:
    """A call's arguments as data. Arguments that are no valid JSON are kept as their text."""
    if written is None:
        return None
    text = written if isinstance(written, str) else json.dumps(written)
    try:
        arguments = json.loads(text or "{}")
        # Python's reader lets NaN and lone surrogates through, and neither can be stored.
        return json.loads(storable(json.dumps(arguments, ensure_ascii=False, allow_nan=False)))
    except ValueError:
        return storable(text)
