"""Firefox on this machine. The gallery has its hard pages."""

import os
import shutil
import tempfile
from http.server import BaseHTTPRequestHandler
from pathlib import Path

from browsers import BrowserTest
from driver import PATIENCE, main, wait
from sketch import chain, step
from team import Signal

FIREFOX = ("--device", "firefox")
OPEN = step("open", "open_url", url="/", timeout=60_000)


def processes_in(folder):
    def names_it(process):
        try:
            return str(folder).encode() in (process / "environ").read_bytes()
        except OSError:
            return False

    return [each for each in Path("/proc").glob("[0-9]*") if names_it(each)]


class Firefox(BrowserTest):
    def test_a_whole_flow_with_an_environment(self):
        size, agent = self.check_a_whole_flow(*FIREFOX)
        self.assertEqual(size, [1280, 720])
        self.assertIn("Firefox", agent)

    def test_it_asks_a_proxy_for_nothing_but_the_site(self):
        asked = []

        class Proxy(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200 if self.command == "GET" else 502)
                self.send_header("Content-Type", "text/html")
                self.end_headers()
                self.wfile.write(b"By proxy")

            do_POST = do_CONNECT = do_GET

            def log_message(self, *unused):
                asked.append(self.path)

        proxy = f"127.0.0.1:{self.serve(Proxy).server_port}"
        # Its services start once it is idle.
        self.run_steps([OPEN, step("v", "check_text", expected="By proxy"),
                        step("w", "wait", duration=5000)], *FIREFOX,
                       base_url="http://staging.test", proxy=proxy)
        self.assertEqual({each for each in asked if "//staging.test/" not in each}, set())

    def test_what_it_cannot_do_is_said_before_any_step(self):
        for last, settings, cause in [
            (step("a", "check_audio"), {}, "Sound can be checked only in Chromium"),
            (step("k", "press_key", key="ChannelUp"), {}, "The key ChannelUp cannot"),
            (step("r", "reload"), {"http_auth": {"username": "a", "password": "b"}}, "“http_auth”"),
            (step("r", "reload"), {"proxy": "http://a:b@127.0.0.1:9"}, "“proxy.username”"),
        ]:
            test = self.run_steps([OPEN, last], *FIREFOX, code=2, base_url=self.site({}),
                                  **settings)
            self.assertEqual(test["steps"], [])
            self.assertIn(cause, test["message"])

    def test_a_missing_or_broken_driver_is_named(self):
        self.write("a.case.json", chain(step("open", "open_url", url="about:blank")))
        for driver, cause in [("", "conda-forge geckodriver"), ("absent", "named by CASEWRIGHT_"),
                              (shutil.which("false"), "geckodriver did not start")]:
            path = os.environ["PATH"] if driver else str(self.home)
            out = self.cli("run", "a.case.json", *FIREFOX, code=3, PATH=path,
                           CASEWRIGHT_FIREFOX=shutil.which("true"), CASEWRIGHT_GECKODRIVER=driver)
            self.assertIn(cause, out + self.err)

    def test_nothing_outlives_a_killed_run(self):
        opened, scratch = Signal(), Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write("a.case.json", {**chain(OPEN, step("w", "wait", duration=600_000)),
                                   "base_url": self.site({"/": opened})})
        with self.start("run", "a.case.json", *FIREFOX, TMPDIR=scratch) as run:
            has_opened = opened.wait(PATIENCE)
            running = processes_in(scratch)
            run.kill()
        self.assertTrue(has_opened)
        self.assertGreater(len(running), 3)
        wait(lambda: not processes_in(scratch) and not os.listdir(scratch), "Firefox to be gone")


if __name__ == "__main__":
    main()
