"""Exporting from the main menu."""

from desk import DeskTest, named
from driver import main, wait


class Exporting(DeskTest):
    def test_for_playwright(self):
        app = self.launch(self.write("a.case.json", named("Tea <&> cake", interface="demo-shop")))
        app.find("START")
        app.press("F10")
        app.activate("Export", None)
        app.activate("A Test for Playwright…", None)
        app.answer_chooser("Export Test", self.home / "a.spec.js")
        self.assertIn("Tea <&> cake", wait((self.home / "a.spec.js").read_text, "the file"))


if __name__ == "__main__":
    main()
