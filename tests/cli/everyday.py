"""What a person at a desktop needs of the command line: the window's model, Ctrl-C, and hints."""

import ctypes
import json
import os
import pty
import signal
import subprocess
import termios
import threading
from http.server import BaseHTTPRequestHandler
from pathlib import Path

from driver import PATIENCE, main, wait
from sketch import chain, step
from team import TeamTest

APP = "io.github.casewright.Casewright"
ROOT = Path(__file__).resolve().parents[2]


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        question = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append((question["model"], self.headers["Authorization"]))
        self.send_response(200)
        self.end_headers()
        reply = {"choices": [{"message": {"content": "STEPS:\n1. Action: reload"}}]}
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *unused):
        pass


def keep_key(url, key):
    """Puts a model's key into the keyring, as Preferences does."""
    secret = ctypes.CDLL("libsecret-1.so.0")
    secret.secret_schema_new.restype = ctypes.c_void_p
    schema = secret.secret_schema_new(f"{APP}.ModelKey".encode(), 0, b"url", 0, None)
    return secret.secret_password_store_sync(ctypes.c_void_p(schema), None, b"Key", key.encode(),
                                             None, None, b"url", url.encode(), None)


class Everyday(TeamTest):
    def serve_model(self):
        server = self.serve(Model)
        server.asked = []
        return server.asked, f"http://127.0.0.1:{server.server_port}/v1"

    def prefer(self, **values):
        """Sets the window's preferences, and gives the environment that finds them."""
        subprocess.run(["glib-compile-schemas", ROOT / "data", "--targetdir", self.home],
                       check=True)
        file = self.home / "config/glib-2.0/settings/keyfile"
        file.parent.mkdir(parents=True, exist_ok=True)
        lines = [f"{key.replace('_', '-')}={value!r}\n" for key, value in values.items()]
        file.write_text(f"[{APP.replace('.', '/')}]\n{''.join(lines)}")
        return dict(GSETTINGS_BACKEND="keyfile", GSETTINGS_SCHEMA_DIR=self.home,
                    XDG_CONFIG_HOME=self.home / "config")

    def test_the_windows_model_is_asked_with_its_key(self):
        (asked, url), (asked_other, other) = self.serve_model(), self.serve_model()
        self.start_keyring()
        self.sanitizer += ":detect_leaks=0"  # libsecret 0.20 leaks a D-Bus reply in each lookup
        self.assertTrue(keep_key(url, "sk-kept"))
        model = dict(model_url=url, model="mine", model_keyed_urls=[url])
        desktop = self.prefer(**model)

        self.cli("generate", "Give it a whirl", **desktop)
        self.cli("generate", "Give it a spin", CASEWRIGHT_API_KEY="sk-given", **desktop)
        self.cli("generate", "Give it a go", CASEWRIGHT_MODEL_URL=other, **desktop)
        self.cli("generate", "Give it a shot", "--planner", "builtin", code=1, **desktop)
        self.cli("generate", "Give it a try", code=1, **self.prefer(planner="builtin", **model))
        self.assertEqual(asked, [("mine", "Bearer sk-kept"), ("mine", "Bearer sk-given")])
        self.assertEqual(asked_other, [("mine", None)])

    def test_ctrl_c_at_a_secrets_prompt_gives_the_terminal_back(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        process = subprocess.Popen([os.environ["CASEWRIGHT_CLI"], "secret", "set", "password"],
                                   cwd=self.home, stdin=theirs, stdout=theirs, stderr=theirs)
        self.addCleanup(process.kill)
        wait(lambda: not termios.tcgetattr(theirs)[3] & termios.ECHO, "the prompt")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(PATIENCE), 130)
        self.assertTrue(termios.tcgetattr(theirs)[3] & termios.ECHO)

    def test_live_checks_run_side_by_side(self):
        both = threading.Barrier(2)
        page = "<button id=save-button>Save</button>"
        url = self.site({"/": lambda request: (both.wait(PATIENCE), page)[1]})
        for name, target in ("a", "css=#save"), ("b", "Save"):
            self.write(f"{name}.case.json", chain(
                step("open", "open_url", url="/", timeout=1000 * PATIENCE),
                step("click", "click_element", target=target, timeout=2000)))
        found = self.cli("check", "--live", "--fix", ".", "--base-url", url, "--jobs", "2",
                         "--reuse", "stored", "--json")
        self.assertEqual([(Path(each["file"]).name, len(each["fixes"])) for each in found["files"]],
                         [("a.case.json", 1), ("b.case.json", 0)])
        self.assertIn("--reuse does nothing here", self.err)

    def test_generate_says_what_would_keep_its_test_from_running(self):
        made = self.cli("generate", "-", "-o", "new/save.json", "--json", stdin="click Save")
        self.assertTrue((self.home / "new/save.json").exists())
        self.assertRegex("\n".join(made["warnings"]), "(?s)names no site.*end in .case.json")

    def test_what_is_said_of_a_field_is_about_what_it_holds(self):
        url = self.site({"/": "<label>City <input value=Paris></label>"})
        for claim, code in ("is Paris", 0), ("does not contain Paris", 1):
            self.cli("generate", f"check City {claim}", "--url", url, "--timeout", "2000",
                     code=code)

    def test_a_name_with_two_readings_keeps_both_inside_its_row(self):
        made = self.cli("generate", "click Copy link in the first row", "--json")
        fields = made["graph"]["nodes"][1]["data"]["inputs"]
        row = "css=tbody > tr >> nth=0 >> "
        self.assertEqual(fields, {"target": {"value": row + "Copy link"},
                                  "fallbacks": {"value": [row + 'role=link[name="Copy"]']}})

    def test_help_is_found_either_way(self):
        self.assertEqual(self.cli("help", "map"), self.cli("map", "--help"))


if __name__ == "__main__":
    main()
