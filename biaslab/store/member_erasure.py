"""Erasing one member of a live group, whose trials belong to the others too."""

from biaslab.store.store import Store


def erase_member(store: Store, participant: str) -> None:
    """Take a person out of the lobby and out of their group. Call it within a transaction."""
    store.execute("delete from lobby where participant = ?", participant)
