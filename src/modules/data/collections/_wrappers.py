"""The classes of `collections` that keep their contents in other containers."""

from __future__ import annotations

import operator
from collections.abc import MutableMapping, MutableSequence, Sequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any


def _with_own_data(wrapper: Any) -> Any:
    """A copy that has the same attributes and a copy of `data`, made without calling `__init__`."""
    twin = wrapper.__new__(type(wrapper))
    vars(twin).update(vars(wrapper), data=wrapper.data.copy())
    return twin


def _forward(cls: type, names: str, *, rewrap: bool = False, unwrap: bool = True) -> None:
    """Give `cls` methods that apply an operator or the method of the same name to `data`."""

    def forwarder(name: str) -> Callable[..., Any]:
        function = getattr(operator, name, None) if name.startswith("__") else None

        def method(self: Any, /, *args: Any, **keywords: Any) -> Any:
            plain = [arg.data if unwrap and isinstance(arg, cls) else arg for arg in args]  # type: ignore[attr-defined]
            result = function(self.data, *plain) if function else getattr(self.data, name)(*plain, **keywords)
            return type(self)(result) if rewrap else result

        method.__name__, method.__qualname__ = name, f"{cls.__name__}.{name}"
        return method

    for name in names.split():
        setattr(cls, name, forwarder(name))


class _Wrapper:
    __slots__ = ()
    data: Any

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return repr(self.data)


class _MutableWrapper(_Wrapper):
    __slots__ = ()
    __copy__ = _with_own_data

    def __contains__(self, item: Any) -> bool:
        return item in self.data

    def __setitem__(self, key: Any, item: Any) -> None:
        self.data[key] = item

    def __delitem__(self, key: Any) -> None:
        del self.data[key]


class UserDict(_MutableWrapper, MutableMapping):  # type: ignore[type-arg]
    """A dictionary in `data`, whose every method goes through the few that a subclass overrides."""

    __module__ = "collections"

    def __init__(self, dict: Any = None, /, **keywords: Any) -> None:
        self.data = {}
        if dict is not None:
            self.update(dict)
        if keywords:
            self.update(keywords)

    def __getitem__(self, key: Any) -> Any:
        if key not in self.data and hasattr(type(self), "__missing__"):
            return self.__missing__(key)  # type: ignore[attr-defined]
        return self.data[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.data)

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401

    def __or__(self, other: Any) -> Any:
        other = other.data if isinstance(other, UserDict) else other
        return type(self)(self.data | other) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        other = other.data if isinstance(other, UserDict) else other
        return type(self)(other | self.data) if isinstance(other, dict) else NotImplemented

    def __ior__(self, other: Any) -> Any:
        self.data |= other.data if isinstance(other, UserDict) else other
        return self

    def copy(self) -> Any:
        return _with_own_data(self)

    @classmethod
    def fromkeys(cls, iterable: Iterable[Any], value: Any = None) -> Any:
        made = cls()
        made.update((key, value) for key in iterable)
        return made


class UserList(_MutableWrapper, MutableSequence):  # type: ignore[type-arg]
    """A list in `data`, for subclassing."""

    __module__ = "collections"
    __hash__ = None  # type: ignore[assignment]

    def __init__(self, initlist: Iterable[Any] | None = None) -> None:
        self.data = [] if initlist is None else list(initlist)

    def __getitem__(self, index: Any) -> Any:
        return type(self)(self.data[index]) if isinstance(index, slice) else self.data[index]

    def __add__(self, other: Iterable[Any]) -> Any:
        return type(self)([*self.data, *other])

    def __radd__(self, other: Iterable[Any]) -> Any:
        return type(self)([*other, *self.data])

    def __iadd__(self, other: Iterable[Any]) -> Any:
        self.data += list(other)
        return self

    def __imul__(self, times: int) -> Any:
        self.data *= times
        return self

    def append(self, item: Any) -> None:
        self.data.append(item)

    def insert(self, index: int, item: Any) -> None:
        self.data.insert(index, item)

    def copy(self) -> Any:
        return type(self)(self)


