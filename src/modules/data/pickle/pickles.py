"""Saving objects as bytes, and making them again, in CPython's format."""

from io import BytesIO

from _pickle_format import HIGHEST_PROTOCOL, PickleError, PicklingError, UnpicklingError
from _pickle_reader import Unpickler
from _pickle_writer import Pickler

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

__all__ = ["DEFAULT_PROTOCOL", "HIGHEST_PROTOCOL", "PickleError", "Pickler", "PicklingError", "Unpickler"]
__all__ += ["UnpicklingError", "dump", "dumps", "load", "loads"]

DEFAULT_PROTOCOL = HIGHEST_PROTOCOL


def dump(obj: object, file: IO[bytes], protocol: int | None = None) -> None:
    """Write an object to a binary file."""
    Pickler(file, protocol).dump(obj)


def dumps(obj: object, protocol: int | None = None) -> bytes:
    """Return an object as bytes."""
    dump(obj, file := BytesIO(), protocol)
    return file.getvalue()


def load(file: IO[bytes]) -> Any:
    """Read the next object from a binary file, which must be trusted."""
    return Unpickler(file).load()


def loads(data: bytes, /) -> Any:
    """Make an object from bytes, which must be trusted."""
    return load(BytesIO(data))
