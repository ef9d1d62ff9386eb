"""Finding a user's file, and reading its text in whichever encoding it was saved."""

import math
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from biaslab.errors import InputError

BYTES_PER_MB = 2**20

# What charset-normalizer may choose from. It judges by how much a sample looks like prose, and so
# takes some short tables in UTF-8 for Windows-1252. With a sample of one character, the first
# encoding that is valid wins.
_USUAL: dict[str, Any] = {"cp_isolation": ["utf_8", "utf_16", "utf_32", "cp1252"], "chunk_size": 1}
# UTF-16 with no byte order mark is on offer only for a file that starts with a zero byte, since
# nearly any bytes are valid in it.
_WIDE: dict[str, Any] = {"cp_isolation": ["utf_32", "utf_16_le", "utf_16_be"]}
_UTF_8_READ_AS_1252 = re.compile("Ã[¡-¿]|â€")  # as in MÃ¼ller for Müller
_OTHER_LINE_ENDINGS = re.compile(r"\r\n?")
_DOS_END_OF_FILE = "\x1a"
_PLAIN_NUMBER = re.compile(r"-?\d{1,18}(\.\d{1,18})?", re.ASCII)  # 12 or -0.5, but not 1e3
_MOST_PATH_CHARACTERS_QUOTED = 200


def user_path(name: str | Path) -> Path:
    """A path that a user gave, with `~` expanded. It need not exist.

    A path that the system cannot even look up is refused here, so later code need not expect one.
    """
    try:
        path = Path(name).expanduser()
        with suppress(FileNotFoundError):
            path.stat()
    except (OSError, RuntimeError, ValueError) as error:
        cause = getattr(error, "strerror", None)
        if not cause:
            cause = str(error).rstrip(".")
        quoted = str(name)[:_MOST_PATH_CHARACTERS_QUOTED]
        raise InputError(f"Cannot use the path {quoted}: {cause}.") from None
    return path


def read_bytes(path: Path, *, max_mb: int) -> bytes:
    """The content of a file, which must be neither blank nor larger than `max_mb`."""
    max_bytes = max_mb * BYTES_PER_MB
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(data) > max_bytes:
        raise InputError(f"{path} is larger than the limit of {max_mb} MB. Split it.")
    if not data.strip():
        raise InputError(f"{path} is empty.")
    return data


def read_text(path: Path, *, max_mb: int) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ending."""
    from charset_normalizer import from_bytes

    data = read_bytes(path, max_mb=max_mb)
    choices = _WIDE if b"\x00" in data[:2] else _USUAL
    decoded = from_bytes(
        data, steps=1, threshold=math.inf, preemptive_behaviour=False, **choices
    ).best()
    if decoded is None or "\x00" in str(decoded):
        raise InputError(f"{path} holds a NUL, or is in an unknown encoding. Save it as UTF-8.")
    text = str(decoded)
    if decoded.encoding == "cp1252" and _UTF_8_READ_AS_1252.search(text):
        raise InputError(f"{path} mixes two encodings. Save it as UTF-8, and check its accents.")
    return _OTHER_LINE_ENDINGS.sub("\n", text).removesuffix(_DOS_END_OF_FILE)


def typed(text: str) -> str | int | float | bool:
    """The text as a number or a truth value, if that prints back the same.

    So `007` and `9.50` stay as they were typed.
    """
    if text in ("true", "false"):
        return text == "true"
    if _PLAIN_NUMBER.fullmatch(text):
        number = float(text) if "." in text else int(text)
        if str(number) == text:
            return number
    return text
