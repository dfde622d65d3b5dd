"""Read lines of source files, and remember them."""

import sys
from typing import Any

__all__ = ["checkcache", "clearcache", "getline", "getlines"]

# Each entry is (size, modification time, lines, path). Programs add their own, with a time of None.
cache: dict[str, tuple[int, float | None, list[str], str]] = {}


def getline(filename: str, lineno: int, module_globals: dict[str, Any] | None = None) -> str:
    """Return a line, counting from 1, or '' if there is none."""
    lines = getlines(filename, module_globals)
    return lines[lineno - 1] if 0 < lineno <= len(lines) else ""


def getlines(filename: str, module_globals: dict[str, Any] | None = None) -> list[str]:
    """Return a file's lines, or [] if it cannot be read."""
    if filename not in cache:
        _load(filename)
    return cache[filename][2] if filename in cache else []


def clearcache() -> None:
    cache.clear()


def checkcache(filename: str | None = None) -> None:
    """Forget a file, or every file, that has changed since it was read."""
    for name, (size, modified, _, path) in list(cache.items()):
        if filename in (None, name) and modified is not None and _stamp(path) != (size, modified):
            del cache[name]


def _stamp(path: str) -> tuple[int, float] | None:
    import os

    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime


def _load(filename: str) -> None:
    import os

    from _traceback import read_source

    for folder in ["", *sys.path]:
        path = os.path.join(folder, filename)
        if (stamp := _stamp(path)) and (text := read_source(path)) is not None:
            lines = [line + "\n" for line in text.removesuffix("\n").split("\n")] if text else []
            cache[filename] = (*stamp, lines, path)
            return
