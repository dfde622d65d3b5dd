"""Converts between values and records of machine bytes."""

from functools import partial
from itertools import repeat
from struct import calcsize, pack, pack_into, unpack, unpack_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Buffer, Iterator

__all__ = ["Struct", "calcsize", "error", "iter_unpack", "pack", "pack_into", "unpack", "unpack_from"]


class error(Exception):
    """A format, a value or a buffer is wrong."""


def iter_unpack(format: str | bytes, buffer: Buffer, /) -> Iterator[tuple[object, ...]]:
    """An iterator over the records in a buffer."""
    size, length = calcsize(format), memoryview(buffer).nbytes
    if size == 0:
        raise error("cannot iteratively unpack with a struct of length 0")
    if length % size:
        raise error(f"iterative unpacking requires a buffer of a multiple of {size} bytes")
    return map(unpack_from, repeat(format), repeat(buffer), range(0, length, size))


class Struct:
    """A format, with the module's functions as its methods."""

    def __init__(self, format: str | bytes) -> None:
        self.size = calcsize(format)
        self.format = format if isinstance(format, str) else format.decode()
        for function in (pack, pack_into, unpack, unpack_from, iter_unpack):
            setattr(self, function.__name__, partial(function, format))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.format!r})"
