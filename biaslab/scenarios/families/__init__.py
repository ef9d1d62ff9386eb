"""Code that the studies of one family share. Like them, it uses the public API alone."""
