"""Containers that do not keep their members alive."""

from collections.abc import Callable, Iterable, Iterator, MutableMapping, MutableSet
from typing import Any, Self
from weakref import ref


def _eraser(container: Any, erase: Callable[[dict[Any, Any], Any], object]) -> Callable[[Any], None]:
    """Make a callback that tidies the container's table without keeping the container alive."""
    owner = ref(container)

    def on_death(dead: Any) -> None:
        if (alive := owner()) is not None:
            erase(alive.data, dead)

    return on_death


def _erase_key(table: dict[Any, Any], dead: Any) -> None:
    table.pop(dead, None)


def _living(references: Iterable[Any]) -> Iterator[Any]:
    for reference in list(references):
        if (member := reference()) is not None:
            yield member


class _WeakMapping(MutableMapping[Any, Any]):
    data: dict[Any, Any]

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x}>"

    def items(self) -> Any:
        return ((key, self[key]) for key in self)

    def keys(self) -> Any:
        return (key for key in self)

    def values(self) -> Any:
        return (self[key] for key in self)

    def copy(self) -> Self:
        twin = type(self)()
        twin.update(self)
        return twin

    __copy__ = copy

    def __ior__(self, other: Any) -> Self:
        self.update(other)
        return self

    def __or__(self, other: Any) -> Self:
        return self.copy().__ior__(other)


class WeakValueDictionary(_WeakMapping):
    """A mapping whose entries go when their values do."""

    __module__ = "weakref"

    def __init__(self, other: Any = (), /, **entries: Any) -> None:
        self.data = {}
        self.update(other, **entries)

    def __getitem__(self, key: Any) -> Any:
        if (value := self.data[key]()) is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: Any, value: Any) -> None:
        self.data[key] = ref(value, _eraser(self, lambda table, dead: table.get(key) is dead and table.pop(key)))

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def __iter__(self) -> Iterator[Any]:
        return (key for key in list(self.data) if key in self)

    def valuerefs(self) -> list[Any]:
        return list(self.data.values())


class WeakKeyDictionary(_WeakMapping):
    """A mapping whose entries go when their keys do."""

    __module__ = "weakref"

    def __init__(self, dict: Any = None) -> None:
        self.data = {}
        self._on_death = _eraser(self, _erase_key)
        self.update(dict or ())

    def __getitem__(self, key: Any) -> Any:
        return self.data[ref(key)]

    def __setitem__(self, key: Any, value: Any) -> None:
        self.data[ref(key, self._on_death)] = value

    def __delitem__(self, key: Any) -> None:
        del self.data[ref(key)]

    def __contains__(self, key: Any) -> bool:
        return _has_reference(self.data, key)

    def __iter__(self) -> Iterator[Any]:
        return _living(self.data)

    def keyrefs(self) -> list[Any]:
        return list(self.data)


def _has_reference(table: dict[Any, Any], member: Any) -> bool:
    try:
        reference = ref(member)
    except TypeError:
        return False
    return reference in table


class WeakSet(MutableSet[Any]):
    """A set that loses each member when nothing else holds it."""

    __module__ = "weakref"

    def __init__(self, data: Iterable[Any] | None = None) -> None:
        self.data: dict[Any, None] = {}
        self._on_death = _eraser(self, _erase_key)
        self.update(data or ())

    def __contains__(self, item: Any) -> bool:
        return _has_reference(self.data, item)

    def __iter__(self) -> Iterator[Any]:
        return _living(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return repr(set(self.data))

    def add(self, value: Any) -> None:
        self.data[ref(value, self._on_death)] = None

    def discard(self, value: Any) -> None:
        self.data.pop(ref(value), None)

    def update(self, other: Iterable[Any]) -> None:
        for member in other:
            self.add(member)

    def difference_update(self, other: Any) -> None:
        self.__isub__(other)

    def intersection_update(self, other: Any) -> None:
        self.__iand__(other)

    def symmetric_difference_update(self, other: Any) -> None:
        self.__ixor__(other)

    def copy(self) -> Self:
        return type(self)(self)

    def issubset(self, other: Iterable[Any]) -> bool:
        return self <= set(other)

    def issuperset(self, other: Iterable[Any]) -> bool:
        return self >= set(other)

    __copy__ = copy
    union, intersection = MutableSet.__or__, MutableSet.__and__
    difference, symmetric_difference = MutableSet.__sub__, MutableSet.__xor__
