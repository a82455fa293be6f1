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
@pytest.fixture(scope="module")
def browser():
    if serving.find_chromium() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(serving.NO_CHROMIUM)
    with serving.chromium() as browser:
        yield browser


@pytest.fixture
def tab(browser):
    """At a laptop's size. An error in the app's scripts fails the test."""
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    errors = []
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        tab = context.new_page()
        tab.on("pageerror", lambda error: errors.append(error))
        yield tab
    assert errors == []
