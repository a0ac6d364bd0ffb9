"""Each part includes only the parts below it, and only the window includes GTK."""

import re
import sys
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[1] / "src"
RANKS = {"model": 0, "store": 1, "device": 1, "layout": 1, "run": 2, "crawl": 3, "generate": 3,
         "report": 3, "convert": 4, "app": 5, "cli": 5, "library": 5}


def find_faults(path):
    top, inner = path.relative_to(SOURCES).parts[:2]
    part = inner if top == "engine" else top
    for header in re.findall(r'^#include ["<](.*)[">]', path.read_text(), re.M):
        used = header.split("/")[0]
        if used in ("gtk", "gdk", "adwaita.h") and part != "app":
            yield f"{path} includes {header}, and is no part of the window"
        if used in RANKS and used != part and RANKS[used] >= RANKS.get(part, 0):
            yield f"{path} includes {header}, which is not below it"


files = list(SOURCES.rglob("*.[ch]"))
assert len(files) > 100
sys.exit("\n".join(fault for path in files for fault in find_faults(path)) or None)
