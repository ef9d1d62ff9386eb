"""`biaslab.check`."""


def check() -> None: ...
