import json

import pytest
from typer.testing import CliRunner

from narrator.cli.main import build


class Shell:
    """The `rivercity` command, run in this process and in an empty folder."""

    def __call__(self, *arguments, status=0):
        result = CliRunner().invoke(build(), [str(it) for it in arguments], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json").stdout)


@pytest.fixture
def rivercity(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("RIVERCITY_LEDGER", raising=False)
    monkeypatch.setenv("COLUMNS", "80")
    return Shell()
