"""Editing the graph with the pointer and with the keyboard."""

import re

from driver import WindowTest, main, wait, xdotool
from sketch import chain, field, leads_to, main_flow, node, source, step

LINK = {"source": "link", "sourceBlockId": "read", "sourceOutputName": "result"}
STEPS = [
    step("reload", "reload"),
    step("read", "read_text", target="Price"),
    step("check", "check_url", expected=LINK),
]
READ = "Read the text of Price"


def top(test, identity):
    return node(test, identity)["position"]["y"]


class Canvas(WindowTest):
    def open(self, *steps):
        self.path = self.write("a.case.json", chain(*steps))
        self.app = self.launch(self.path)
        return self.app

    def block(self, sentence):
        return self.app.find(sentence, "panel")

    def below(self, block, distance, across=0.5):
        x, y = self.app.point(block, across, 1)
        return x, y + distance

    def test_pointer(self):
        app = self.open(*STEPS)
        reload = self.block("Reload the page")
        app.drag(app.find("Click", within=app.find("Toolbox", "list")), self.below(reload, 20))
        app.focused("Target")
        app.type("Buy\n")

        x, y = failure_port = self.below(self.block("Click Buy"), 0, 1 - 40 / 272)
        app.drag(failure_port, (x + 260, y + 60))
        app.pick("Add a block", "go back")
        app.drag(self.below(self.block("Go back"), 0), self.block("SUCCESS"))
        saved = self.save(app, self.path)
        click = leads_to(saved, "reload")
        back = leads_to(saved, click, "failure")
        self.assertEqual(main_flow(saved), ["reload", "click_element", "read_text", "check_url"])
        self.assertEqual(leads_to(saved, back), "success")

        x, y = app.point(self.block("Go back"))
        app.drag((x, y), (x + 3, y + 50))
        moved = node(self.save(app, self.path), back)["position"]
        self.assertEqual(moved["y"] % 8, 0)
        self.assertAlmostEqual(moved["y"], node(saved, back)["position"]["y"] + 50, delta=4)

        x, y = app.point(reload, 0, 0)
        app.drag((x - 30, y - 10), app.point(self.block("Click Buy"), 0.3, 0.2))
        app.find("2 blocks are selected")
        app.press("Delete")
        app.gone("Click Buy")
        self.assertEqual(main_flow(self.save(app, self.path)), ["read_text", "check_url"])
        app.press("ctrl+z", "ctrl+z")
        self.assertEqual(self.save(app, self.path), saved)

    def test_view(self):
        app = self.open(*[step(f"s{n}", "press_key", key=f"K{n}") for n in range(300)])
        x, y = app.point(self.block("Press K2"), 0, 0)
        self.assertIsNone(app.look("Press K299"))
        xdotool("mousemove", x, y, "keydown", "ctrl", "click", "--repeat", 3, 5, "keyup", "ctrl")
        app.find("71%")
        self.assertAlmostEqual(app.point(self.block("Press K2"), 0, 0)[1], y, delta=2)

        app.click(app.point(app.find("Minimap"), 0.5, 0.99))
        self.block("Press K299")
        app.click(app.find("Fit", "push button"))
        app.gone("Press K299")
        app.press("ctrl+f")
        app.pick("Find in the graph", "K150")
        app.focused("Press K150")

        canvas = app.find("Canvas")
        grip = app.point(self.block("Press K150"), 0.5, 0.1)
        far = re.compile(r"Press K(1[6-9]|2\d)\d")
        app.drag(grip, app.point(canvas, 0.6, 0.99), lambda: app.find(far, "panel", canvas))
        saved = self.save(app, self.path)
        self.assertGreater(top(saved, "s150"), top(saved, "s158"))
        app.press("t")
        tidy = self.save(app, self.path)
        self.assertLess(top(tidy, "s150"), top(tidy, "s151"))
        app.press("ctrl+z")
        self.assertEqual(self.save(app, self.path), saved)

    def test_copying_between_tests(self):
        app = self.open(*STEPS)
        app.click(app.point(self.block(READ), 0.5, 0.1))
        app.press("shift+Down", "ctrl+c", "ctrl+d")
        saved = self.save(app, self.path)
        copy = leads_to(saved, "check")
        self.assertEqual(main_flow(saved), ["reload", *["read_text", "check_url"] * 2])
        self.assertEqual(source(field(saved, leads_to(saved, copy), "expected")), (copy, "result"))

        other = self.write("b.case.json", {**chain(step("read", "go_back")), "name": "Other"})
        app.press("ctrl+o")
        app.answer_chooser("Open Test", other)
        wait(lambda: app.root[0].name == "Other", "the other test")
        app.press("ctrl+j", "ctrl+v")
        saved = self.save(app, other)
        copy = leads_to(saved, "read")
        self.assertEqual(main_flow(saved), ["go_back", "read_text", "check_url"])
        self.assertEqual(source(field(saved, leads_to(saved, copy), "expected")), (copy, "result"))

    def add(self, query, *values):
        self.app.press("a")
        self.app.pick("Add a block", query)
        self.app.type("".join(value + "\n" for value in values))

    def test_a_whole_test_by_keyboard(self):
        app = self.open()
        app.press("ctrl+m")
        app.pick("Interface map", "demo-shop")
        app.find("Go to cart", within=app.find("Toolbox", "list"))
        app.press("ctrl+j")
        self.add("open page", "/catalogue")
        self.add("loop", "2")
        self.add("type text", "Search", "kettle")
        self.add("press key", "Enter")
        app.press("Left", "e")
        app.find(re.compile("The success edge.*"))
        self.add("check text", "", "Steel kettle")
        app.press("e", "e")
        self.add("reload")
        app.press("j")
        app.pick("Lead this edge to", "FAILURE")
        app.press("d", "n")
        app.type("Why & <how>")

        app.press("F5")
        app.find("Passed")
        saved = self.save(app, self.path)
        loop = leads_to(saved, leads_to(saved, "start"))
        reload = leads_to(saved, leads_to(saved, loop), "failure")
        self.assertEqual(main_flow(saved), ["open_url", "loop", "check_text"])
        self.assertEqual(leads_to(saved, leads_to(saved, leads_to(saved, loop, "body"))), loop)
        self.assertEqual(leads_to(saved, reload), "failure")
        self.assertTrue(node(saved, reload)["data"]["disabled"])
        self.assertEqual(saved["notes"][0]["text"], "Why & <how>")


if __name__ == "__main__":
    main()
