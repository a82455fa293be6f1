import os
from contextlib import ExitStack

import pytest

import loader
from tests.commands import site, workplace  # noqa: F401
from tests.workbench import serving


@pytest.fixture
def start():
    """`start(*sources)` serves a workbench in the working folder, on its goods model unless told otherwise."""
    with ExitStack() as stack:

        def start(*sources, **settings):
            usual = {"ontology": ["goods.ttl"], "schema": "goods.odl", "sources": list(map(loader.Source, sources))}
            usual["options"] = loader.Options(fetch=loader.FetchOptions(delay=0, retries=0))
            return stack.enter_context(serving.served(**usual | settings))

        yield start


# Not for the whole session: while Playwright runs, no other test on this worker could start an event loop.
@pytest.fixture(scope="package")
def window():
    """One tab at a laptop's size for all the tests, since each new one starts several processes."""
    from playwright.sync_api import expect

    if serving.find_chromium() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(serving.NO_CHROMIUM)
    expect.set_options(timeout=30_000)
    with serving.chromium() as browser:
        yield browser.new_page(viewport={"width": 1366, "height": 768}, reduced_motion="reduce")


@pytest.fixture
def tab(window, start):
    """Each workbench has a port of its own, so nothing is left of the last. An error in a script fails the test.

    It leaves the page before the workbenches of `start` stop, which would fail a request that is under way.
    """
    errors = []

    def note(error):
        errors.append(error)

    window.on("pageerror", note)
    yield window
    window.goto("about:blank")
    window.remove_listener("pageerror", note)
    assert errors == []
