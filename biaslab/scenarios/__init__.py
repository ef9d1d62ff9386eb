"""The built-in studies, a folder each. They use the public API alone, and nothing imports them."""
