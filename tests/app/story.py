"""The main job, from a prompt to a verdict on the command line."""

import json
import os
import re
import subprocess

from driver import WindowTest, main, wait

PROMPT = "Go to live TV then zap 2 times, for each zap check audio and video"
STEPS = ["Go to live_tv", "Zap", "Check that sound is playing", "Check that video is playing"]


class Story(WindowTest):
    def run_file(self, app, path, *options):
        done = subprocess.run(
            [os.environ["CASEWRIGHT_CLI"], "run", path, "--json", *options],
            env=app.environment, capture_output=True, text=True,
        )
        return done.returncode, json.loads(done.stdout)["tests"][0]

    def place_of_steps(self, app):
        names = [*STEPS, "Repeat ${zaps} times"]
        boxes = [app.box(app.find(name, "panel")) for name in names]
        return [(x - boxes[0][0], y - boxes[0][1]) for x, y, _, _ in boxes]

    def generate(self, app):
        app.press("ctrl+n")
        app.click(app.find("Interface Map"))
        app.pick("Interface map", "demo-tv")
        app.focused("Prompt")
        app.type(PROMPT + "\n")
        app.find("Repeat 2 times", "panel")

    def link_count_to_input(self, app):
        app.click(app.find("Add Input"))
        app.focused("Name")
        app.type("zaps\n")
        app.focused("Default")
        app.type("2")
        app.drag(app.find("zaps", "push button"), app.find("Times", "text"))
        app.find("Repeat ${zaps} times", "panel")

    def test_from_prompt_to_command_line(self):
        path = self.home / "zap.case.json"
        app = self.launch()
        self.generate(app)
        self.link_count_to_input(app)

        app.click(app.find("Run", "push button"))
        app.find("Passed")
        app.find(re.compile(r".* · 8 passed"))
        app.find("zaps = 2", within=app.find("Canvas"))
        if picture := os.environ.get("CASEWRIGHT_README_PICTURE"):
            app.screenshot(picture)
        # While the page is shown live, its video takes the time of a busy machine.
        app.press("ctrl+h")
        places = self.place_of_steps(app)

        app.press("ctrl+s")
        app.answer_chooser("Save Test", path)
        wait(lambda: not app.root[0].name.startswith("•"), "the test to be saved")
        saved = path.read_bytes()
        app.quit()

        app = self.launch(path)
        self.assertEqual(self.place_of_steps(app), places)
        self.assertEqual(app.text(app.find("Prompt")), PROMPT)
        app.quit()
        self.assertEqual(path.read_bytes(), saved)

        code, test = self.run_file(app, path)
        self.assertEqual((code, test["status"], len(test["steps"])), (0, "passed", 8))
        code, test = self.run_file(app, path, "--input", "zaps=5")
        failed = next(step for step in test["steps"] if step["status"] == "failed")
        self.assertEqual((code, test["status"]), (1, "failed"))
        self.assertEqual((failed["label"], failed["round"]), ("verification_1:check_audio", 5))
        self.assertIn("silent", failed["message"])


if __name__ == "__main__":
    main()
