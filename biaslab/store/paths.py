"""Where results go by default. It imports nothing, so that `biaslab --help` can show it at once."""

DEFAULT_DB = "biaslab.db"
