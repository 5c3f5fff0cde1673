from typer.testing import CliRunner

from config.cli import app


def looplab(*arguments, **options):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)
