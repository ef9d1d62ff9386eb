"""The public functions, which join the parts below them."""
