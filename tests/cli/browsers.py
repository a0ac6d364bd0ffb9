"""What the tests of Firefox and of a grid both ask of a browser."""

from sketch import chain, step
from team import TeamTest

ABROAD = {"locale": "de-DE", "timezone": "Asia/Tokyo"}
FORM = """<input aria-label=Name><input type=file aria-label=Scan onchange="tell(files[0])">
<a href=/next>Next</a>
<script>tell = async file => document.title = `${file.name}: ${await file.text()}`</script>"""
WHERE = """return [(1234.5).toLocaleString(), navigator.language, new Date(0).getHours(),
    innerWidth, innerHeight, navigator.userAgent]"""


class BrowserTest(TeamTest):
    def run_steps(self, steps, *options, code=0, **environment):
        self.write("p/casewright.json", {"environments": {"e": environment}})
        self.write("p/a.case.json", chain(*steps))
        return self.cli("run", "p", "--env", "e", "--json", *options, code=code)["tests"][0]

    def check_a_whole_flow(self, *options, is_abroad=True):
        """Gives the page's size, and the browser's name for itself."""
        url = self.serve_self_signed({
            "/": FORM, "/login": (200, {"Set-Cookie": "who=ada; HttpOnly"}, "In"),
            "/next": lambda request: f"Hello {request.headers['Cookie']}"})
        self.write("p/é scan.txt", "paper " * 3)
        test = self.run_steps([
            step("login", "http_request", url="/login"),
            step("open", "open_url", url="/"),
            step("type", "input_text", target="Name", value="Zoë"),
            step("typed", "check_value", target="Name", expected="Zoë"),
            step("upload", "upload_file", target="Scan", file="é scan.txt"),
            step("uploaded", "check_title", expected='é scan.txt: "paper paper paper "'),
            step("where", "run_script", code=WHERE),
            step("click", "click_element", target="Next"),
            step("cookie", "check_text", expected="Hello who=ada"),
            step("request", "http_request", url="/next"),
            step("picture", "take_screenshot"),
        ], "--timeout", "60000", *options,
            base_url=url, accept_self_signed=True, **(ABROAD if is_abroad else {}))
        steps = {each["id"]: each for each in test["steps"]}
        where = steps["where"]["outputs"]["result"]
        if is_abroad:
            self.assertEqual(where[:3], ["1.234,5", "de-DE", 9])
        self.assertIn("who=ada", str(steps["request"]["outputs"]))
        with open(steps["picture"]["screenshot"], "rb") as picture:
            self.assertEqual(picture.read(4), b"\x89PNG")
        return where[3:5], where[5]
