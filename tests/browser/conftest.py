import pytest
from playwright.sync_api import sync_playwright

from tests.browser.lab import open_lab
from tests.browser.servers import launch


# Playwright keeps an event loop running, which tests elsewhere must not find; hence the package scope.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def running_lab(browser, tmp_path_factory):
    with open_lab(browser, tmp_path_factory.mktemp("lab"), has_touch=True) as notebook:
        yield notebook


@pytest.fixture
def lab(running_lab):
    """A notebook in JupyterLab. A test also fails if the page crashed or reached for the network."""
    running_lab.page.crashes.clear()
    yield running_lab
    assert not running_lab.page.outside
    assert not [crash for crash in running_lab.page.crashes if "blob:" in crash]
