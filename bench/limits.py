#!/usr/bin/env python3
"""Measures what refusing an oversize input costs, and what ten times the input costs below that.

A cost is the processor time and the peak memory of casewright-cli, the least of some rounds. A
ratio leaves out what the same command costs on an input a thousandth the size.
It needs GNU time.
"""

import argparse
import os
import resource
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import oversize
import shapes
from shapes import MIB, TEST, Files

COMMANDS = {
    "load": f"export {TEST} --to dot -o out.dot",
    "check": "check {}",
    "save": f"generate zap --into {TEST} -o out.case.json",
    "draw": f"export {TEST} --to svg -o out.svg",
    "run": f"run {TEST}",
    "report": f"run {TEST} --json --junit out.xml --report out.html",
    "export": f"export {TEST} --to playwright -o out.js",
    "plan": "generate {} --interface demo-tv",
    "route": "generate screen_9 --interface a.interface.json",
    "rows": f"run {TEST} --data a.csv",
    "import": "import {} -o out",
}
EVERYTHING = "load check save draw run report"


class Shape(NamedTuple):
    title: str
    make: Callable[[int], Files]
    size: int
    commands: str
    code: int = 0


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


SHAPES = [
    Shape("A chain of 19,000 blocks", shapes.chain, 19_000, EVERYTHING),
    Shape("A tree of 19,000 branches", shapes.tree, 19_000, "check save draw"),
    Shape("9,500 loops", shapes.loops, 19_000, "check save draw run"),
    Shape("38,000 long links", shapes.links, 19_000, "check run"),
    Shape("6,000 inputs, variables and outputs", shapes.variables, 1990, "load check save run"),
    Shape("19,000 misspelt screens", shapes.mistakes, 19_000, "check", 1),
    Shape("99,000 rounds of a loop", shapes.rounds, 99_000, "run report"),
    Shape("31 MiB of text", shapes.one_text, 31 * MIB, f"{EVERYTHING} export"),
    Shape("2 million tiny values", shapes.tiny_values, 2_000_000, f"{EVERYTHING} export"),
    Shape("A chain of 1,990 blocks", shapes.chain, 1990, "export"),
    Shape("995 nested branches", shapes.ladder, 1990, "export"),
    Shape("A map of 20,000 screens", shapes.screens, 20_000, "check route"),
    Shape("A prompt of 8,000 characters", lambda n: shapes.prompt(max(n, 50)), 8000, "plan"),
    Shape("Data of 2,000 rows", shapes.table, 2000, "rows"),
    Shape("Selenium, 19,000 commands", shapes.selenium, 19_000, "import"),
    Shape("Selenium, 2,000 tests", shapes.selenium_tests, 2000, "import"),
    Shape("Recorder, 19,000 steps", shapes.recorder, 19_000, "import"),
    Shape("OXTest, 19,000 lines", shapes.oxtest, 19_000, "import"),
    Shape("OXTest, a line of 10 MiB", shapes.oxtest_text, 10 * MIB, "import"),
    Shape("VirtualPyTest, 19,000 blocks", shapes.virtualpytest_graph, 19_000, "import"),
    Shape("VirtualPyTest, 19,000 screens", shapes.virtualpytest_tree, 19_000, "import"),
]


def run_once(arguments: list[str], folder: str) -> tuple[int, Cost]:
    """A child's peak memory starts at its parent's, so the parent is GNU time, which is small."""
    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
        resource.setrlimit(resource.RLIMIT_DATA, (4096 * MIB, 4096 * MIB))

    process = subprocess.Popen(["time", "-qf", "%M", "-o", "peak", *arguments], cwd=folder,
                               env={**os.environ, "XDG_DATA_HOME": folder}, preexec_fn=limit,
                               stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    peak = int(Path(folder, "peak").read_text()) / 1024
    return process.returncode, Cost(usage.ru_utime + usage.ru_stime, peak)


class Meter:
    def __init__(self, program: str, rounds: int) -> None:
        self.program, self.rounds = str(Path(program).resolve()), rounds

    def measure(self, files: Files, command: str, code: int) -> Cost:
        costs = []
        for _ in range(self.rounds):
            with tempfile.TemporaryDirectory() as folder:
                arguments = [self.program, *oversize.write(files, folder, command)]
                found, cost = run_once(arguments, folder)
            if found != code:
                print(f"“{command}” ended with {found}, not {code}")
            costs.append(cost)
        return Cost(*map(min, zip(*costs)))


def describe_ratio(least: float, tenth: float, whole: float, noise: float) -> str:
    return f"{(whole - least) / (tenth - least):.0f}×" if tenth - least > noise else "–"


def print_growth(meter: Meter, shape: Shape) -> None:
    inputs = [shape.make(max(shape.size // divisor, 10)) for divisor in (1000, 10, 1)]
    for name in shape.commands.split():
        costs = [meter.measure(files, COMMANDS[name], shape.code) for files in inputs]
        seconds, mebibytes = zip(*costs)
        print(f"| {shape.title} | {name} | {seconds[2]:.2f} s | {describe_ratio(*seconds, 0.002)} "
              f"| {mebibytes[2]:.0f} MiB | {describe_ratio(*mebibytes, 0.5)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="an optimised casewright-cli")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="a part of a title")
    options = parser.parse_args()
    meter = Meter(options.program, options.rounds)

    print("| Refused | Time | Memory |\n|---|---|---|")
    for refusal in (each for each in oversize.REFUSALS if options.only in each.title):
        cost = meter.measure(refusal.make(), refusal.command, refusal.code)
        print(f"| {refusal.title} | {cost.seconds:.2f} s | {cost.mebibytes:.0f} MiB |", flush=True)
    print("\n| Input | Command | Time | Against a tenth | Memory | Against a tenth |")
    print("|---|---|---|---|---|---|")
    for shape in (each for each in SHAPES if options.only in each.title):
        print_growth(meter, shape)


if __name__ == "__main__":
    main()
