"""Each translation compiles, keeps its placeholders, and has nothing fuzzy.

Messages that a translation lacks are no fault: they are shown in English.
"""

import gettext
import io
import re
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1] / "po"


def list_placeholders(text):
    """The words after the bar in {target|the page} are translated. Brackets mark optional parts."""
    optional = re.findall(r"\[[^][{]*\{(\w+)\}[^][]*\]", text)
    return sorted(re.findall(r"\{([\w.]+ ?)(\||\})", text)), sorted(optional)


def find_faults(path):
    if re.search(r"^#,.*\bfuzzy\b", path.read_text(encoding="utf-8"), re.M):
        yield "it has fuzzy messages"
    compiled = subprocess.run(["msgfmt", "--check", "-o", "-", path], capture_output=True)
    if compiled.returncode != 0:
        yield compiled.stderr.decode(errors="replace")
        return
    # Python has no public way to list a catalogue. A plural's key is (message, index).
    for key, translation in gettext.GNUTranslations(io.BytesIO(compiled.stdout))._catalog.items():
        message = key if isinstance(key, str) else key[0]
        if list_placeholders(message) != list_placeholders(translation):
            yield f"“{translation}” does not have the placeholders of “{message}”"


languages = re.sub(r"#.*", "", (FOLDER / "LINGUAS").read_text()).split()
files = sorted(FOLDER.glob("*.po"))
assert files and {path.stem for path in files} == set(languages), "LINGUAS must list each .po file"
faults = [f"{path.name}: {fault}" for path in files for fault in find_faults(path)]
sys.exit("\n".join(faults) or None)
