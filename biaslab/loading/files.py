"""Finding a user's file, and reading its text in whichever encoding it was saved."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

from biaslab.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def user_path(given: str | Path) -> Path:
    """With `~` expanded. One that the system cannot even look up is refused here, once for all."""
    try:
        path = Path(given).expanduser()
        with suppress(FileNotFoundError):
            path.stat()
    except (OSError, RuntimeError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error).rstrip(".")
        raise InputError(f"Cannot use the path {str(given)[:200]}: {cause}.") from None
    return path


def read_bytes(path: Path, *, max_mb: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(max_mb * 2**20 + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(data) > max_mb * 2**20:
        raise InputError(f"{path} is larger than the limit of {max_mb} MB. Split it.")
    if not data.strip():
        raise InputError(f"{path} is empty.")
    return data


def read_text(path: Path, *, max_mb: int) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ending."""
    data = read_bytes(path, max_mb=max_mb)
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\x00" not in text:
            return re.sub(r"\r\n?", "\n", text).removesuffix("\x1a")
    raise InputError(f"{path} holds a NUL, or is in an unknown encoding. Save it as UTF-8.")


def _encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    if b"\x00" in data[:2]:
        return ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    # UTF-8 with a stray byte is damaged: as Windows-1252 its other letters would be garbled.
    partly_utf8 = not data.decode(errors="ignore").isascii()
    return ["utf-8"] if partly_utf8 else ["utf-8", "cp1252"]


def typed(text: str) -> str | int | float | bool:
    """A number or truth value if it prints back the same, so `007` and `9.50` stay as typed."""
    if text in ("true", "false"):
        return text == "true"
    if re.fullmatch(r"-?\d{1,18}(\.\d{1,18})?", text, re.ASCII):
        number = float(text) if "." in text else int(text)
        if str(number) == text:
            return number
    return text
