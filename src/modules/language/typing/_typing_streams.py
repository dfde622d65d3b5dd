"""The ready-made protocols, and the types of files."""

import sys
from abc import abstractmethod
from typing import Any

__name__ = "typing"
typing: Any = sys.modules["typing"]


def _supports(method: str, *parameters: Any) -> Any:
    body = {"__slots__": (), "__module__": "typing", f"__{method}__": abstractmethod(lambda self, *args: None)}
    protocol = type(typing.Protocol)(f"Supports{method.title()}", (typing.Protocol,), body)
    protocol.__parameters__ = parameters
    return typing.runtime_checkable(protocol)


_Result = typing.TypeVar("T", covariant=True)
SupportsAbs = _supports("abs", _Result)
SupportsBytes = _supports("bytes")
SupportsComplex = _supports("complex")
SupportsFloat = _supports("float")
SupportsIndex = _supports("index")
SupportsInt = _supports("int")
SupportsRound = _supports("round", _Result)

_Stream: Any = typing.Generic[typing.AnyStr]


class IO(_Stream):
    """The type of an open file, in annotations."""

    __slots__ = ()


class BinaryIO(IO[bytes]):  # type: ignore[type-arg]
    __slots__ = ()


class TextIO(IO[str]):  # type: ignore[type-arg]
    __slots__ = ()
