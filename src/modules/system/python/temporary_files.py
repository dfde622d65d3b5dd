"""Temporary files and folders."""

import os
from io import BytesIO

import _tempfile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO, Any, Self

tempdir: str | None = None


def gettempdir() -> str:
    """Return the folder for temporary files."""
    return tempdir or os.getenv("TMPDIR") or _tempfile.default_folder()


def _naming(suffix: str | None, prefix: str | None, folder: str | None) -> tuple[str, str, str]:
    folder = os.path.abspath(gettempdir() if folder is None else folder)
    return folder, "tmp" if prefix is None else prefix, suffix or ""


def mkstemp(
    suffix: str | None = None, prefix: str | None = None, dir: str | None = None, text: bool = False
) -> tuple[int, str]:
    """Make a file, and return its descriptor and its path."""
    return _tempfile.make_file(*_naming(suffix, prefix, dir))


def mkdtemp(suffix: str | None = None, prefix: str | None = None, dir: str | None = None) -> str:
    """Make a folder, and return its path."""
    return _tempfile.make_folder(*_naming(suffix, prefix, dir))


def mktemp(suffix: str = "", prefix: str = "tmp", dir: str | None = None) -> str:
    """Return a path that is free at the moment."""
    path = mkdtemp(suffix, prefix, dir)
    os.rmdir(path)
    return path


class _TemporaryFileWrapper:
    def __init__(self, file: IO[Any], name: str, delete: bool, delete_on_close: bool) -> None:
        self.file, self.name, self.delete = file, name, delete
        self._delete_on_close = delete_on_close

    def __getattr__(self, name: str) -> object:
        return getattr(self.file, name)

    def __iter__(self) -> Iterator[object]:
        # A generator, so that the loop keeps the file from being deleted; not `yield from`, which would close it.
        for line in self.file:  # noqa: UP028
            yield line

    def __enter__(self) -> Self:
        self.file.__enter__()
        return self

    def __exit__(self, *exception: object) -> None:
        try:
            self.file.close()
        finally:
            if self.delete and os.path.exists(self.name):
                self.delete = False
                os.remove(self.name)

    __del__ = __exit__

    def close(self) -> None:
        if self._delete_on_close:
            self.__exit__()
        else:
            self.file.close()


def NamedTemporaryFile(
    mode: str = "w+b",
    buffering: int = -1,
    encoding: str | None = None,
    newline: str | None = None,
    suffix: str | None = None,
    prefix: str | None = None,
    dir: str | None = None,
    delete: bool = True,
    *,
    errors: str | None = None,
    delete_on_close: bool = True,
) -> _TemporaryFileWrapper:
    """Open a new file, which is deleted when it is closed."""
    descriptor, name = mkstemp(suffix, prefix, dir)
    try:
        file = os.fdopen(descriptor, mode, buffering, encoding, errors, newline)
    except BaseException:
        os.remove(name)
        raise
    return _TemporaryFileWrapper(file, name, delete, delete_on_close)


def TemporaryFile(*args: Any, **kwargs: Any) -> IO[Any] | _TemporaryFileWrapper:
    """Open a new file that has no name, where the system allows that."""
    named = NamedTemporaryFile(*args, **kwargs)
    if os.name == "nt":
        return named
    file, named.file = named.file, BytesIO()
    return file


class TemporaryDirectory:
    """A new folder, which is deleted with all that it holds at the end of a with block."""

    _delete = False

    def __init__(
        self,
        suffix: str | None = None,
        prefix: str | None = None,
        dir: str | None = None,
        ignore_cleanup_errors: bool = False,
        *,
        delete: bool = True,
    ) -> None:
        self.name = mkdtemp(suffix, prefix, dir)
        self._ignore_errors, self._delete = ignore_cleanup_errors, delete

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}>"

    def __enter__(self) -> str:
        return self.name

    def __exit__(self, *exception: object) -> None:
        if self._delete:
            self.cleanup()

    __del__ = __exit__

    def cleanup(self) -> None:
        from shutil import rmtree

        self._delete = False
        if os.path.exists(self.name):
            rmtree(self.name, self._ignore_errors)
