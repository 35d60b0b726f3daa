"""A real dashboard and a real browser, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

PATIENCE = 120
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_COUNT_RUNS = """
window.runs = 0;
new MutationObserver((changes) => {
  window.runs += changes.at(-1).target.dataset.testScriptState === "notRunning";
}).observe(document, {subtree: true, attributeFilter: ["data-test-script-state"]});
"""
_DRAWN = """(runs) => window.runs > runs
  && document.querySelector("[data-test-script-state=notRunning] .stHtml :is(h1, .notice)")
  && !document.querySelector("[data-testid=stSkeleton], [data-stale=true]")
  && [...document.querySelectorAll("[data-testid=stVegaLiteChart]")].every((chart) => chart.querySelector(".marks"))"""


def find_chromium():
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)


@contextmanager
def dashboard(archive, log=None, **environment):
    """The command itself, run from an empty folder. Gives its address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = ["dashboard", "--archive", str(archive.resolve()), "--port", str(port), "--no-browser"]
    environment = {**os.environ, "LETTERBOOK_PASSWORD": "", **environment}
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            [sys.executable, "-m", "letterbook", *command], cwd=folder, env=environment, stderr=log
        ) as server,
    ):
        try:
            deadline = time.monotonic() + PATIENCE
            while not _listening(port):
                assert server.poll() is None and time.monotonic() < deadline, "The dashboard did not start"
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


class Visitor:
    """Each step returns once the page is drawn."""

    def __init__(self, browser, address, **settings):
        self.address = address
        self.page = browser.new_page(viewport={"width": 1400, "height": 1000}, **settings)
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.add_init_script(_COUNT_RUNS)

    def load(self, path=""):
        self.page.goto(self.address + path)
        self.wait()

    def wait(self, runs=0):
        self.page.wait_for_function(_DRAWN, arg=runs)

    @contextmanager
    def step(self):
        runs = self.page.evaluate("window.runs")
        yield self.page
        self.wait(runs)

    def go(self, path):
        """As a link would."""
        with self.step() as page:
            page.evaluate("(href) => Object.assign(document.createElement('a'), {href}).click()", self.address + path)

    def click(self, target):
        with self.step():
            target.first.click()

    def type(self, label, text):
        with self.step() as page:
            page.get_by_role("textbox", name=label).fill(text)
            page.keyboard.press("Enter")

    def table(self, name):
        return self.page.get_by_role("table", name=name)

    @property
    def text(self):
        return self.page.get_by_test_id("stMain").inner_text()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
