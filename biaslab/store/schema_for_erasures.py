"""What lets an erasure travel with a merge. A part of schema step 4."""

STATEMENTS: tuple[str, ...] = ()
