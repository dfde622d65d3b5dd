"""The abstract mappings and their views."""

from abc import abstractmethod
from collections.abc import Collection, Sized
from collections.abc import Set as AbstractSet
from types import GenericAlias, MappingProxyType
from typing import Any

__name__ = "collections.abc"
_ABSENT = object()


def _find(mapping: Any, key: Any, default: Any = _ABSENT) -> Any:
    try:
        return mapping[key]
    except KeyError:
        return default


class MappingView(Sized):
    __slots__ = ("_mapping",)
    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._mapping!r})"


class KeysView(MappingView, AbstractSet):
    __slots__ = ()
    _from_iterable: Any = set

    def __contains__(self, key: object) -> bool:
        return key in self._mapping

    def __iter__(self) -> Any:
        yield from self._mapping


class ItemsView(MappingView, AbstractSet):
    __slots__ = ()
    _from_iterable: Any = set

    def __contains__(self, item: Any) -> bool:
        key, value = item
        found = _find(self._mapping, key)
        return found is not _ABSENT and (found is value or found == value)

    def __iter__(self) -> Any:
        return ((key, self._mapping[key]) for key in self._mapping)


class ValuesView(MappingView, Collection):
    __slots__ = ()

    def __contains__(self, value: object) -> bool:
        return value in iter(self)

    def __iter__(self) -> Any:
        return (self._mapping[key] for key in self._mapping)


class Mapping(Collection):
    """A read-only mapping, given `__getitem__`, `__iter__` and `__len__`."""

    __slots__ = ()
    __reversed__ = None

    @abstractmethod
    def __getitem__(self, key: Any) -> Any:
        raise KeyError

    def get(self, key: Any, default: Any = None) -> Any:
        return _find(self, key, default)

    def __contains__(self, key: object) -> bool:
        return _find(self, key) is not _ABSENT

    def keys(self) -> KeysView:
        return KeysView(self)

    def items(self) -> ItemsView:
        return ItemsView(self)

    def values(self) -> ValuesView:
        return ValuesView(self)

    def __eq__(self, other: object) -> Any:
        return dict(self.items()) == dict(other.items()) if isinstance(other, Mapping) else NotImplemented


class MutableMapping(Mapping):
    """A mapping that can change, given also `__setitem__` and `__delitem__`."""

    __slots__ = ()

    @abstractmethod
    def __setitem__(self, key: Any, value: Any) -> None:
        raise KeyError

    @abstractmethod
    def __delitem__(self, key: Any) -> None:
        raise KeyError

    def pop(self, key: Any, default: Any = _ABSENT) -> Any:
        value = self[key] if default is _ABSENT else _find(self, key)
        if value is _ABSENT:
            return default
        del self[key]
        return value

    def popitem(self) -> tuple[Any, Any]:
        for key in self:
            value = self[key]
            del self[key]
            return key, value
        raise KeyError

    def clear(self) -> None:
        while len(self):
            self.popitem()

    def setdefault(self, key: Any, default: Any = None) -> Any:
        value = _find(self, key)
        if value is _ABSENT:
            self[key] = value = default
        return value

    def update(self, other: Any = (), /, **kwds: Any) -> None:
        if hasattr(other, "keys"):
            source = other
            other = ((key, source[key]) for key in (source if isinstance(source, Mapping) else source.keys()))
        for pairs in other, kwds.items():
            for key, value in pairs:
                self[key] = value


KeysView.register(type({}.keys()))
ItemsView.register(type({}.items()))
ValuesView.register(type({}.values()))
Mapping.register(MappingProxyType)
MutableMapping.register(dict)
