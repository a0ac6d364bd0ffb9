"""Every kind of link, by a real drag and from the keyboard."""

import re

from driver import WindowTest, main
from sketch import chain, field, slot, source, step

INPUTS = [
    {"name": "term", "type": "string", "default": "kettle"},
    {"name": "flag", "type": "boolean", "default": True},
]
STEPS = [
    step("open", "open_url", url="/catalogue"),
    step("read", "read_text", target="testid=price >> nth=0"),
    step("type", "input_text", target="Search", value="x"),
    step("check", "check_title", expected="Shop"),
]


class Linking(WindowTest):
    def open(self, **config):
        self.path = self.write("a.case.json", chain(*STEPS, inputs=INPUTS, **config))
        self.app = self.launch(self.path)
        self.canvas = self.app.find("Canvas")
        return self.app

    def chip(self, name):
        pattern = re.compile(re.escape(name) + "( [←=].*)?")
        return self.app.find(pattern, "push button", self.app.find("Values"))

    def entry(self, title, block):
        return self.app.find(title, "text", self.app.find(re.compile(block + ".*"), "panel"))

    def drop_on_section(self, what, section, name):
        self.app.drag(what, self.app.find(section, "label", self.app.find("Values")))
        self.app.focused("Name")
        self.app.type(name + "\n")
        self.chip(name)

    def test_every_link_by_drag(self):
        app = self.open()
        handle = app.find("Output of action_2:read_text")
        app.drag(self.chip("term"), self.entry("Value", "Type"))
        app.find("Type “${term}” into Search", "panel")
        self.drop_on_section(handle, "Outputs", "price")
        self.drop_on_section(handle, "Variables", "amount")
        self.drop_on_section(self.chip("term"), "Variables", "summary")
        self.drop_on_section(handle, "Metadata", "raw")
        self.drop_on_section(self.chip("summary"), "Metadata", "results")
        app.drag(self.chip("price"), self.entry("Expected", "Check"))
        app.find("Check that the title contains “${price}”", "panel")
        app.drag(self.chip("amount"), self.entry("Target", "Type"))
        app.find("Type “${term}” into ${amount}", "panel")

        saved = self.save(app, self.path)
        self.assertEqual(source(field(saved, "type", "value")), ("script_inputs", "term"))
        self.assertEqual(source(slot(saved, "outputs", "price")), ("read", "result"))
        self.assertEqual(source(slot(saved, "variables", "amount")), ("read", "result"))
        self.assertEqual(source(slot(saved, "variables", "summary")), ("script_inputs", "term"))
        self.assertEqual(source(slot(saved, "metadata", "raw")), ("read", "result"))
        results = slot(saved, "metadata", "results")
        self.assertEqual(source(results), ("script_variables", "summary"))
        self.assertEqual(source(field(saved, "check", "expected")), ("script_outputs", "price"))
        self.assertEqual(source(field(saved, "type", "target")), ("script_variables", "amount"))

    def test_combining_filtering_and_refusals(self):
        amount = {"name": "amount", "sourceBlockId": "read", "sourceOutputName": "result"}
        app = self.open(interface="demo-shop", variables=[amount, {"name": "summary"}])
        app.click(self.chip("amount"))
        app.click(app.find("Filter…", "push button"))
        app.pick("Filter", "number")
        app.drag(self.chip("amount"), self.chip("summary"))
        app.find("summary ← amount")
        app.drag(self.chip("term"), self.chip("summary"))
        app.pick("It has a value already", "Combine")
        app.gone("summary ← amount")
        self.drop_on_section(self.chip("summary"), "Metadata", "results")

        cycle = "That would be a cycle: “amount” would depend on itself"
        app.drag(self.chip("summary"), self.chip("amount"), lambda: app.find(cycle))
        app.find(cycle)
        app.drag(self.chip("amount"), self.entry("URL", "Open"))
        app.find("action_2:read_text has not yet run when this block needs the value")
        app.drag(self.chip("summary"), self.entry("Target", "Type"))
        app.find("Target takes text, and “summary” is a list or an object")

        app.press("F5")
        app.find("Passed")
        app.find(re.compile(r'results = {"amount":[\d.]+,"term":"kettle"}'))
        saved = self.save(app, self.path)
        self.assertEqual(slot(saved, "variables", "amount")["value"], "${read.result | number}")
        self.assertEqual(field(saved, "open", "url"), {"value": "/catalogue"})

    def test_linking_renaming_and_deleting_by_keyboard(self):
        app = self.open()
        app.press("ctrl+shift+o")
        app.focused("Name")
        app.type("price\n")
        app.press("ctrl+l")
        app.pick("Link to", "action_2.result")
        app.find("price ← action_2.result")

        app.press("ctrl+f")
        app.pick("Find in the graph", "Search")
        app.press("Return", "Return")
        app.focused("Value")
        app.press("ctrl+l")
        app.pick("Link to", "price")
        app.find("Type “${price}” into Search", "panel")
        app.press("Escape", "Down", "Return")
        app.focused("Expected")
        app.type("a ${te\t ${action_2.res\t")
        app.find("Check that the title contains “a ${term} ${read.result}”", "panel")

        app.click(self.chip("term"))
        app.click(app.find("Name", "text"))
        app.press("ctrl+a")
        app.type("price")
        app.find("The name “price” is taken")
        app.type("d\n")
        app.find("Check that the title contains “a ${priced} ${read.result}”", "panel")

        app.click(self.chip("host_name"))
        app.press("Delete")
        app.find("Every test has the input “host_name”")
        app.click(self.chip("price"))
        app.press("Delete")
        app.find(re.compile(r"(?s).*would break.*Value of action_3:input_text"))
        app.activate("Delete", within=app.find("Delete “price”?"))
        app.gone("Delete “price”?")
        app.focus_window()
        app.press("F8")
        problems = app.find("Problems", "list")
        app.click(app.find(re.compile("It is linked to “price”.*"), within=problems))
        app.focused("price", "push button")


if __name__ == "__main__":
    main()
