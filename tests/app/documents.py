"""Drafts, changes on disk, the project folder, recent files, and tabs among windows."""

import fcntl
import os
import re
import subprocess
import sys
from pathlib import Path

from desk import DeskTest, answer, edit, enter, named, read, titles, window
from driver import main, wait, xdotool

CHANGED = "The file has changed on disk"
OUTSIDE = (1420, 400)  # beside the window
CONFLICT = "<<<<<<< ours\n{}\n=======\n[]\n>>>>>>> theirs\n"


def count_variables(test):
    return len(test["scriptConfig"].get("variables", []))


class Documents(DeskTest):
    def crash_with_drafts(self):
        secret = {"name": "token", "type": "secret", "default": "hunter2"}
        path = self.write("a.case.json", named("Mine", inputs=[secret]))
        app = self.launch(path)
        edit(app, "Mine")
        wait(self.drafts, "a draft")
        app.press("ctrl+n")
        edit(app, "New Test")
        wait(lambda: len(self.drafts()) == 2, "a second draft")
        app.kill()
        return path

    def test_drafts_outlive_a_crash(self):
        path = self.crash_with_drafts()
        for draft in self.drafts():
            self.assertEqual(draft.stat().st_mode & 0o077, 0)
            self.assertNotIn("hunter2", draft.read_text())
        folder = self.drafts()[0].parent
        (folder / "0.draft.json").write_text('{"nodes": [')
        self.write("a.case.json", named("Theirs"))
        # This one belongs to a Casewright that is running in another login.
        busy = self.write(folder / "9.draft.json", named("Busy"))
        lock = self.enterContext(open(folder / "9.lock", "w"))
        fcntl.flock(lock, fcntl.LOCK_EX)

        app = self.launch(path)
        dialog = window(app, "Could Not Recover a Draft")
        app.find(re.compile(r".*kept as .*/0\.damaged\.json", re.S), within=dialog)
        answer(app, "Could Not Recover a Draft", "Close")
        busy.unlink()
        os.unlink(lock.name)
        enter(app, "• Mine")
        app.activate("Keep This Version")
        app.gone(CHANGED)
        self.assertEqual(read(path)["name"], "Theirs")
        app.press("ctrl+s")
        window(app, "Mine")
        self.assertEqual((read(path)["name"], count_variables(read(path))), ("Mine", 1))
        wait(lambda: len(self.drafts()) == 1, "the saved test's draft to go")

        app.press("ctrl+q")
        window(app, "• New Test")
        answer(app, "Save Changes?", "Cancel")
        self.assertEqual(count_variables(read(self.drafts()[0])), 1)
        enter(app, "• New Test")
        app.press("ctrl+q")
        app.activate("Discard", within=window(app, "Save Changes?"))
        self.assert_ends_cleanly(app)
        self.assertEqual([each.read_text() for each in folder.iterdir()], ['{"nodes": ['])

    def test_changes_on_disk(self):
        other = self.write("b.case.json", named("Other"))
        path = self.write("a.case.json", named("Mine"))
        app = self.launch(other, path)
        edit(app, "Mine")
        self.save(app, path)
        # By the time that a later change to another file shows, the save would have shown too.
        app.press("alt+1")
        window(app, "Other")
        other.unlink()
        window(app, "• Other")
        app.find("The file has been deleted or moved")
        self.write("b.case.json", named("Other"))
        window(app, "Other")
        app.press("alt+2")
        window(app, "Mine")
        self.assertIsNone(app.look(CHANGED))

        self.write("a.case.json", named("Theirs"))
        app.find(CHANGED)
        self.assertEqual(titles(app), ["Mine"])
        app.activate("Reload")
        window(app, "Theirs")
        app.press("ctrl+z")
        window(app, "• Mine")
        self.assertEqual(read(path)["name"], "Theirs")

        path.write_text(CONFLICT)
        app.find(re.compile(".*merge conflict.*"))
        app.press("ctrl+s")
        answer(app, "Overwrite the Changes on Disk?", "Cancel")
        self.assertEqual(path.read_text(), CONFLICT)
        enter(app, "• Mine")
        app.press("ctrl+s")
        answer(app, "Overwrite the Changes on Disk?", "Overwrite")
        window(app, "Mine")
        self.assertEqual(count_variables(read(path)), 1)

    def write_map(self, screen):
        nodes = [{"name": screen, "url": "/"}]
        self.write("shop/site.interface.json", {"name": "site", "entry": screen, "nodes": nodes})

    def test_project_folder(self):
        self.write("shop/cart.case.json", named("Cart <b>&"))
        self.write("shop/node_modules/x.case.json", named("Hidden"))
        self.write_map("lobby")
        app = self.launch(self.home / "shop")
        tests = app.find("Tests")
        app.find("Cart <b>&", within=tests)
        self.write("shop/new/deep/login.case.json", {**named("Login"), "tags": ["smoke"]})
        app.find("Login", within=tests)
        (self.home / "shop/cart.case.json").unlink()
        app.gone("Cart <b>&", within=tests)
        self.assertIsNone(app.look("Hidden", within=tests))
        app.press("ctrl+p")
        app.type("smoke\n")
        window(app, "Login")

        # A test that is not saved yet has the project's maps, and follows them.
        app.press("ctrl+w", "ctrl+n", "ctrl+m")
        app.pick("Interface map", "site")
        toolbox = app.find("Toolbox", "list")
        app.find(re.compile(".*lobby"), within=toolbox)
        app.press("ctrl+question")
        enter(app, "Keyboard Shortcuts")
        self.write_map("attic")
        app.press("Escape")
        wait(lambda: len(titles(app)) == 1, "the shortcuts to close")
        enter(app, "• New Test")
        app.find(re.compile(".*attic"), within=toolbox)
        app.press("ctrl+q")
        app.activate("Discard", within=window(app, "Save Changes?"))
        self.assert_ends_cleanly(app)

        app = self.launch()
        app.find("Login", within=app.find("Tests"))
        app.click(app.find("~/shop/new/deep", within=app.find("Recent", "list")))
        window(app, "Login")

    def drop(self, app, *paths):
        script = Path(__file__).with_name("drag_source.py")
        environment = {**os.environ, "GTK_A11Y": "none"}
        source = subprocess.Popen([sys.executable, script, *paths], env=environment)
        self.addCleanup(source.wait)
        self.addCleanup(source.kill)
        found = wait(lambda: xdotool("search", "--onlyvisible", "--name", "Drag source"), "files")
        xdotool("windowmove", "--sync", found.strip(), OUTSIDE[0] - 20, OUTSIDE[1] - 60)
        app.drag(OUTSIDE, (700, 500))

    def test_examples_drops_and_windows(self):
        path = self.write("a.case.json", named("First"))
        (self.home / "link.case.json").symlink_to(path)
        app = self.launch()
        app.click(app.find("The radio plays", "label"))
        window(app, "The radio plays")
        app.find("Not saved yet")
        app.press("ctrl+w")
        window(app, "Casewright")

        self.drop(app, path, self.write("b.case.json", named("Second")))
        enter(app, "Second")
        app.drag(app.find("First", "label"), OUTSIDE)
        wait(lambda: titles(app) == ["First", "Second"], "a second window")

        # Another Casewright hands its files to this one. The last shows that all are dealt with.
        files = [path, "link.case.json", "b.case.json", self.write("c.case.json", {"nodes": 1})]
        subprocess.run([os.environ["CASEWRIGHT"], *files], env=app.environment, cwd=self.home)
        answer(app, "Could Not Open the Test", "Close")
        self.assertEqual(titles(app), ["First", "Second"])
        enter(app, "First")
        app.press("ctrl+w")
        wait(lambda: titles(app) == ["Casewright", "Second"], "the only tab of its file to close")
        app.press("ctrl+e")
        app.pick("Search recent tests", "a")
        window(app, "First")
        app.press("ctrl+q")
        self.assert_ends_cleanly(app)


if __name__ == "__main__":
    main()
