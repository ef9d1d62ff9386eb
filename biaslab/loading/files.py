"""Finding a user's file, and reading its text in whichever encoding it was saved."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

from biaslab.errors import InputError

BYTES_PER_MB = 2**20

# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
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
    data = read_bytes(path, max_mb=max_mb)
    for encoding in _possible_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\x00" not in text:
            return _OTHER_LINE_ENDINGS.sub("\n", text).removesuffix(_DOS_END_OF_FILE)
    raise InputError(f"{path} holds a NUL, or is in an unknown encoding. Save it as UTF-8.")


def _possible_encodings(data: bytes) -> list[str]:
    """The encodings to try, in order."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return [encoding]
    # UTF-16 without a mark shows in the zero byte before or after its first Latin letter.
    if data[:1] == b"\x00":
        return ["utf-16-be"]
    if data[1:2] == b"\x00":
        return ["utf-16-le"]
    # UTF-8 with a stray byte is damaged: as Windows-1252 its other letters would be garbled.
    has_utf8_letters = not data.decode(errors="ignore").isascii()
    if has_utf8_letters:
        return ["utf-8"]
    return ["utf-8", "cp1252"]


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
