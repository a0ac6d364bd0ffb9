"""The steps that compare.py gives to both runners, and their form as Casewright tests."""

import json
from pathlib import Path
from typing import Any, NamedTuple

PASSWORD = "correct-horse"
DEPTH = 10


class Step(NamedTuple):
    action: str
    role: str = ""  # an ARIA role, or label, text or css
    name: str = ""
    value: str = ""


LOGIN = [
    Step("open", value="/"),
    Step("type", "label", "User", "alice"),
    Step("type", "label", "Password", PASSWORD),
    Step("click", "button", "Log in"),
    Step("see", "heading", "Level 0"),
]
PREFIX = [Step("click", "link", f"Open level {level + 1}") for level in range(DEPTH)]
DIRECT = [Step("open", value=f"/section/{DEPTH}")]


def own_steps(number: int) -> list[Step]:
    return [
        Step("type", "label", "Note", f"note {number}"),
        Step("select", "label", "Priority", "High"),
        Step("click", "button", "Save"),
        Step("see", "text", f"Kept note {number} as High"),
    ]


TWENTY_STEPS = [*LOGIN, *PREFIX, Step("see", "heading", f"Level {DEPTH}"), *own_steps(0)]

WIKI = [
    Step("open", value="/doku.php"),
    Step("click", "link", "Log In"),
    Step("type", "label", "Username", "alice"),
    Step("type", "label", "Password", PASSWORD),
    Step("click", "button", "Log In"),
    Step("see", "text", "Alice Baker"),
    Step("click", "link", "tea"),
    Step("see", "heading", "Brewing"),
    Step("click", "css", "#dokuwiki__pagetools .edit a"),
    Step("type", "css", "#wiki__text", "Steep for five minutes."),
    Step("click", "button", "Preview"),
    Step("see", "heading", "Preview"),
    Step("click", "button", "Cancel"),
    Step("see", "heading", "Brewing"),
    Step("click", "link", "Sitemap"),
    Step("see", "heading", "Sitemap"),
    Step("type", "css", "#qsearch__in", "flour"),
    Step("click", "button", "Search"),
    Step("see", "heading", "Fulltext results:"),
    Step("click", "link", "Log Out"),
    Step("see", "link", "Log In"),
]


def make_node(step: Step) -> dict[str, Any]:
    target = (f"{step.role}={step.name}" if step.role in ("label", "text", "css")
              else f'role={step.role}[name="{step.name}"s]')
    if step.action == "share":
        return {"type": "run_test", "data": {"inputs": {"file": step.value, "share": True}}}
    if step.action == "see":
        return {"type": "verification",
                "data": {"verification_type": "check_visible", "inputs": {"target": target}}}
    command, inputs = {
        "open": ("open_url", {"url": step.value}),
        "click": ("click_element", {"target": target}),
        "type": ("input_text", {"target": target, "value": step.value}),
        "select": ("select_option", {"target": target, "value": step.value}),
    }[step.action]
    return {"type": "action", "data": {"command": command, "inputs": inputs}}


def write_case(path: Path, steps: list[Step]) -> None:
    nodes = [{"id": "start", "type": "start"},
             *({"id": f"s{i}", **make_node(step)} for i, step in enumerate(steps)),
             {"id": "success", "type": "success"}]
    edges = [{"source": source["id"], "target": target["id"], "sourceHandle": "success"}
             for source, target in zip(nodes, nodes[1:])]
    path.write_text(json.dumps({"format": 1, "name": path.name, "nodes": nodes, "edges": edges}))
