"""Copying, moving and removing files and folders."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import IO, Any

    type AnyPath = str | os.PathLike[str]


class Error(OSError):
    pass


class SameFileError(Error):
    pass


def copyfileobj(fsrc: IO[Any], fdst: IO[Any], length: int = 0) -> None:
    """Copy what remains of one open file to another."""
    while chunk := fsrc.read(length or 1 << 18):
        fdst.write(chunk)


def copyfile(src: AnyPath, dst: AnyPath) -> AnyPath:
    """Copy a file's content."""
    if os.path.exists(dst) and os.path.samefile(src, dst):
        raise SameFileError(f"{src!r} and {dst!r} are the same file")
    with open(src, "rb") as source, open(dst, "wb") as target:
        copyfileobj(source, target)
    return dst


def copymode(src: AnyPath, dst: AnyPath) -> None:
    os.chmod(dst, os.stat(src).st_mode & 0o7777)


def _inside(src: AnyPath, dst: AnyPath) -> AnyPath:
    return os.path.join(dst, os.path.basename(os.path.normpath(src))) if os.path.isdir(dst) else dst


def copy(src: AnyPath, dst: AnyPath) -> AnyPath:
    """Copy a file's content and permissions. The target may be a folder."""
    target = copyfile(src, _inside(src, dst))
    copymode(src, target)
    return target


def copy2(src: AnyPath, dst: AnyPath) -> AnyPath:
    """Like copy(), and keep the file's times too."""
    target, original = copy(src, dst), os.stat(src)
    os.utime(target, (original.st_atime, original.st_mtime))
    return target


def ignore_patterns(*patterns: str) -> Callable[[str, list[str]], set[str]]:
    from fnmatch import fnmatch

    return lambda folder, names: {name for name in names for pattern in patterns if fnmatch(name, pattern)}


def copytree(
    src: AnyPath,
    dst: AnyPath,
    *,
    ignore: Callable[[str, list[str]], Iterable[str]] | None = None,
    copy_function: Callable[[str, str], object] = copy2,
    dirs_exist_ok: bool = False,
) -> AnyPath:
    """Copy a folder and everything in it."""
    names = os.listdir(src)
    ignored = set(ignore(os.fspath(src), names) if ignore else ())
    os.makedirs(dst, exist_ok=dirs_exist_ok)
    for name in names:
        source, target = os.path.join(src, name), os.path.join(dst, name)
        if name in ignored:
            continue
        if os.path.isdir(source):
            copytree(source, target, ignore=ignore, copy_function=copy_function, dirs_exist_ok=dirs_exist_ok)
        else:
            copy_function(source, target)
    return dst


def rmtree(path: AnyPath, ignore_errors: bool = False) -> None:
    """Delete a folder and everything in it. Links are deleted, never followed."""

    def attempt(action: Callable[[str], object], target: str) -> None:
        try:
            action(target)
        except OSError:
            if not ignore_errors:
                raise

    def remove_folder(folder: str) -> None:
        if os.path.islink(os.path.normpath(folder)):
            raise OSError("Cannot call rmtree on a symbolic link")
        for entry in os.scandir(folder):
            attempt(remove_folder if entry.is_dir(follow_symlinks=False) else os.remove, entry.path)
        os.rmdir(folder)

    attempt(remove_folder, os.fspath(path))


def move(src: AnyPath, dst: AnyPath) -> AnyPath:
    """Move a file or folder, even to another disk."""
    import errno

    target = _inside(src, dst)
    if target is not dst and os.path.exists(target):
        raise Error(f"Destination path '{target}' already exists")
    try:
        os.rename(src, target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        if os.path.isdir(src):
            copytree(src, target)
            rmtree(src)
        else:
            copy2(src, target)
            os.remove(src)
    return target
