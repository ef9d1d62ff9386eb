"""`biaslab.studies` and `biaslab.catalogue`."""

from biaslab.loading.catalogue import installed
from biaslab.loading.listing import listing_of


def studies() -> dict[str, str]:
    """The name and description of each installed study."""
    return {name: listing_of(name).description for name in installed()}


def catalogue() -> list[dict[str, str | None]]:
    """The `name`, `description`, `kind` and `family` of each installed study."""
    return [{"name": name} | listing_of(name)._asdict() for name in installed()]
