"""Finding the paths that match a shell pattern."""

import os
from fnmatch import fnmatch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

__all__ = ["escape", "glob", "iglob"]

_SPECIAL = "*?["


class _Search:
    """Paths are kept as the pattern spells them, and joined to the root only to look at the disk."""

    def __init__(self, root: str, recursive: bool, include_hidden: bool) -> None:
        self.root, self.recursive, self.include_hidden = root, recursive, include_hidden

    def locate(self, path: str) -> str:
        return os.path.join(self.root, path) or "."

    def children(self, folder: str, pattern: str) -> list[str]:
        try:
            names = os.listdir(self.locate(folder))
        except OSError:
            return []
        show_hidden = self.include_hidden or pattern.startswith(".")
        return [os.path.join(folder, n) for n in names if (show_hidden or n[0] != ".") and fnmatch(n, pattern)]

    def descendants(self, folder: str) -> Iterator[str]:
        for child in self.children(folder, "*"):
            yield child
            if not os.path.islink(self.locate(child)):
                yield from self.descendants(child)

    def matches(self, pattern: str) -> Iterator[str]:
        if not any(special in pattern for special in _SPECIAL):
            if os.path.lexists(self.locate(pattern)):
                yield pattern
            return
        above, last = os.path.split(pattern)
        for folder in self.matches(above):
            if not os.path.isdir(self.locate(folder)):
                continue
            if last == "**" and self.recursive:
                yield os.path.join(folder, "")
                yield from self.descendants(folder)
            elif any(special in last for special in _SPECIAL):
                yield from self.children(folder, last)
            elif os.path.lexists(self.locate(path := os.path.join(folder, last))):
                yield path


def iglob(
    pathname: str, *, root_dir: str | None = None, recursive: bool = False, include_hidden: bool = False
) -> Iterator[str]:
    """Yield the paths that match. If recursive, ** matches any depth of folders."""
    search = _Search(os.fspath(root_dir or ""), recursive, include_hidden)
    yield from filter(None, search.matches(os.fspath(pathname)))


def glob(
    pathname: str, *, root_dir: str | None = None, recursive: bool = False, include_hidden: bool = False
) -> list[str]:
    """Return a list of the paths that match."""
    return list(iglob(pathname, root_dir=root_dir, recursive=recursive, include_hidden=include_hidden))


def escape(pathname: str) -> str:
    """Make a path match only itself."""
    return "".join(f"[{character}]" if character in _SPECIAL else character for character in os.fspath(pathname))
