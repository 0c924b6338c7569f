import pytest

from tests.narrator.formats.browser import PROGRAM
from tests.narrator.web.served import Served


@pytest.fixture
def serve(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    tables = []

    def serve(lines):
        tables.append(Served(tmp_path / f"table-{len(tables)}.rivercity", lines))
        return tables[-1]

    yield serve
    for table in tables:
        table.stop()


@pytest.fixture(scope="module")
def chromium():
    if not PROGRAM:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=PROGRAM)


@pytest.fixture
def browser(chromium):
    yield chromium
    for context in chromium.contexts:
        context.close()
