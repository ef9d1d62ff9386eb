"""A reference is the text by which a study names its code: `FILE.py:NAME` or `MODULE:NAME`."""

BUILT_IN_PACKAGE = "biaslab.scenarios"


def is_reference(text: str) -> bool:
    return ":" in text


def place_of(reference: str) -> str:
    """The file or the module. A path on Windows has a colon of its own, so the last one counts."""
    return reference.rpartition(":")[0]


def name_of(reference: str) -> str:
    return reference.rpartition(":")[2]


def is_built_in(reference: str) -> bool:
    return reference.startswith(f"{BUILT_IN_PACKAGE}.")
