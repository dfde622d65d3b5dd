"""Paths as objects, in the style of the system that the program runs on."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import IO, Any, Self

    type AnyPath = str | os.PathLike[str]


def _match_names(names: tuple[str, ...], patterns: tuple[str, ...]) -> bool:
    from fnmatch import fnmatch

    if not patterns or not names:
        return not names and all(pattern == "**" for pattern in patterns)
    if patterns[0] == "**":
        return any(_match_names(names[skipped:], patterns[1:]) for skipped in range(len(names) + 1))
    return fnmatch(names[0], patterns[0]) and _match_names(names[1:], patterns[1:])


class PurePath:
    """A path that never looks at the disk."""

    def __new__(cls, *segments: AnyPath) -> Self:
        return object.__new__(_FOR_THIS_SYSTEM.get(cls, cls))  # type: ignore[no-any-return]

    def __init__(self, *segments: AnyPath) -> None:
        for segment in segments:
            if not isinstance(segment, str) and not hasattr(segment, "__fspath__"):
                raise TypeError(
                    "argument should be a str or an os.PathLike object where __fspath__ returns a str, "
                    f"not {type(segment).__name__!r}"
                )
        self.drive, self.root, rest = os.path.splitroot(os.path.join("", *segments).replace("/", os.sep))
        self.anchor = self.drive + self.root
        self._names = tuple([name for name in rest.split(os.sep) if name and name != "."])
        self._text = self.anchor + os.sep.join(self._names) or "."

    def __str__(self) -> str:
        return self._text

    __fspath__ = __str__

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.as_posix()!r})"

    def as_posix(self) -> str:
        return self._text.replace(os.sep, "/")

    def _key(self) -> list[str]:
        return os.path.normcase(self._text).split(os.sep)

    def __hash__(self) -> int:
        return hash(os.path.normcase(self._text))

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, PurePath) else NotImplemented

    def __lt__(self, other: PurePath) -> bool:
        return self._key() < other._key() if isinstance(other, PurePath) else NotImplemented

    def __le__(self, other: PurePath) -> bool:
        return self._key() <= other._key() if isinstance(other, PurePath) else NotImplemented

    def with_segments(self, *segments: AnyPath) -> Self:
        return type(self)(*segments)

    def joinpath(self, *segments: AnyPath) -> Self:
        return self.with_segments(self._text, *segments)

    def __truediv__(self, other: AnyPath) -> Self:
        return self.joinpath(other) if isinstance(other, (str, os.PathLike)) else NotImplemented

    def __rtruediv__(self, other: AnyPath) -> Self:
        return self.with_segments(other, self) if isinstance(other, (str, os.PathLike)) else NotImplemented

    @property
    def parts(self) -> tuple[str, ...]:
        return (self.anchor, *self._names) if self.anchor else self._names

    @property
    def name(self) -> str:
        return self._names[-1] if self._names else ""

    @property
    def stem(self) -> str:
        return os.path.splitext(self.name)[0]

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.name)[1]

    @property
    def suffixes(self) -> list[str]:
        return ["." + suffix for suffix in self.name.lstrip(".").split(".")[1:]]

    @property
    def parent(self) -> Self:
        return self.with_segments(self.anchor, *self._names[:-1])

    @property
    def parents(self) -> tuple[Self, ...]:
        return tuple([self.with_segments(self.anchor, *self._names[:n]) for n in reversed(range(len(self._names)))])

    def with_name(self, name: str) -> Self:
        if name in ("", ".") or "/" in name or os.sep in name:
            raise ValueError(f"Invalid name {name!r}")
        if not self._names:
            raise ValueError(f"{self!r} has an empty name")
        return self.parent / name

    def with_stem(self, stem: str) -> Self:
        return self.with_name(stem + self.suffix)

    def with_suffix(self, suffix: str) -> Self:
        if suffix[:1] not in ("", "."):
            raise ValueError(f"Invalid suffix {suffix!r}")
        return self.with_name(self.stem + suffix)

    def is_absolute(self) -> bool:
        return os.path.isabs(self._text)

    def is_relative_to(self, other: AnyPath) -> bool:
        return self.with_segments(other) in (self, *self.parents)

    def relative_to(self, other: AnyPath, *, walk_up: bool = False) -> Self:
        start = self.with_segments(other)
        for steps, base in enumerate((start, *start.parents) if walk_up else (start,)):
            if self.is_relative_to(base):
                return self.with_segments(*[".."] * steps, *self._names[len(base._names) :])
        raise ValueError(f"{self._text!r} is not in the subpath of {start._text!r}")

    def full_match(self, pattern: AnyPath) -> bool:
        """Whether the whole path matches a pattern, in which ** stands for any folders."""
        return _match_names(self.parts, self.with_segments(pattern).parts)

    def match(self, path_pattern: AnyPath) -> bool:
        """Whether the end of the path matches a pattern."""
        patterns = tuple([part.replace("**", "*") for part in self.with_segments(path_pattern).parts])
        if not patterns:
            raise ValueError("empty pattern")
        return _match_names(self.parts[-len(patterns) :], patterns)


class Path(PurePath):
    """A path that can read and change what is on the disk."""

    @classmethod
    def cwd(cls) -> Self:
        return cls(os.getcwd())

    @classmethod
    def home(cls) -> Self:
        return cls("~").expanduser()

    def expanduser(self) -> Self:
        return self.with_segments(os.path.expanduser(self._text))

    def absolute(self) -> Self:
        return self.with_segments(os.getcwd(), self._text)

    def resolve(self, strict: bool = False) -> Self:
        return self.with_segments(os.path.realpath(self._text, strict=strict))

    def exists(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.exists(self._text) if follow_symlinks else os.path.lexists(self._text)

    def is_dir(self) -> bool:
        return os.path.isdir(self._text)

    def is_file(self) -> bool:
        return os.path.isfile(self._text)

    def is_symlink(self) -> bool:
        return os.path.islink(self._text)

    def samefile(self, other_path: AnyPath) -> bool:
        return os.path.samefile(self._text, other_path)

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return os.stat(self._text, follow_symlinks=follow_symlinks)

    def open(self, *args: Any, **kwargs: Any) -> IO[Any]:
        """Take the arguments of the built-in open(), after the file."""
        return open(self._text, *args, **kwargs)  # type: ignore[no-any-return]

    def read_text(self, encoding: str | None = None, errors: str | None = None, newline: str | None = None) -> str:
        with open(self._text, encoding=encoding, errors=errors, newline=newline) as file:
            return file.read()

    def read_bytes(self) -> bytes:
        with open(self._text, "rb") as file:
            return file.read()

    def write_text(
        self, data: str, encoding: str | None = None, errors: str | None = None, newline: str | None = None
    ) -> int:
        if not isinstance(data, str):
            raise TypeError(f"data must be str, not {type(data).__name__}")
        with open(self._text, "w", encoding=encoding, errors=errors, newline=newline) as file:
            return file.write(data)

    def write_bytes(self, data: bytes) -> int:
        # A wrong type must fail before the file is emptied.
        data = b"".join([data])
        with open(self._text, "wb") as file:
            return file.write(data)

    def touch(self, *, exist_ok: bool = True) -> None:
        if exist_ok and self.exists():
            os.utime(self._text)
        else:
            open(self._text, "xb").close()

    def mkdir(self, mode: int = 0o777, parents: bool = False, exist_ok: bool = False) -> None:
        if not (exist_ok and self.is_dir()):
            (os.makedirs if parents else os.mkdir)(self._text, mode)

    def chmod(self, mode: int) -> None:
        os.chmod(self._text, mode)

    def unlink(self, missing_ok: bool = False) -> None:
        if not missing_ok or os.path.lexists(self._text):
            os.remove(self._text)

    def rmdir(self) -> None:
        os.rmdir(self._text)

    def rename(self, target: AnyPath) -> Self:
        os.rename(self._text, target)
        return self.with_segments(target)

    replace = rename

    def iterdir(self) -> Iterator[Self]:
        return map(self.joinpath, os.listdir(self._text))

    def glob(self, pattern: AnyPath) -> Iterator[Self]:
        """Return an iterator of the paths below this folder that match."""
        from glob import iglob

        if not self.with_segments(pattern).parts:
            raise ValueError(f"Unacceptable pattern: {self.with_segments(pattern)!r}")
        if os.path.isabs(pattern):
            raise NotImplementedError("Non-relative patterns are unsupported")
        return map(self.joinpath, iglob(os.fspath(pattern), root_dir=self._text, recursive=True, include_hidden=True))

    def rglob(self, pattern: AnyPath) -> Iterator[Self]:
        """Like glob(), at any depth."""
        return self.glob(os.path.join("**", pattern))

    def walk(
        self, top_down: bool = True, on_error: Callable[[OSError], object] | None = None, follow_symlinks: bool = False
    ) -> Iterator[tuple[Self, list[str], list[str]]]:
        for folder, folders, files in os.walk(self._text, top_down, on_error, follow_symlinks):
            yield self.with_segments(folder), folders, files


_style = "Windows" if os.name == "nt" else "Posix"
_pure = type(f"Pure{_style}Path", (PurePath,), {})
_FOR_THIS_SYSTEM: dict[type, Any] = {PurePath: _pure, Path: type(f"{_style}Path", (Path, _pure), {})}
globals().update({cls.__name__: cls for cls in _FOR_THIS_SYSTEM.values()})
__all__ = ["Path", "PurePath"]
