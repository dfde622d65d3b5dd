"""The abstract sequences."""

from abc import abstractmethod
from array import array
from collections import deque
from collections.abc import Collection, Reversible
from typing import Any

__name__ = "collections.abc"


class Sequence(Reversible, Collection):
    """A read-only sequence, given `__getitem__` and `__len__`."""

    __slots__ = ()

    @abstractmethod
    def __getitem__(self, index: Any) -> Any:
        raise IndexError

    def __iter__(self) -> Any:
        position = 0
        while True:
            try:
                item = self[position]
            except IndexError:
                return
            yield item
            position += 1

    def __reversed__(self) -> Any:
        for position in range(len(self) - 1, -1, -1):
            yield self[position]

    def __contains__(self, value: object) -> bool:
        return value in iter(self)

    def count(self, value: object) -> int:
        return sum(1 for item in self if item is value or item == value)

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        position = max(start + len(self), 0) if start < 0 else start
        if stop is not None and stop < 0:
            stop += len(self)
        while stop is None or position < stop:
            try:
                item = self[position]
            except IndexError:
                break
            if item is value or item == value:
                return position
            position += 1
        raise ValueError


class MutableSequence(Sequence):
    """A sequence that can change, given also `__setitem__`, `__delitem__` and `insert`."""

    __slots__ = ()

    @abstractmethod
    def __setitem__(self, index: Any, value: Any) -> None:
        raise IndexError

    @abstractmethod
    def __delitem__(self, index: Any) -> None:
        raise IndexError

    @abstractmethod
    def insert(self, index: int, value: Any) -> None:
        raise IndexError

    def append(self, value: Any) -> None:
        self.insert(len(self), value)

    def extend(self, values: Any) -> None:
        for value in list(values) if values is self else values:
            self.append(value)

    def __iadd__(self, values: Any) -> Any:
        self.extend(values)
        return self

    def pop(self, index: int = -1) -> Any:
        item = self[index]
        del self[index]
        return item

    def remove(self, value: object) -> None:
        del self[self.index(value)]

    def clear(self) -> None:
        while len(self):
            self.pop()

    def reverse(self) -> None:
        low, high = 0, len(self) - 1
        while low < high:
            self[low], self[high] = self[high], self[low]
            low, high = low + 1, high - 1


class ByteString(Sequence):
    __slots__ = ()


for _class in tuple, str, range, memoryview:
    Sequence.register(_class)
for _mutable in list, bytearray, deque, array:
    MutableSequence.register(_mutable)
ByteString.register(bytes)
ByteString.register(bytearray)
