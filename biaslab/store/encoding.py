"""Encoding the values of a batch of rows as JSON, without encoding any object twice."""

from collections.abc import Callable

from biaslab.core.hashing import canonical


def batch_encoder() -> Callable[[object], str]:
    """A `canonical` that remembers its results. Use it for one batch, in which no value changes.

    The repeats of a prompt share most of their objects, and encoding them again for each row is
    a large part of the time that a write takes. Dicts cannot be hashed, so the cache goes by an
    object's identity. It holds on to each object, or a later one could be given the same `id`.
    """
    cache: dict[int, tuple[object, str]] = {}

    def encode(value: object) -> str:
        identity = id(value)
        if identity not in cache:
            cache[identity] = (value, canonical(value))
        _, text = cache[identity]
        return text

    return encode
