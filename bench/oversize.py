"""Inputs past each limit. tests/cli/limits.py checks the refusals, and limits.py times them."""

import json
from collections.abc import Callable
from typing import NamedTuple

import shapes
from shapes import MIB, TEST, Files


class Refusal(NamedTuple):
    title: str
    make: Callable[[], Files]
    command: str
    words: str
    code: int = 2


def filled(opening: str, piece: str, closing: str, name: str = TEST) -> Files:
    """As many pieces as fit in 31 MiB."""
    return {name: opening + piece * (31 * MIB // len(piece)) + closing}


def named_steps_that_double() -> Files:
    actions = [{"name": f"s{i}", "steps": [{"command": f"s{i + 1}"}] * 2} for i in range(40)]
    actions.append({"name": "s40", "steps": [{"command": "wait", "duration": 0}]})
    return shapes.test([{"id": "a", "type": "action", "data": {"command": "s0"}}], None, "a") | {
        "a.interface.json": json.dumps({"nodes": [], "actions": actions})}


def a_list_that_wraps_itself() -> Files:
    wrap = {"id": "w", "type": "action",
            "data": {"command": "give_value", "inputs": {"value": ["${list}"]}}}
    loop = {"id": "l", "type": "loop", "data": {"inputs": {"iterations": 40_000}}}
    edges = [*shapes.in_a_row("l"), shapes.edge("l", "w", "body"), shapes.edge("w", "l")]
    return shapes.test([loop, wrap], edges, variables=[
        {"name": "list", "value": [], "sourceBlockId": "w", "sourceOutputName": "result"}])


CHECK, IMPORT, DATA = f"check {TEST}", "import {} -o out", f"run {TEST} --data a.csv"
BLOCKS, VALUES = "the limit is 20000", "more values than fit"
REFUSALS = [
    Refusal("A test of 33 MiB", lambda: shapes.one_text(33 * MIB), CHECK, "limit is 32 MiB"),
    Refusal("31 MiB of opening brackets", lambda: filled("", "[", ""), CHECK, "than 64 levels"),
    Refusal("31 MiB of zeros", lambda: filled('{"x":[', "0,", "0]}"), CHECK, VALUES),
    Refusal("31 MiB of empty objects", lambda: filled('{"nodes":[', "{},", "{}]}"), CHECK, BLOCKS),
    Refusal("20,001 blocks", lambda: shapes.chain(19_999), CHECK, BLOCKS),
    Refusal("90,000 blocks", lambda: shapes.chain(90_000), CHECK, BLOCKS),
    Refusal("900,000 empty blocks", lambda: {TEST: json.dumps({"nodes": [{}] * 900_000})}, CHECK,
            BLOCKS),
    Refusal("2,001 variables", lambda: shapes.variables(2001), CHECK, "more than 2000 entries"),
    Refusal("A map of 20,001 screens", lambda: shapes.screens(20_001), "check a.interface.json",
            BLOCKS),
    Refusal("A prompt of 100,000 characters", lambda: shapes.prompt(100_000),
            "generate {} --interface demo-tv", "8000"),
    Refusal("A loop of a billion rounds", lambda: shapes.rounds(10**9), f"run {TEST}", "100000"),
    Refusal("A list that wraps itself in a loop", a_list_that_wraps_itself, f"run {TEST}",
            "1000 levels", 1),
    Refusal("A text of 7 million references",
            lambda: shapes.test([shapes.condition("c", "${a}" * 7_000_000)]), CHECK, "100000", 1),
    Refusal("Exporting a map’s steps that double 40 times", named_steps_that_double,
            f"export {TEST} --to playwright", "100000", 1),
    Refusal("Data of 15 million rows", lambda: shapes.table(15_000_000), DATA, "100000 rows"),
    Refusal("Data of 100,001 rows and 150 columns", lambda: shapes.table(100_001, 150), DATA,
            "100000 rows"),
    Refusal("Data with a row of 31 MiB",
            lambda: shapes.table(1) | filled("n0\n1\n", "1,;|\t", "", "a.csv"), DATA,
            "16384 cells"),
    Refusal("Importing 200,000 Selenium commands", lambda: shapes.selenium(200_000), IMPORT,
            BLOCKS),
    Refusal("Importing 100,000 Recorder steps", lambda: shapes.recorder(100_000), IMPORT, BLOCKS),
    Refusal("Importing a million OXTest lines", lambda: shapes.oxtest(1_000_000), IMPORT, BLOCKS),
    Refusal("Importing 80,000 VirtualPyTest nodes", lambda: shapes.virtualpytest_graph(80_000),
            IMPORT, BLOCKS),
    Refusal("Importing a tree that repeats 10 million steps",
            lambda: shapes.virtualpytest_tree(10_000, 1000), IMPORT, "100000"),
]


def write(files: Files, folder: str, command: str) -> list[str]:
    """Gives the command's arguments, in which {} is the prompt, or else the first file."""
    for name, text in files.items():
        with open(f"{folder}/{name}", "w", encoding="utf-8") as file:
            file.write(text)
    subject = files.get("prompt", next(iter(files)))
    return [subject if word == "{}" else word for word in command.split()]
