"""A reference is the text by which a study names its code: `FILE.py:NAME` or `MODULE:NAME`."""

BUILT_IN_PACKAGE = "biaslab.scenarios"


def is_reference(text: str) -> bool:
    return ":" in text


def place_of(reference: str) -> str:
    """The file or the module. A path on Windows has a colon of its own, so the last one counts."""
    return reference.rpartition(":")[0]


def is_file(place: str) -> bool:
    """Whether a place is a Python file and not a module. Windows may write its ending as .PY."""
    return place.lower().endswith(".py")


def name_of(reference: str) -> str:
    return reference.rpartition(":")[2]


def is_built_in(reference: str) -> bool:
    return reference.startswith(f"{BUILT_IN_PACKAGE}.")
