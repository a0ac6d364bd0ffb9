"""Short ways to write tests for the window to open, and to read what it saved."""


def step(identity, kind, **fields):
    if kind in ("loop", "evaluate_condition", "run_test"):
        return {"id": identity, "type": kind, "data": {"inputs": fields}}
    is_check = kind.startswith("check_")
    data = {"verification_type" if is_check else "command": kind, "inputs": fields}
    return {"id": identity, "type": "verification" if is_check else "action", "data": data}


def chain(*steps, interface="", inputs=(), **config):
    """A test in which each step leads to the next."""
    nodes = [{"id": "start", "type": "start"}, *steps, {"id": "success", "type": "success"}]
    edges = [{"source": a["id"], "target": b["id"]} for a, b in zip(nodes, nodes[1:])]
    inputs = [{"name": "userinterface_name", "default": interface}, *inputs]
    config = {"inputs": inputs, **config}
    return {"name": "Sketch", "nodes": nodes, "edges": edges, "scriptConfig": config}


def node(test, identity):
    return next(each for each in test["nodes"] if each["id"] == identity)


def field(test, identity, name):
    return node(test, identity)["data"]["inputs"][name]


def slot(test, section, name):
    return next(each for each in test["scriptConfig"][section] if each["name"] == name)


def source(linked):
    return linked["sourceBlockId"], linked["sourceOutputName"]


def leads_to(test, identity, handle="success"):
    edges = (each for each in test["edges"] if each["source"] == identity)
    return next((each["target"] for each in edges if each["sourceHandle"] == handle), None)


def main_flow(test):
    """What each step on the way from START does."""
    kinds, identity = [], leads_to(test, "start")
    while identity not in (None, "success"):
        found = node(test, identity)
        names = (found["data"].get(key) for key in ("command", "verification_type", "target_node"))
        kinds.append(next(filter(None, names), found["type"]))
        identity = leads_to(test, identity)
    return kinds
