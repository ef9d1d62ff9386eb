"""Indexes and counters that keep a page's cost flat. A part of schema step 4."""

STATEMENTS: tuple[str, ...] = ()
