"""A workbench served from a thread, and a Chromium to drive it."""

import shutil
import threading
from contextlib import contextmanager

import httpx

from loader.workbench.project import Project
from loader.workbench.server import listening

NO_CHROMIUM = "no Chromium on PATH: install it (on Debian, the package chromium) to run the browser tests"
# The shell is Playwright's own choice: the same engine, which with no browser around it takes half the time.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def find_chromium():
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)
        yield browser
        browser.close()


class Served:
    def __init__(self, address, http):
        self.address, self.http = address, http

    def post(self, view, /, **said):
        return self.http.post(f"api/{view}", json=said)

    def ask(self, view, /, **said):
        response = self.post(view, **said)
        assert response.status_code == 200, response.text
        return response.json()

    def act(self, view, /, **said):
        """On the current revision and page, as a browser that is up to date would."""
        if view == "change" and "page" in said and "digest" not in said:
            said["digest"] = self.ask("page", page=said["page"])["digest"]
        return self.ask(view, revision=self.ask("state")["revision"], **said)

    def finish(self, view, /, **said):
        """Start a job, and give its result."""
        job = self.ask(view, **said)
        while not job["over"]:
            job = self.ask("job", job=job["job"])
        assert not job["failure"]
        return job["result"]

    @property
    def pages(self):
        return [one["name"] for one in self.ask("state")["pages"]]


@contextmanager
def served(**settings):
    with listening(Project(**settings)) as server:
        thread = threading.Thread(target=server.run, daemon=True)
        thread.start()
        try:
            # It speaks no TLS, and reading the certificates would take longer than most tests.
            with httpx.Client(base_url=server.address, verify=False, trust_env=False, timeout=60) as http:
                yield Served(server.address, http)
        finally:
            server.stop()
            thread.join()
