"""A Selenium hub with two nodes on loopback. Each has room for one Chromium or Firefox."""

import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import urllib.request
from pathlib import Path

from driver import wait

# Chromium refuses its sandbox to root. Its name for itself tells a site which node it is on.
CHROMIUM = """#!/bin/sh
exec {program} --no-sandbox --user-agent=node-{name} "$@"
"""
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Grid:
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="casewright-grid-"))
        self.processes, self.nodes = {}, {}
        self.url = self.launch("hub", "-role", "hub", "-cleanUpCycle", "500")
        wait(lambda: self.get(f"{self.url}/wd/hub/status"), "the hub")
        for name in "ab":
            self.start_node(name)
        self.await_places(2)

    def launch(self, name, *options, properties=()):
        port = free_port()
        with open(self.folder / f"{name}.log", "w") as log:
            self.processes[name] = subprocess.Popen(
                ["setpriv", "--pdeathsig", "KILL",
                 "java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", *properties,
                 f"-Djava.io.tmpdir={self.folder}", "-jar", os.environ["SELENIUM_JAR"],
                 "-host", "127.0.0.1", "-port", str(port), *options],
                env={**os.environ, "HOME": self.folder, "TMPDIR": self.folder},
                cwd=self.folder, stdout=log, stderr=log, start_new_session=True)
        return f"http://127.0.0.1:{port}"

    def start_node(self, name):
        browser, config = self.folder / f"chromium-{name}", self.folder / f"{name}.json"
        browser.write_text(CHROMIUM.format(program=shutil.which("chromium"), name=name))
        browser.chmod(0o755)
        config.write_text(json.dumps({
            "maxSession": 1, "nodePolling": 500, "registerCycle": 1000, "downPollingLimit": 1,
            "unregisterIfStillDownAfter": 1, "capabilities": [
                {"browserName": "chrome", "maxInstances": 1, "chrome_binary": str(browser)},
                {"browserName": "firefox", "maxInstances": 1, "marionette": True}]}))
        self.nodes[name] = self.launch(
            name, "-role", "node", "-hub", f"{self.url}/grid/register", "-nodeConfig", config,
            properties=[f"-Dwebdriver.gecko.driver={os.environ['CASEWRIGHT_GECKODRIVER']}"])

    def get(self, url):
        with contextlib.suppress(OSError), direct.open(url) as answer:
            return json.load(answer)
        return None

    def count(self, name):
        hub = self.get(f"{self.url}/grid/api/hub")
        return hub.get(name, hub["slotCounts"].get(name))

    def await_places(self, number):
        wait(lambda: self.count("total") == number, f"{number} nodes")

    def sessions(self):
        """Those that the nodes still have, and the places that the hub takes for used."""
        held = [each for url in self.nodes.values()
                for each in self.get(f"{url}/wd/hub/sessions")["value"]]
        return len(held) + self.count("total") - self.count("free")

    def kill(self, name):
        process = self.processes.pop(name)
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        self.nodes.pop(name, None)

    def close(self):
        for name in list(self.processes):
            self.kill(name)
        shutil.rmtree(self.folder, ignore_errors=True)
