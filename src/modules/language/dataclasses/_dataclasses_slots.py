"""`slots=True`. Slots cannot be added to a class, so it is made again."""

from types import CellType, MemberDescriptorType
from typing import Any


def _restore(self: Any, state: Any) -> None:
    for part in state if isinstance(state, tuple) else (state,):
        for name, value in (part or {}).items():
            object.__setattr__(self, name, value)


def with_slots(cls: Any, names: list[str], options: Any) -> Any:
    if "__slots__" in vars(cls):
        raise TypeError(f"{cls.__name__} already specifies __slots__")
    inherited = {
        name
        for base in cls.__mro__[1:]
        for name, value in vars(base).items()
        if name == "__weakref__" or isinstance(value, MemberDescriptorType)
    }
    body = {name: value for name, value in vars(cls).items() if name not in (*names, "__dict__", "__weakref__")}
    body["__slots__"] = tuple(name for name in names + ["__weakref__"] * options.weakref_slot if name not in inherited)
    body["__qualname__"] = cls.__qualname__
    if options.frozen:
        body.setdefault("__setstate__", _restore)
    remade = type(cls)(cls.__name__, cls.__bases__, body)
    # Methods that use `super()` must now mean the new class.
    for value in body.values():
        function = value.fget if isinstance(value, property) else getattr(value, "__wrapped__", value)
        for cell in getattr(function, "__closure__", None) or ():
            if cell == CellType(cls):
                cell.cell_contents = remade
    return remade
