"""Importing in the window."""

from desk import DeskTest, answer, enter, read, window
from driver import main
from sketch import main_flow

LINES = "# Open the shop\nnavigate url=http://shop.invalid\nclick text=Buy\nfly to=moon\n"


class Importing(DeskTest):
    def test_a_foreign_file_is_imported_and_replaces_only_when_told_to(self):
        source = self.home / "buy.ox.test"
        source.write_text(LINES)
        ours = self.home / "buy.case.json"
        ours.write_text("mine")
        app = self.launch(source)
        enter(app, "Import From OXTest?")
        app.box(app.find("Line 4: OXTest has no such command: fly to=moon"))
        self.keep_picture(app, "import-question")
        answer(app, "Import From OXTest?", "Import")
        window(app, "Replace Files?")
        self.assertEqual(ours.read_text(), "mine")
        answer(app, "Replace Files?", "Replace")
        enter(app, "buy")
        app.find("fly to=moon", "label")
        self.assertEqual(read(ours)["base_url"], "http://shop.invalid")

    def test_from_the_main_menu(self):
        source = self.home / "buy.ox.test"
        source.write_text(LINES)
        app = self.launch()
        app.press("F10")
        app.activate("Import…", "menu item")
        app.answer_chooser("Import Tests", source)
        answer(app, "Import From OXTest?", "Import")
        window(app, "buy")
        self.assertEqual(main_flow(read(self.home / "buy.case.json"))[:2],
                         ["open_url", "click_element"])


if __name__ == "__main__":
    main()
