"""An installation in a folder of its own, driven by its command line as an operator would."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

from marketdaily.isolation import CLOSED_PORT, closed_environment
from simulator.market import generate
from tests.factories import FRIDAY, taipei
from tests.ports import free_port

ROOT = Path(__file__).resolve().parents[3]


class Installation:
    def __init__(self, folder, **environment):
        self.folder, self.home, self.port = folder, folder / "installed", free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        # What the home folder's .env is to set must not be in the environment, which would win.
        closed = {k: v for k, v in closed_environment(self.home).items() if v == CLOSED_PORT}
        self.environment = closed | {
            "PATH": os.environ["PATH"],
            "PYTHONPATH": str(ROOT),
            "MARKETDAILY_HOME": str(self.home),
            "DJANGO_SETTINGS_MODULE": "tests.marketdaily.operations.settings",
            **environment,
        }
        self.at(6, 30)

    def at(self, hour, minute=0):
        self.environment["INSTALLATION_CLOCK"] = taipei(FRIDAY, hour, minute).isoformat()

    def start(self, *arguments, **options):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        command = [sys.executable, "-m", "marketdaily", *map(str, arguments)]
        return subprocess.Popen(
            command, cwd=self.folder, env=self.environment, text=True, **pipes | options
        )

    def run(self, *arguments, typed="", fails=False):
        """Return standard output, or standard error of a command that is meant to fail."""
        process = self.start(*arguments)
        out, err = process.communicate(typed, timeout=300)
        assert bool(process.returncode) == fails, out + err
        return err if fails else out

    def python(self, code):
        return self.run("shell", "--verbosity=0", "--command", code).strip()

    @contextmanager
    def serving(self):
        """Serve the site, and yield the file that its log goes to."""
        log = self.folder / "serve.log"
        with log.open("w") as file:
            process = self.start("serve", "--web-only", "--port", self.port, stderr=file)
        try:
            while not self._answers():
                assert process.poll() is None, log.read_text()
                time.sleep(0.1)
            yield log
        finally:
            process.kill()
            process.communicate()

    def _answers(self):
        try:
            return httpx.get(f"{self.url}/health/", timeout=60).is_success
        except httpx.ConnectError:
            return False


def probed_market():
    """Return a simulated market that has the two codes which `doctor` asks the feeds for."""
    market = generate(4, 4, FRIDAY, 80)
    market.tw[1].symbol, market.us[1].symbol = "2330", "AAPL"
    return market


def submit(browser, url, **fields):
    """Open a page and post its form, as a browser would."""
    page = browser.get(url)
    token = browser.cookies["csrftoken"]
    return browser.post(
        page.url, data=fields, headers={"X-CSRFToken": token, "Referer": str(page.url)}
    )
