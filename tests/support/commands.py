from typer.testing import CliRunner

from biaslab.cli.main import app


def cli(*args):
    """Runs a command in this process, which saves the seconds that a new one takes to start."""
    return CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False)
