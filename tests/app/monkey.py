"""Sends seeded random input to the window, and closes tabs while they run and generate.

CASEWRIGHT_TEST_MOVES sets the number of moves, and CASEWRIGHT_TEST_SEED which ones.
"""

import os
import random
import subprocess

from desk import DeskTest, named
from driver import main, xdotool
from sketch import step

MOVES = int(os.environ.get("CASEWRIGHT_TEST_MOVES", "300"))
SEED = int(os.environ.get("CASEWRIGHT_TEST_SEED", "1"))
KEYS = "Delete Return F2 Up Down Left Right shift+Down Home End Tab e d x t f plus minus ctrl+a " \
    "ctrl+x ctrl+c ctrl+v ctrl+d ctrl+z ctrl+shift+z ctrl+shift+v ctrl+Tab ctrl+s".split()
PROMPTS = ["go to the cart", "search for kettle 3 times", "frobnicate the catalogue"]


class Monkey(DeskTest):
    def open_fresh_test(self):
        self.count += 1
        steps = [step("o", "open_url", url="/"), step("c", "check_text", expected="Never there")]
        path = self.write(f"{self.count}.case.json", named("A", *steps, interface="demo-shop"))
        subprocess.run([os.environ["CASEWRIGHT"], path], env=self.app.environment, check=True)
        self.app.focus_window()

    def close_while_busy(self):
        self.open_fresh_test()
        self.chance.choice([self.generate, lambda: self.app.press("F5")])()
        xdotool("sleep", self.chance.uniform(0, 1))
        self.app.press("ctrl+w")

    def generate(self):
        self.app.press("ctrl+l")
        self.app.type(self.chance.choice(PROMPTS) + "\n")

    def place(self):
        """Below the header bar, whose buttons close the window."""
        return "mousemove", self.chance.randrange(20, 1250), self.chance.randrange(140, 780)

    def dismiss(self):
        self.app.press("Escape")
        self.app.focus_window()

    def test_nothing_crashes_or_warns(self):
        self.chance, self.count = random.Random(SEED), 0
        self.app = self.launch(self.write("first.case.json", named("First", interface="demo-tv")))
        moves = {
            lambda: self.app.press(self.chance.choice(KEYS)): 20,
            lambda: xdotool(*self.place(), "click", self.chance.choice([1, 1, 3, 4, 5])): 10,
            lambda: xdotool(*self.place(), "mousedown", 1, *self.place(), "mouseup", 1): 3,
            lambda: self.app.press("F5"): 1,
            self.dismiss: 4, self.generate: 1, self.close_while_busy: 2,
        }
        for move in self.chance.choices(list(moves), moves.values(), k=MOVES):
            move()
            self.assertIsNone(self.app.process.poll(), self.app.output())
            # The answer shows that the window has dealt with the move.
            self.assertTrue(self.app.root[0].name)


if __name__ == "__main__":
    main()
