"""The parts of os that are generators, classes or mappings."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Self

    type AnyPath = str | os.PathLike[str]

__name__ = "os"


class _Environ(dict[str, str]):
    def __setitem__(self, name: str, value: str) -> None:
        for text in (name, value):
            if not isinstance(text, str):
                raise TypeError(f"str expected, not {type(text).__name__}")
        super().__setitem__(name, value)

    def __repr__(self) -> str:
        return f"environ({dict(self)!r})"


environ = _Environ(os._environment())  # type: ignore[attr-defined]


def getenv(key: str, default: object = None) -> object:
    """Return an environment variable, or default if it is not set."""
    return environ.get(key, default)


class _HasFspath(type):
    def __instancecheck__(cls, value: object) -> bool:
        return cls.__subclasscheck__(type(value))

    def __subclasscheck__(cls, other: type) -> bool:
        return hasattr(other, "__fspath__") if cls is PathLike else cls in other.__mro__


class PathLike(metaclass=_HasFspath):
    """Anything with a __fspath__ method."""

    def __class_getitem__(cls, item: object) -> object:
        return type(list[int])(cls, item)  # type: ignore[misc]


class DirEntry:
    """A name in a folder."""

    def __init__(self, folder: str, name: str) -> None:
        self.name = name
        self.path = os.path.join(folder, name)

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isdir(self.path) and (follow_symlinks or not self.is_symlink())

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isfile(self.path) and (follow_symlinks or not self.is_symlink())

    def is_symlink(self) -> bool:
        return os.path.islink(self.path)

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return os.stat(self.path, follow_symlinks=follow_symlinks)

    def __fspath__(self) -> str:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"


class scandir:
    """An iterator of the entries in a folder."""

    def __init__(self, path: AnyPath | None = None) -> None:
        self._folder = "." if path is None else os.fspath(path)
        self._names = iter(os.listdir(self._folder))

    def __iter__(self) -> scandir:
        return self

    def __next__(self) -> DirEntry:
        return DirEntry(self._folder, next(self._names))

    def close(self) -> None:
        self._names = iter(())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def walk(
    top: AnyPath,
    topdown: bool = True,
    onerror: Callable[[OSError], object] | None = None,
    followlinks: bool = False,
) -> Iterator[tuple[str, list[str], list[str]]]:
    """Yield (folder, subfolder names, file names) for each folder in a tree."""
    top = os.fspath(top)
    try:
        names = os.listdir(top)
    except OSError as error:
        if onerror is not None:
            onerror(error)
        return
    folders: list[str] = []
    files: list[str] = []
    for name in names:
        (folders if os.path.isdir(os.path.join(top, name)) else files).append(name)
    if topdown:
        yield top, folders, files
    for name in folders:
        inner = os.path.join(top, name)
        if followlinks or not os.path.islink(inner):
            yield from walk(inner, topdown, onerror, followlinks)
    if not topdown:
        yield top, folders, files


def _parent(path: AnyPath) -> str:
    return os.path.dirname(os.fspath(path).rstrip(os.sep + "/"))


def makedirs(name: AnyPath, mode: int = 0o777, exist_ok: bool = False) -> None:
    """Make a folder, and any that are missing above it."""
    parent = _parent(name)
    if parent and not os.path.exists(parent):
        makedirs(parent, exist_ok=True)
    if not (exist_ok and os.path.isdir(name)):
        os.mkdir(name, mode)


def removedirs(name: AnyPath) -> None:
    """Remove a folder, and those above it that become empty."""
    os.rmdir(name)
    try:
        removedirs(_parent(name))
    except OSError:
        pass