class UserString(_Wrapper, Sequence):  # type: ignore[type-arg]
    """A string in `data`, for subclassing."""

    __module__ = "collections"
    maketrans = str.maketrans

    def __init__(self, seq: object) -> None:
        self.data = str(seq)

    def __str__(self) -> str:
        return str(self.data)

    def __int__(self) -> int:
        return int(self.data)

    def __float__(self) -> float:
        return float(self.data)

    def __complex__(self) -> complex:
        return complex(self.data)

    def __hash__(self) -> int:
        return hash(self.data)

    def __getitem__(self, index: Any) -> Any:
        return type(self)(self.data[index])

    def __add__(self, other: object) -> Any:
        return type(self)(self.data + str(other))

    def __radd__(self, other: object) -> Any:
        return type(self)(str(other) + self.data)

    def __rmod__(self, template: object) -> Any:
        return type(self)(str(template) % self)


_COMPARISONS = "__lt__ __le__ __eq__ __gt__ __ge__"
_forward(UserList, _COMPARISONS + " extend")
_forward(UserList, "pop remove clear count index reverse sort", unwrap=False)
_forward(UserList, "__mul__ __rmul__", rewrap=True)
_forward(
    UserString,
    _COMPARISONS + """ __contains__ count encode endswith find format format_map index isalnum isalpha isascii
    isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join partition rfind rindex
    rpartition rsplit split splitlines startswith""",
)
_forward(
    UserString,
    """__mul__ __rmul__ __mod__ capitalize casefold center expandtabs ljust lower lstrip removeprefix removesuffix
    replace rjust rstrip strip swapcase title translate upper zfill""",
    rewrap=True,
)


class ChainMap(MutableMapping):  # type: ignore[type-arg]
    """Several mappings seen as one. Reads search them in order, and writes go to the first."""

    __module__ = "collections"
    _is_showing = False

    def __init__(self, *maps: Any) -> None:
        self.maps = list(maps) if maps else [{}]

    def __missing__(self, key: Any) -> Any:
        raise KeyError(key)

    def __getitem__(self, key: Any) -> Any:
        for layer in self.maps:
            if type(layer) is dict and key not in layer:
                continue
            try:
                return layer[key]
            except KeyError:
                continue
        return self.__missing__(key)

    def __contains__(self, key: Any) -> bool:
        return any(key in layer for layer in self.maps)

    def __iter__(self) -> Iterator[Any]:
        return iter({key: None for layer in self.maps[::-1] for key in layer})

    def __len__(self) -> int:
        return len({key for layer in self.maps for key in layer})

    def __bool__(self) -> bool:
        return any(self.maps)

    def __setitem__(self, key: Any, value: Any) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: Any) -> None:
        self.pop(key)

    def __repr__(self) -> str:
        if self._is_showing:
            return "..."
        self._is_showing = True
        try:
            return f"{type(self).__name__}({repr(self.maps)[1:-1]})"
        finally:
            del self._is_showing

    def __or__(self, other: Any) -> Any:
        return self.copy().__ior__(other) if hasattr(other, "keys") else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)({**other, **self}) if hasattr(other, "keys") else NotImplemented

    def __ior__(self, other: Any) -> Any:
        self.maps[0].update(other)
        return self

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401

    def pop(self, key: Any, *default: Any) -> Any:  # type: ignore[override]
        if not default and key not in self.maps[0]:
            raise KeyError(f"Key not found in the first mapping: {key!r}")
        return self.maps[0].pop(key, *default)

    def popitem(self) -> Any:
        if not self.maps[0]:
            raise KeyError("No keys found in the first mapping.")
        return self.maps[0].popitem()

    def clear(self) -> None:
        self.maps[0].clear()

    def copy(self) -> Any:
        first, *others = self.maps
        return type(self)(first.copy(), *others)

    __copy__ = copy

    def new_child(self, m: Any = None, **keywords: Any) -> Any:
        """Return a chain with one more mapping in front."""
        front = {} if m is None else m
        if keywords:
            front.update(keywords)
        return type(self)(front, *self.maps)

    @property
    def parents(self) -> Any:
        return type(self)(*self.maps[1:])

    @classmethod
    def fromkeys(cls, iterable: Iterable[Any], value: Any = None, /) -> Any:
        return cls(dict.fromkeys(iterable, value))
