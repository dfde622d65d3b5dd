"""Enumerations whose members are bits that can be combined."""

import enum
from operator import and_, or_, xor
from typing import Any

__name__ = "enum"
_enum: Any = enum


class FlagBoundary(_enum.StrEnum):
    """What a flag class does with bits that it has no name for."""

    STRICT = "strict"
    CONFORM = "conform"
    EJECT = "eject"
    KEEP = "keep"


STRICT, CONFORM, EJECT, KEEP = FlagBoundary.STRICT, FlagBoundary.CONFORM, FlagBoundary.EJECT, FlagBoundary.KEEP


def _mask(flags: Any) -> int:
    bits = 0
    for flag in flags:
        bits |= flag._value_
    return bits


def _combining(operator: Any) -> Any:
    def combine(self: Any, other: Any) -> Any:
        cls = type(self)
        if isinstance(other, cls):
            return cls(operator(self._value_, other._value_))
        if cls._member_type_ is not object and isinstance(other, cls._member_type_):
            return cls(operator(self._value_, other))
        return NotImplemented

    return combine


class Flag(_enum.Enum, boundary=STRICT):  # type: ignore[call-arg]
    """The base of enumerations whose members combine with `|`, `&`, `^` and `~`."""

    _numeric_repr_ = repr
    __or__ = __ror__ = _combining(or_)
    __and__ = __rand__ = _combining(and_)
    __xor__ = __rxor__ = _combining(xor)

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return 1 << max(last_values).bit_length() if last_values else start

    @classmethod
    def _missing_(cls: Any, value: Any) -> Any:
        if not isinstance(value, int):
            return None
        known = _mask(cls._member_map_.values())
        if value < 0:
            return cls(value & known if cls._boundary_ is not KEEP else value % (1 << (known | ~value).bit_length()))
        if value & ~known and cls._boundary_ is not KEEP:
            if cls._boundary_ is STRICT:
                width = max(value, known).bit_length()
                given, allowed = f"0b0 {value:0{width}b}", f"0b0 {known:0{width}b}"
                raise ValueError(f"{cls!r} invalid value {value}\n    given {given}\n  allowed {allowed}")
            return value if cls._boundary_ is EJECT else cls(value & known)
        made = object.__new__(cls) if cls._member_type_ is object else cls._member_type_.__new__(cls, value)
        made._value_ = value
        names, unnamed = [flag._name_ for flag in made], value & ~_mask(made)
        made._name_ = "|".join(names + [cls._numeric_repr_(unnamed)] * bool(unnamed)) if names else None
        return cls._value2member_map_.setdefault(value, made)

    def __invert__(self: Any) -> Any:
        cls = type(self)
        return cls(~self._value_ if cls._boundary_ is KEEP else _mask(cls) & ~self._value_)

    def __contains__(self, other: Any) -> bool:
        if not isinstance(other, type(self)):
            kinds = f"{type(other).__qualname__!r} and {type(self).__qualname__!r}"
            raise TypeError(f"unsupported operand type(s) for 'in': {kinds}")
        return bool(other._value_ & self._value_ == other._value_)

    def __iter__(self: Any) -> Any:
        return (flag for flag in type(self) if flag._value_ & self._value_)

    def __len__(self) -> Any:
        return self._value_.bit_count()

    def __bool__(self) -> bool:
        return bool(self._value_)

    def __repr__(self) -> Any:
        return super().__repr__() if self._name_ else f"<{type(self).__name__}: {self._value_!r}>"

    def __str__(self) -> Any:
        return super().__str__() if self._name_ else f"{type(self).__name__}({self._value_!r})"


class IntFlag(int, _enum.ReprEnum, Flag, boundary=KEEP):  # type: ignore[call-arg]
    """Flags that are also integers."""
