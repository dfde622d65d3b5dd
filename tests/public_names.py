"""Checks that pykont has CPython's public names for each built-in type and whole module.

Run it with CPython 3.14: python3.14 tests/public_names.py PATH_TO_PYKONT
A name may be absent only if docs/language.md lists it, as `owner.name`, under "Absent names".
"""

import builtins
import importlib
import json
import re
import sys
from pathlib import Path

MANUAL = Path(__file__).parent.parent / "docs" / "language.md"


def section(title: str) -> list[str]:
    """The words in backquotes under a heading of the manual."""
    text = MANUAL.read_text(encoding="utf-8").partition(f"# {title}\n")[2].partition("\n#")[0]
    return re.findall(r"`([\w.]+)`", text)


def public(owner: object) -> list[str]:
    return [name for name in getattr(owner, "__all__", dir(owner)) if not name.startswith("_")]


def public_names() -> list[str]:
    owners: dict[str, object] = {name: importlib.import_module(name) for name in section("Whole modules")}
    for module_name, module in list(owners.items()):
        prefix = "" if module is builtins else f"{module_name}."
        for name in public(module):
            if isinstance(member := getattr(module, name), type):
                owners[prefix + name] = member
    return [f"{title}.{name}" for title, owner in owners.items() for name in public(owner)]


def main(pykont: str) -> int:
    if sys.implementation.name != "cpython" or sys.version_info[:2] != (3, 14):
        sys.exit("run this with CPython 3.14")
    import subprocess  # Not at the top, since pykont runs this file too.

    listing = subprocess.run([pykont, __file__, "--list"], stdout=subprocess.PIPE, check=True).stdout
    expected = set(public_names())
    absent, documented = expected - set(json.loads(listing)), set(section("Absent names"))
    for name in sorted(absent ^ documented):
        print(f"{name}: {'absent, and not in the manual' if name in absent else 'wrongly listed as absent'}")
    print(f"{len(expected) - len(absent)} of {len(expected)} public names are present")
    return int(absent != documented)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    elif sys.argv[1] == "--list":
        print(json.dumps(public_names()))
    else:
        sys.exit(main(sys.argv[1]))
