"""Large inputs of many shapes. Each function gives files by name, for a size."""

import json
from collections.abc import Iterable
from typing import Any

Json = dict[str, Any]
Files = dict[str, str]
MIB = 1024 * 1024
TEST = "a.case.json"


def condition(identity: str, left: Any = 1, right: Any = 1) -> Json:
    return {"id": identity, "type": "evaluate_condition",
            "data": {"inputs": {"left": left, "right": right}}}


def edge(source: str, target: str, handle: str = "success") -> Json:
    return {"source": source, "target": target, "sourceHandle": handle}


def in_a_row(identities: Iterable[str]) -> list[Json]:
    row = ["start", *identities, "success"]
    return [edge(*pair) for pair in zip(row, row[1:])]


def test(steps: list[Json], edges: list[Json] | None = None, interface: str = "demo-tv",
         inputs: Iterable[Json] = (), **config: Any) -> Files:
    """With no edges, each step leads to the next."""
    return {TEST: json.dumps({
        "format": 1,
        "nodes": [{"id": "start", "type": "start"}, *steps, {"id": "success", "type": "success"}],
        "edges": edges or in_a_row(step["id"] for step in steps),
        "scriptConfig": {"inputs": [{"name": "userinterface_name", "default": interface}, *inputs],
                         **config}}, separators=(",", ":"))}


def chain(blocks: int) -> Files:
    return test([condition(f"c{i}") for i in range(blocks)])


def tree(blocks: int) -> Files:
    """Each block branches in two, so the last row is half as wide as the test is long."""
    def name(index: int) -> str:
        return f"c{index}" if index < blocks else "success"

    edges = [edge(name(i), name(2 * i + 1 + side), handle)
             for i in range(blocks) for side, handle in enumerate(("success", "failure"))]
    return test([condition(name(i)) for i in range(blocks)], [edge("start", "c0"), *edges])


def ladder(blocks: int) -> Files:
    """Each step has a way out of its own, so an export nests as deep as the test is long."""
    rungs = range(blocks // 2)
    edges = in_a_row(f"c{i}" for i in rungs)
    for i in rungs:
        edges += [edge(f"c{i}", f"x{i}", "failure"), edge(f"x{i}", "success")]
    return test([condition(f"{letter}{i}") for letter in "cx" for i in rungs], edges)


def loops(blocks: int) -> Files:
    rounds = range(blocks // 2)
    steps, edges = [], in_a_row(f"l{i}" for i in rounds)
    for i in rounds:
        steps += [{"id": f"l{i}", "type": "loop", "data": {"inputs": {"iterations": 2}}},
                  condition(f"c{i}")]
        edges += [edge(f"l{i}", f"c{i}", "body"), edge(f"c{i}", f"l{i}")]
    return test(steps, edges)


def rounds(steps: int) -> Files:
    loop = {"id": "l", "type": "loop", "data": {"inputs": {"iterations": steps}}}
    return test([loop, condition("c")], [*in_a_row("l"), edge("l", "c", "body"), edge("c", "l")])


def links(blocks: int) -> Files:
    """Each block reads the first one, and the one half way back."""
    return test([condition("c0"), *(condition(f"c{i}", "${c0.result}", f"${{c{i // 2}.result}}")
                                    for i in range(1, blocks))])


def variables(count: int) -> Files:
    """As many inputs, variables and outputs, and nine blocks that read each."""
    each = range(count)
    return test([condition(f"c{i}", f"${{out{i % count}}}") for i in range(9 * count)],
                inputs=[{"name": f"in{i}", "default": 1} for i in each],
                variables=[{"name": f"var{i}", "value": f"${{in{i}}}"} for i in each],
                outputs=[{"name": f"out{i}", "value": f"${{var{i}}}"} for i in each])


def mistakes(blocks: int) -> Files:
    """Each block goes to a screen that a map as large does not have."""
    steps = [{"id": f"n{i}", "type": "navigation", "data": {"target_node": f"scren_{i}"}}
             for i in range(blocks)]
    return test(steps, interface="a") | screens(blocks)


def one_text(size: int) -> Files:
    return test([condition("c", *["word " * (size // 10)] * 2)])


def tiny_values(count: int) -> Files:
    return test([condition("c")], inputs=[{"name": "list", "type": "json", "default": [0] * count}])


def screens(count: int) -> Files:
    """Each screen leads to ten others, and back."""
    def way(source: int, target: int) -> Json:
        return {"source": f"screen_{source}", "target": f"screen_{target}",
                "actions": [{"command": "click_element", "target": f"Link {target}"}]}

    return {"a.interface.json": json.dumps({
        "format": 1, "base_url": "http://127.0.0.1",
        "nodes": [{"name": f"screen_{i}", "url": f"/{i}"} for i in range(count)],
        "edges": [way(*pair) for i in range(1, count) for pair in ((i // 10, i), (i, i // 10))]})}


def prompt(characters: int) -> Files:
    clauses = "go to live tv, zap, check audio, press OK, "
    return {"prompt": (clauses * (characters // len(clauses))).rstrip(", ")}


def table(rows: int, columns: int = 1) -> Files:
    names = [f"n{i}" for i in range(columns)]
    return test([condition("c", "${n0}")], inputs=[{"name": name} for name in names]) | {
        "a.csv": ",".join(names) + "\n" + (",".join("1" * columns) + "\n") * rows}


def selenium(commands: int, tests: int = 1) -> Files:
    def command(index: int) -> Json:
        name, target, value = [("store", "a", f"v{index % 999}"), ("type", f"id=f{index}", "${v0}"),
                               ("assertText", "css=p", "b")][index % 3]
        return {"command": name, "target": target, "value": value}

    return {"a.side": json.dumps({
        "url": "http://127.0.0.1", "suites": [{"name": "all", "tests": [*map(str, range(tests))]}],
        "tests": [{"id": str(i), "name": "Untitled", "commands": [*map(command, range(commands))]}
                  for i in range(tests)]})}


def selenium_tests(tests: int) -> Files:
    return selenium(3, tests)


def recorder(steps: int) -> Files:
    return {"a.json": json.dumps({"title": "a", "steps": [
        {"type": "click", "selectors": [[f"aria/Go {i}"], [f"#b{i}"]]} for i in range(steps)]})}


def oxtest(lines: int) -> Files:
    return {"a.ox.test": "".join(f"type css=#f{i} value=a b\n" for i in range(lines))}


def oxtest_text(size: int) -> Files:
    return {"a.ox.test": "type css=#f value=" + "word " * (size // 5)}


def virtualpytest_graph(nodes: int) -> Files:
    steps = [{"id": f"a{i}", "type": "action",
              "data": {"command": "click_element", "params": {"element_id": f"#b{i}"}}}
             for i in range(nodes)]
    graph = json.loads(test(steps)[TEST])
    return {"a.json": json.dumps({"nodes": graph["nodes"], "edges": graph["edges"]})}


def virtualpytest_tree(nodes: int, repeats: int = 1) -> Files:
    press = {"actions": [{"command": "press_key", "params": {"key": "OK"}, "iterator": repeats}]}
    return {"a.json": json.dumps({
        "nodes": [{"node_id": f"n{i}", "label": "page"} for i in range(nodes)],
        "edges": [{"source_node_id": f"n{i // 10}", "target_node_id": f"n{i}",
                   "action_sets": [press]} for i in range(1, nodes)]})}
