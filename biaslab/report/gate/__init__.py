"""The gate: whether a release is shown to be no more biased than a reference."""
