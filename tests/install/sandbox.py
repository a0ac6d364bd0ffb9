"""Uses the Flatpak that flatpak/try has installed."""

import os
import shutil
import subprocess
from pathlib import Path

from driver import PATIENCE, main, wait, xdotool
from hub import Grid
from sketch import chain, step
from team import Signal, TeamTest

APP = "io.github.casewright.Casewright"
PAGE = "<input type=file aria-label=Notes onchange='files[0].text().then(t => this.after(t))'>" \
    "<a href=/file download=a.txt>Get</a>"
PORTALS = {"xdg-permission-store": "impl.portal.PermissionStore",
           "xdg-document-portal": "portal.Documents",
           "xdg-desktop-portal-gtk": "impl.portal.desktop.gtk",
           "xdg-desktop-portal": "portal.Desktop"}


def focus(*search):
    window = wait(lambda: xdotool("search", "--onlyvisible", *search), f"the window {search}")
    xdotool("windowfocus", "--sync", window.split()[-1])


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
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def start_portals(self):
        root = self.home.parent / "portal/usr"
        env = {**self.environment, "XDG_CURRENT_DESKTOP": "GNOME",
               "XDG_DESKTOP_PORTAL_DIR": root / "share/xdg-desktop-portal/portals"}
        for program, name in PORTALS.items():
            portal = subprocess.Popen(root / "libexec" / program, env=env,
                                      stderr=subprocess.DEVNULL)
            self.addCleanup(portal.wait)
            self.addCleanup(portal.terminate)
            subprocess.run(["gdbus", "wait", "--session", f"--timeout={PATIENCE}",
                            f"org.freedesktop.{name}"], check=True)

    def use_files(self, *options, **variables):
        (self.home / "notes.txt").write_text("From the home folder")
        self.write("a.case.json", {**chain(
            step("u", "upload_file", target="Notes", file="notes.txt"),
            step("v", "check_text", expected="From the home folder"),
            step("d", "download_file", target="Get"),
        ), "base_url": self.site({"/": PAGE, "/file": "Downloaded"})})
        test = self.cli("run", "a.case.json", "--json", *options, **variables)["tests"][0]
        self.assertEqual(test["steps"][2]["outputs"]["text"], "Downloaded")
        self.assertEqual(list(self.home.glob(f".var/app/{APP}/cache/casewright-*")), [])

    def test_the_hosts_browser(self):
        self.use_files()

    def test_a_flatpak_chromium(self):
        self.use_files(CASEWRIGHT_BROWSER="org.chromium.Chromium")

    def test_the_hosts_browser_in_a_window(self):
        self.use_files("--headed")

    def test_the_hosts_firefox(self):
        self.use_files("--device", "firefox", "--timeout", "60000")

    def test_a_webdriver_host(self):
        grid = Grid()
        self.addCleanup(grid.close)
        test = chain(step("v", "check_text", expected="node-", timeout=60000))
        site = self.site({"/": lambda request: request.headers["User-Agent"]})
        self.write("a.case.json", {**test, "base_url": site})
        self.cli("run", "a.case.json", "--host", grid.url)

    def use_a_secret(self):
        self.write("a.case.json", {
            **chain(step("i", "evaluate_condition", left="${pin}", right="4711")),
            "scriptConfig": {"inputs": [{"name": "pin", "type": "secret", "required": True}]}})
        self.write("casewright.json", {})
        self.cli("run", "a.case.json", code=2)
        self.cli("secret", "set", "pin", stdin="4711")
        self.cli("run", "a.case.json")
        self.assertEqual(self.cli("secret"), "pin\n")
        return list(self.home.glob(f".var/app/{APP}/data/keyrings/*"))

    def test_a_secret_in_the_keyring(self):
        self.start_keyring()
        self.assertEqual(self.use_a_secret(), [])

    def test_a_secret_through_the_portal(self):
        self.start_keyring()
        self.start_portals()
        self.assertNotIn(b"4711", self.use_a_secret()[0].read_bytes())

    def test_no_browser(self):
        self.write("a.case.json", chain(step("o", "open_url", url="about:blank")))
        self.assertIn("not found", self.cli("run", "a.case.json", CASEWRIGHT_BROWSER="no", code=3))

    def test_graphviz_lays_out_a_generated_test(self):
        made = self.cli("generate", "go to the cart, then the catalogue", "--interface",
                        "demo-shop", "-o", "b.case.json", "--json")
        self.assertGreater(len({each["position"]["y"] for each in made["graph"]["nodes"]}), 3)

    def run_in_the_window(self, search, picture, **variables):
        opened = Signal()
        test = chain(step("v", "check_text", expected="Here"))
        self.write("a.case.json", {**test, "base_url": self.site({"/": opened})})
        app = self.start("a.case.json", command="casewright", **variables)
        self.addCleanup(app.kill)
        self.run_and_quit(app, search, opened, picture)

    def run_and_quit(self, app, search, opened, picture):
        # Nothing tells when a window inside the compositor's is ready for a key.
        def press_run():
            focus(*search)
            xdotool("key", "F5")
            return opened.wait(PATIENCE / 4)

        wait(press_run, "the run to start")
        runs = wait(lambda: self.cli("history", "--json")["runs"], "the run to end")
        self.assertEqual(runs[0]["status"], "passed")
        subprocess.run(["import", "-window", "root", self.home.parent / picture], check=True)
        xdotool("key", "ctrl+q")
        self.finish(app, 0)

    def test_the_window_on_x11(self):
        self.run_in_the_window(["--name", "^Sketch$"], "x11.png")

    def test_a_test_from_the_portals_chooser_finds_its_neighbour(self):
        self.start_portals()
        opened = Signal()
        self.write("qa/b.case.json", chain(step("v", "check_text", expected="Here")))
        self.write("qa/a.case.json", {**chain(step("c", "run_test", file="b.case.json")),
                                      "base_url": self.site({"/": opened})})
        app = self.start(command="casewright")
        self.addCleanup(app.kill)
        focus("--name", "^Casewright$")
        xdotool("key", "ctrl+o")
        focus("--class", "xdg-desktop-portal-gtk")

        # It drops the keys that come before it is ready.
        def choose():
            xdotool("key", "slash", "ctrl+a", "type", f"{self.home}/qa/a.case.json")
            xdotool("key", "Return", "sleep", "3")
            return xdotool("search", "--onlyvisible", "--name", "^Sketch$")

        wait(choose, "the test to open")
        self.run_and_quit(app, ["--name", "^Sketch$"], opened, "portal.png")

    def test_the_window_on_wayland(self):
        self.start_portals()
        weston = subprocess.Popen(
            ["weston", "--backend=x11-backend.so", "--use-pixman", "--shell=kiosk-shell.so",
             "--socket=wayland-7", "--width=1400", "--height=860"], stderr=subprocess.DEVNULL)
        self.addCleanup(weston.wait)
        self.addCleanup(weston.terminate)
        wait(Path(os.environ["XDG_RUNTIME_DIR"], "wayland-7").exists, "the compositor")
        self.run_in_the_window(["--class", "weston"], "wayland.png",
                               WAYLAND_DISPLAY="wayland-7", GDK_BACKEND="wayland")


if __name__ == "__main__":
    main()
