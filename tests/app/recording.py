"""Recording and picking, with the real pointer and keyboard in a browser's real window."""

import json
import re
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs, urlsplit

from driver import WindowTest, main, wait, xdotool
from sketch import chain, field, main_flow, slot, source, step

PASSWORD = "xq-open-sesame"
# The page tells the server where things are on the screen, and what it has seen.
PAGE = b"""<!doctype html><title>Shop</title><body style="margin: 40px">
<form action=/in method=post><label>User <input id=user name=user></label>
<label>Password <input id=secret name=secret type=password></label><button>Sign in</button></form>
<p><button id=first>Add</button><p><button id=second data-testid=second>Add</button>
<p id=note>NOTE</p><p><a id=tab href=/tab target=_blank>Tab</a> <a id=link href=/next>Next</a>
<script>
const tell = (what) => fetch("/tell?" + new URLSearchParams({ what: JSON.stringify(what) }));
onclick = ({ target }) => tell({ clicked: target.id });
onpointermove = (e) => tell({ [location.pathname]: Object.fromEntries(
  [...document.querySelectorAll("[id]")].map((each) => {
    const { x, y, height } = each.getBoundingClientRect();
    return [each.id, [e.screenX - e.x + x + 9, e.screenY - e.y + y + height / 2].map(Math.round)];
  })), spare: outerWidth - innerWidth });
</script>"""


class Site(BaseHTTPRequestHandler):
    def answer(self, note):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(PAGE.replace(b"NOTE", note))

    def do_GET(self):
        for what in parse_qs(urlsplit(self.path).query).get("what", []):
            self.server.told.update(json.loads(what))
        self.server.visits += self.path == "/"
        self.answer(b"Welcome")

    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.answer(b"Hello, Ann" if form == {"user": ["ann"], "secret": [PASSWORD]} else b"No")

    def log_message(self, *args):
        pass


class Recording(WindowTest):
    def setUp(self):
        super().setUp()
        self.site = self.serve(Site)
        self.site.told, self.site.visits = {}, 0
        self.address = f"127.0.0.1:{self.site.server_port}"

    def enter_browser(self):
        window = wait(lambda: xdotool("search", "--onlyvisible", "--name", "^Shop - ").split(),
                      "the browser's window")[0]
        xdotool("windowraise", window, "windowfocus", "--sync", window)
        return window

    def find_in_page(self, path):
        def find():
            xdotool("mousemove", 600, 500, "mousemove", 601, 500)
            return self.site.told.get(path)

        return wait(find, f"the page at {path}")

    def click_in_page(self, path, identity):
        xdotool("mousemove", *self.find_in_page(path)[identity], "click", 1)

    def test_record_a_new_test_and_run_it(self):
        path = self.write("a.case.json", chain())
        app = self.launch(path)
        app.click(app.find("Record"))
        app.focus_window(app.find("Address"))
        app.type(f"{self.address}\n")
        app.find("Recording")

        self.enter_browser()
        self.click_in_page("/", "user")
        app.type(f"anx\bn\t{PASSWORD}\n")
        app.find(re.compile("Press Enter.*"))
        app.activate("Add Check")
        app.find("Adding a Check")
        self.click_in_page("/in", "note")
        app.find(re.compile("Check that.*"))
        app.activate("Stop Recording")
        app.find("Recorded 4 blocks")
        self.assertIn(self.site.told["spare"], range(40))

        app.focus_window()
        test = self.save(app, path)
        self.assertEqual(main_flow(test),
                         ["open_url", "input_text", "input_text", "press_key", "check_text"])
        self.assertEqual(test["base_url"], f"http://{self.address}")
        user, secret, _, check = (each["id"] for each in test["nodes"][-4:])
        self.assertEqual(field(test, user, "value"), {"value": "ann"})
        self.assertEqual(source(field(test, secret, "value")), ("script_inputs", "password"))
        self.assertEqual(slot(test, "inputs", "password")["type"], "secret")
        self.assertEqual(field(test, check, "expected"), {"value": "Hello, Ann"})
        app.press("F5")
        app.find("Passed")
        for each in self.home.rglob("*"):
            self.assertFalse(each.is_file() and PASSWORD.encode() in each.read_bytes(), each)

    def test_record_the_browsers_own_controls(self):
        test = chain(step("open", "open_url", url="/"), step("end", "check_title", expected="Shop"))
        path = self.write("a.case.json", {**test, "base_url": f"http://{self.address}"})
        app = self.launch(path)
        block = app.find(re.compile("Open /.*"), "panel", app.find("Canvas"))
        app.click(app.point(block, 0.5, 0.15))
        app.press("ctrl+shift+r")
        app.find("Recording")
        self.enter_browser()
        self.click_in_page("/", "tab")
        self.find_in_page("/tab")
        app.press("ctrl+w")
        app.find(re.compile("Close the tab.*"))
        self.click_in_page("/", "link")
        self.find_in_page("/next")
        del self.site.told["/"]
        app.press("alt+Left")
        self.find_in_page("/")
        app.press("F5")
        app.find(re.compile("Reload the page.*"))
        app.activate("Stop Recording")
        app.gone("Recording")
        app.focus_window()
        self.assertEqual(main_flow(self.save(app, path)),
                         ["open_url", "click_element", "close_tab", "click_element", "go_back",
                          "reload", "check_title"])

    def test_pick_and_see_matches(self):
        test = chain(step("open", "open_url", url="/"), step("add", "click_element"))
        path = self.write("a.case.json", {**test, "base_url": f"http://{self.address}"})
        app = self.launch(path)
        block = app.find(re.compile("Click.*"), "panel", app.find("Canvas"))
        app.click(app.point(block, 0.5, 0.15))
        app.activate("Pick Target in the Browser")
        app.find("Picking an Element")
        self.enter_browser()
        self.click_in_page("/", "second")
        app.gone("Picking an Element")

        app.focus_window()
        saved = self.save(app, path)
        self.assertEqual(field(saved, "add", "target"), {"value": "testid=second"})
        self.assertEqual(field(saved, "add", "fallbacks"), {"value": ["css=#second"]})
        self.assertNotIn("clicked", self.site.told)

        app.click(app.find("Target", "text", block))
        app.find("1 element on the page matches")
        app.press("ctrl+a")
        app.type("Add")
        app.find("2 elements on the page match")
        app.type("ress")
        app.find("Nothing on the page matches")

        app.press("ctrl+shift+p")
        app.find("Picking an Element")
        self.enter_browser()
        app.press("ctrl+w")
        app.gone("Picking an Element")
        self.assertEqual(self.site.visits, 1)


if __name__ == "__main__":
    main()
