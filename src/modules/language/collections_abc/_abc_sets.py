"""The abstract sets."""

from abc import abstractmethod
from collections.abc import Collection, Iterable
from itertools import chain
from typing import Any

__name__ = "collections.abc"


def _within(smaller: Any, larger: Any) -> bool:
    return len(smaller) <= len(larger) and all(item in larger for item in smaller)


class Set(Collection):
    """A read-only set, given `__contains__`, `__iter__` and `__len__`."""

    __slots__ = ()

    @classmethod
    def _from_iterable(cls: Any, it: Any) -> Any:
        return cls(it)

    def _as_set(self, items: Any) -> Any:
        return items if isinstance(items, Set) else self._from_iterable(items)

    def __le__(self, other: Any) -> Any:
        return _within(self, other) if isinstance(other, Set) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return _within(other, self) if isinstance(other, Set) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return len(self) < len(other) and self.__le__(other) if isinstance(other, Set) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return len(self) > len(other) and self.__ge__(other) if isinstance(other, Set) else NotImplemented

    def __eq__(self, other: object) -> Any:
        return len(self) == len(other) and self.__le__(other) if isinstance(other, Set) else NotImplemented

    def __and__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._from_iterable(item for item in other if item in self)

    def __or__(self, other: Any) -> Any:
        return self._from_iterable(chain(self, other)) if isinstance(other, Iterable) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        unwanted = self._as_set(other)
        return self._from_iterable(item for item in self if item not in unwanted)

    def __rsub__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._from_iterable(item for item in self._as_set(other) if item not in self)

    def __xor__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        others = self._as_set(other)
        return (self - others) | (others - self)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def isdisjoint(self, other: Any) -> bool:
        return not any(item in self for item in other)

    def _hash(self) -> int:
        return hash(frozenset(self))


class MutableSet(Set):
    """A set that can change, given also `add` and `discard`."""

    __slots__ = ()

    @abstractmethod
    def add(self, value: Any) -> None:
        raise NotImplementedError

    @abstractmethod
    def discard(self, value: Any) -> None:
        raise NotImplementedError

    def remove(self, value: Any) -> None:
        if value not in self:
            raise KeyError(value)
        self.discard(value)

    def pop(self) -> Any:
        for item in self:
            self.discard(item)
            return item
        raise KeyError

    def clear(self) -> None:
        while len(self):
            self.pop()

    def __ior__(self, it: Any) -> Any:
        for item in it:
            self.add(item)
        return self

    def __iand__(self, it: Any) -> Any:
        return self.__isub__(self - it)

    def __isub__(self, it: Any) -> Any:
        for item in list(it) if it is self else it:
            self.discard(item)
        return self

    def __ixor__(self, it: Any) -> Any:
        for item in list(self._as_set(it)):
            (self.discard if item in self else self.add)(item)
        return self


Set.register(frozenset)
Set.register(type({}.keys()))
Set.register(type({}.items()))
MutableSet.register(set)
