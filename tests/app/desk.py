"""What the tests of documents and of Quick Run share. A window's title is quick to read, and a
search through its widgets is slow, so they go by titles and by files where they can."""

import json

from driver import PATIENCE, WindowTest, wait, xdotool
from sketch import chain, step


def named(name, *steps, **options):
    return {**chain(*(steps or [step("open", "open_url", url="/")]), **options), "name": name}


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def titles(app):
    return sorted(each.name for each in app.root if each is not None)


def window(app, title):
    def probe():
        return [each for each in app.root if each is not None and each.name == title]

    return wait(probe, f"a window named {title!r}")[0]


def enter(app, title):
    """Gives the keyboard to the window of that title."""
    def probe():
        shown = xdotool("search", "--onlyvisible", "--pid", app.process.pid).split()
        return [each for each in shown if xdotool("getwindowname", each) == title + "\n"]

    identity = wait(probe, f"{title!r} to be mapped")[0]
    xdotool("windowraise", identity, "windowfocus", "--sync", identity)
    return window(app, title)


def answer(app, title, button):
    app.activate(button, within=window(app, title))
    wait(lambda: title not in titles(app), f"{title!r} to close")


def edit(app, name):
    """Adds a variable to the test in front, once that is the one of that name."""
    enter(app, name)
    app.press("ctrl+shift+v")
    return window(app, f"• {name}")


class DeskTest(WindowTest):
    def drafts(self):
        return sorted((self.home / "state/casewright/drafts").glob("*.draft.json"))

    def launch(self, *files, **environment):
        """Settings last from one launch to the next."""
        return super().launch(*files, GSETTINGS_BACKEND="keyfile", **environment)

    def assert_ends_cleanly(self, app):
        self.assertEqual(app.process.wait(PATIENCE), 0, app.output())
