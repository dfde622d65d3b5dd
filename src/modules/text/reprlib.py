"""Like repr(), but with limits on the size."""

import builtins
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection
    from typing import Any

    type Show = Callable[[Any], str]

__all__ = ["Repr", "recursive_repr", "repr"]

_LIMITS = {"maxlevel": 6, "maxtuple": 6, "maxlist": 6, "maxarray": 5, "maxdict": 4, "maxset": 6, "maxfrozenset": 6}
_LIMITS |= {"maxdeque": 6, "maxstring": 30, "maxlong": 40, "maxother": 30}

# A class that only shares its name with one of these is not shown as that one is.
_HOMES = dict.fromkeys(["tuple", "list", "set", "frozenset", "dict", "str", "int"], "builtins")
_HOMES |= {"deque": "collections", "array": "array"}


def recursive_repr(fillvalue: str = "...") -> Callable[[Show], Show]:
    """Makes a __repr__ method give fillvalue when it is called within itself."""
    from functools import wraps

    def decorate(method: Show) -> Show:
        showing: set[int] = set()

        @wraps(method)
        def guarded(self: object) -> str:
            if id(self) in showing:
                return fillvalue
            showing.add(id(self))
            try:
                return method(self)
            finally:
                showing.remove(id(self))

        return guarded

    return decorate


def _in_order(items: Collection[Any]) -> Collection[Any]:
    try:
        return sorted(items)
    except TypeError:
        return items


class Repr:
    """A set of limits. A subclass may add a method repr_NAME for the type with that name."""

    def __init__(self, *, fillvalue: str = "...", indent: int | str | None = None, **limits: int) -> None:
        for name in limits.keys() - _LIMITS:
            raise TypeError(f"Repr.__init__() got an unexpected keyword argument {name!r}")
        vars(self).update(_LIMITS | limits)
        self.fillvalue, self.indent = fillvalue, indent

    if TYPE_CHECKING:

        def __getattr__(self, limit: str) -> int: ...

    def repr(self, x: object) -> str:
        return self.repr1(x, self.maxlevel)

    def repr1(self, x: object, level: int) -> str:
        name, module = type(x).__name__.replace(" ", "_"), type(x).__module__
        method = getattr(self, f"repr_{name}", None) if _HOMES.get(name, module) == module else None
        return (method or self.repr_instance)(x, level)

    def _items(self, items: Collection[Any], level: int, most: int, show: Show | None = None) -> str:
        if not items or level <= 0:
            return self.fillvalue if items else ""
        pieces = [show(item) if show else self.repr1(item, level - 1) for item in islice(items, most)]
        pieces += [self.fillvalue] * (len(items) > most)
        if self.indent is None:
            return ", ".join(pieces)
        if isinstance(self.indent, int) and self.indent < 0:
            raise ValueError(f"Repr.indent cannot be negative int (was {self.indent})")
        step = " " * self.indent if isinstance(self.indent, int) else self.indent
        margin = "\n" + step * (self.maxlevel - level)
        return "".join(f"{margin}{step}{piece}," for piece in pieces) + margin

    def _halves(self, text: str, most: int) -> tuple[str, str]:
        """The start and the end, leaving room for three dots between them."""
        kept = max(0, most - 3)
        return text[: kept // 2], text[len(text) - (kept - kept // 2) :]

    def _shorten(self, text: str, most: int) -> str:
        return self.fillvalue.join(self._halves(text, most)) if len(text) > most else text

    def repr_tuple(self, x: tuple[Any, ...], level: int) -> str:
        comma = "," if len(x) == 1 and level > 0 and self.indent is None else ""
        return f"({self._items(x, level, self.maxtuple)}{comma})"

    def repr_list(self, x: list[Any], level: int) -> str:
        return f"[{self._items(x, level, self.maxlist)}]"

    def repr_array(self, x: Any, level: int) -> str:
        items = f", [{self._items(x, level, self.maxarray)}]" if x else ""
        return f"array({x.typecode!r}{items})"

    def repr_deque(self, x: Collection[Any], level: int) -> str:
        return f"deque([{self._items(x, level, self.maxdeque)}])"

    def repr_set(self, x: set[Any], level: int) -> str:
        return f"{{{self._items(_in_order(x), level, self.maxset)}}}" if x else "set()"

    def repr_frozenset(self, x: frozenset[Any], level: int) -> str:
        return f"frozenset({{{self._items(_in_order(x), level, self.maxfrozenset)}}})" if x else "frozenset()"

    def repr_dict(self, x: dict[Any, Any], level: int) -> str:
        def entry(key: object) -> str:
            return f"{self.repr1(key, level - 1)}: {self.repr1(x[key], level - 1)}"

        return f"{{{self._items(_in_order(x), level, self.maxdict, entry)}}}"

    def repr_str(self, x: str, level: int) -> str:
        if len(whole := builtins.repr(x[: self.maxstring])) <= self.maxstring:
            return whole
        ends = builtins.repr("".join(self._halves(x, self.maxstring)))
        return self.fillvalue.join(self._halves(ends, self.maxstring))

    def repr_int(self, x: int, level: int) -> str:
        return self._shorten(builtins.repr(x), self.maxlong)

    def repr_instance(self, x: object, level: int) -> str:
        try:
            return self._shorten(builtins.repr(x), self.maxother)
        except Exception:  # noqa: BLE001
            return f"<{type(x).__name__} instance at {id(x):#x}>"


aRepr = Repr()
repr = aRepr.repr
