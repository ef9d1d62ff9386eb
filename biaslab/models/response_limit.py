"""A cap on the size of a server's response, so that one that never ends cannot fill the memory."""

from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from biaslab.models.failures import ResponseTooLargeError

MAX_MB = 32
_BYTES_PER_MB = 2**20

_is_limited = ContextVar("is_limited", default=True)


@contextmanager
def no_limit() -> Iterator[None]:
    """For the results of a batch, which are thousands of replies in one response."""
    token = _is_limited.set(False)
    try:
        yield
    finally:
        _is_limited.reset(token)


def check_size(size: int) -> None:
    """`size` is how many bytes of a response have been read so far."""
    if size > MAX_MB * _BYTES_PER_MB:
        raise ResponseTooLargeError(f"a reply is larger than the limit of {MAX_MB} MB")


async def limit_response(response: Any) -> None:
    """An httpx hook, which runs before the body is read. httpx has no such limit of its own."""
    if not _is_limited.get():
        return
    read_chunks = response.aiter_bytes

    async def read_within_limit(chunk_size: int | None = None) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in read_chunks(chunk_size):
            size += len(chunk)
            check_size(size)
            yield chunk

    response.aiter_bytes = read_within_limit
