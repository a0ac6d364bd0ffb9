"""Saving, testing and choosing hosts, and consent to one that only a file names."""

import json
import re
from http.server import BaseHTTPRequestHandler

from desk import DeskTest, enter
from driver import main
from sketch import chain, slot, step

OPEN = step("open", "open_url", url="about:blank")


class EmptyGrid(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers["Content-Length"] or 0))
        refusal = {"error": "session not created", "message": "No node is free"}
        self.send_response(200 if self.command == "GET" else 500)
        self.end_headers()
        self.wfile.write(json.dumps({"value": {"ready": True, **refusal}}).encode())

    do_POST = do_GET

    def log_message(self, *unused):
        pass


class Hosts(DeskTest):
    def launch_on(self, host, **environment):
        self.url = f"http://127.0.0.1:{self.serve(EmptyGrid).server_port}"
        inputs = [{"name": "host_name", "default": host or self.url}]
        self.path = self.write("a.case.json", chain(OPEN, inputs=inputs))
        app = self.launch(self.path, **environment)
        enter(app, "Sketch")
        return app

    def test_save_test_and_choose(self):
        app = self.launch_on("local")
        app.click(app.find("Device and Host"))
        app.click(app.find("Manage Hosts…"))
        window = app.find("Preferences")
        app.focus_window(window)
        app.find("No hosts are saved")
        app.click(app.find("Name", "label", window))
        app.type("night_lab")
        app.click(app.find(re.compile("Address, such as.*"), "label", window))
        app.type(f"{self.url}\n")
        app.activate("Test night_lab")
        app.find("The host is ready")
        self.keep_picture(app, "hosts")
        app.press("Escape")
        app.gone("Preferences")

        app.focus_window()
        app.click(app.find("Device and Host"))
        choice = app.find("night_lab")
        self.keep_picture(app, "hosts-menu")
        app.click(choice)
        app.find("chromium · night_lab")
        self.assertEqual(slot(self.save(app, self.path), "inputs", "host_name")["default"],
                         "night_lab")
        app.press("F5")
        app.find(re.compile(".*No node is free.*", re.DOTALL))

    def test_a_login_is_neither_shown_nor_saved(self):
        app = self.launch_on("http://ann:open-sesame@grid.invalid")
        app.activate("host_name = http://grid.invalid")
        app.click(app.find("Default", "text"))
        app.press("ctrl+a")
        app.type("http://bob:let-me")
        app.find("host_name = http://")
        app.type("-in@127.0.0.1:4444")
        app.find(re.compile("A login does not belong in a test.*"))
        app.find("host_name = http://127.0.0.1:4444")
        self.assertEqual(slot(self.save(app, self.path), "inputs", "host_name")["default"],
                         "http://127.0.0.1:4444")

    def test_consent_and_recording(self):
        app = self.launch_on(None, ADW_DEBUG_COLOR_SCHEME="prefer-dark")
        app.press("F5")
        app.find(re.compile(f"Only the test’s file names the host {self.url}.*"))
        app.activate(re.compile("_?Trust and Run"))
        app.find(re.compile(".*No node is free.*", re.DOTALL))
        app.focus_window()
        app.click(app.find("Record"))
        app.find(re.compile("Recording and picking need Chromium.*"))
        app.click(app.find("Device and Host"))
        app.click(app.find("Manage Hosts…"))
        app.find("No hosts are saved")


if __name__ == "__main__":
    main()
