"""Uses the Flatpak that flatpak/try has installed."""

import os
import shutil
import subprocess
from pathlib import Path

from driver import PATIENCE, main, wait, xdotool
from sketch import chain, step
from team import Signal, TeamTest

APP = "io.github.casewright.Casewright"
PAGE = "<input type=file aria-label=Notes onchange='files[0].text().then(t => this.after(t))'>" \
    "<a href=/file download=a.txt>Get</a>"


class Sandbox(TeamTest):
    def setUp(self):
        # The sandbox has a /tmp of its own.
        self.home = Path(os.environ["FLATPAK_USER_DIR"]).parent / "home"
        shutil.rmtree(self.home, ignore_errors=True)
        self.home.mkdir()
        self.environment = {**os.environ, "HOME": str(self.home), "GSETTINGS_BACKEND": "keyfile"}
        subprocess.run(["dbus-update-activation-environment", "HOME"], env=self.environment)

    def start(self, *arguments, command="casewright-cli", **variables):
        return subprocess.Popen(
            ["flatpak", "run", "--die-with-parent", f"--command={command}", APP, *arguments],
            cwd=self.home, env={**self.environment, **variables}, encoding="utf-8",
            stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def use_files(self, **variables):
        (self.home / "notes.txt").write_text("From the home folder")
        self.write("a.case.json", {**chain(
            step("u", "upload_file", target="Notes", file="notes.txt"),
            step("v", "check_text", expected="From the home folder"),
            step("d", "download_file", target="Get"),
        ), "base_url": self.site({"/": PAGE, "/file": "Downloaded"})})
        test = self.cli("run", "a.case.json", "--json", **variables)["tests"][0]
        self.assertEqual(test["steps"][2]["outputs"]["text"], "Downloaded")
        self.assertEqual(list(self.home.glob(f".var/app/{APP}/cache/casewright-*")), [])

    def test_the_hosts_browser(self):
        self.use_files()

    def test_a_flatpak_chromium(self):
        self.use_files(CASEWRIGHT_BROWSER="org.chromium.Chromium")

    def test_no_browser(self):
        self.write("a.case.json", chain(step("o", "open_url", url="about:blank")))
        self.assertIn("not found", self.cli("run", "a.case.json", CASEWRIGHT_BROWSER="no", code=3))

    def test_the_window_runs_a_generated_test(self):
        made = self.cli("generate", "go to the cart, then the catalogue", "--interface",
                        "demo-shop", "-o", "b.case.json", "--json")
        self.assertGreater(len({each["position"]["y"] for each in made["graph"]["nodes"]}), 3)
        opened = Signal()
        test = chain(step("v", "check_text", expected="Here"))
        self.write("a.case.json", {**test, "base_url": self.site({"/": opened})})
        app = self.start("a.case.json", command="casewright")
        self.addCleanup(app.kill)
        window = wait(lambda: xdotool("search", "--onlyvisible", "--name", "^Sketch$"), "a window")
        xdotool("windowfocus", "--sync", window.split()[0], "key", "F5")
        self.assertTrue(opened.wait(PATIENCE))
        runs = wait(lambda: self.cli("history", "--json")["runs"], "the run to end")
        self.assertEqual(runs[0]["status"], "passed")
        subprocess.run(["import", "-window", "root", self.home.parent / "window.png"], check=True)
        xdotool("key", "ctrl+q")
        self.finish(app, 0)


if __name__ == "__main__":
    main()
