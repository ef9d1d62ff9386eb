"""Hashes, and the random generators that follow from them. Stored keys depend on all of this."""

import hashlib
import json
import random
from typing import Any

_CANONICAL = json.JSONEncoder(sort_keys=True, ensure_ascii=False, separators=(",", ":"))
_NUMBER_DIGITS = 6


def canonical(data: Any) -> str:
    """JSON that is equal whenever the data are."""
    return _CANONICAL.encode(data)


def digest(*parts: Any) -> str:
    """A 128-bit name for JSON data, stable across processes and releases."""
    encoded = canonical(parts).encode(errors="surrogatepass")
    return hashlib.blake2b(encoded, digest_size=16).hexdigest()


def numbered(key: str, repeat: int) -> str:
    """The key of one repeat of a prompt.

    The repeats' keys differ only at the end, so they lie together in the database's index, which
    makes storing them fast.
    """
    return f"{key}{repeat:0{_NUMBER_DIGITS}x}"


def unnumbered(key: str) -> str:
    """The key of the prompt, from that of one of its repeats."""
    return key[:-_NUMBER_DIGITS]


def seeded(*parts: Any) -> random.Random:
    """A random generator that depends on the parts, which are JSON data, and on nothing else."""
    return random.Random(int(digest(*parts), 16))
