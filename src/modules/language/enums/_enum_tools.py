"""Checks on enumerations, and ways to present their members."""

import enum
import sys
from types import DynamicClassAttribute
from typing import Any

__name__ = "enum"
_enum: Any = enum


class property(DynamicClassAttribute):
    """An attribute of the members, which leaves its name free for a member."""


class EnumCheck(_enum.StrEnum):
    """What `verify` can demand."""

    CONTINUOUS = "no skipped integer values"
    NAMED_FLAGS = "multi-flag aliases may not contain unnamed flags"
    UNIQUE = "one name per value"


CONTINUOUS, NAMED_FLAGS, UNIQUE = EnumCheck.CONTINUOUS, EnumCheck.NAMED_FLAGS, EnumCheck.UNIQUE


def _fault(cls: Any, check: Any) -> Any:
    values, is_flag = {known.value for known in cls}, issubclass(cls, enum.Flag)
    if check is UNIQUE:
        aliases = [f"{name} -> {known.name}" for name, known in cls.__members__.items() if name != known.name]
        return aliases and f"aliases found in {cls!r}: {', '.join(aliases)}"
    if check is CONTINUOUS and values:
        low, high = min(values), max(values)
        steps = [1 << bit for bit in range(low.bit_length(), high.bit_length())] if is_flag else range(low, high)
        gaps = ", ".join(str(step) for step in steps if step not in values)
        return gaps and f"invalid {'flag' if is_flag else 'enum'} {cls.__name__!r}: missing values {gaps}"
    names = [name for name, known in cls.__members__.items() if known.value > 0 and known.value & ~sum(values)]
    return names and f"invalid Flag {cls.__name__!r}: some bits of {', '.join(names)} have no name"


class verify:
    """A decorator that refuses an enumeration which fails any of the checks."""

    def __init__(self, *checks: Any) -> None:
        self.checks = checks

    def __call__(self, enumeration: Any) -> Any:
        for check in self.checks:
            if fault := _fault(enumeration, check):
                raise ValueError(fault)
        return enumeration


def global_enum_repr(self: Any) -> str:
    return f"{type(self).__module__.rpartition('.')[2]}.{self._name_}"


def global_flag_repr(self: Any) -> str:
    module = type(self).__module__.rpartition(".")[2]
    return "|".join(part if part[0].isdigit() else f"{module}.{part}" for part in global_str(self).split("|"))


def global_str(self: Any) -> Any:
    return self._name_ or f"{type(self).__name__}({self._value_!r})"


def global_enum(cls: Any, update_str: bool = False) -> Any:
    """Export the members to the class's module, and show them as its constants."""
    cls.__repr__ = global_flag_repr if issubclass(cls, enum.Flag) else global_enum_repr
    if update_str or not issubclass(cls, _enum.ReprEnum):
        cls.__str__ = global_str
    vars(sys.modules[cls.__module__]).update(cls.__members__)
    return cls


def pickle_by_global_name(self: Any, proto: int) -> Any:
    return self.name


def pickle_by_enum_name(self: Any, proto: int) -> Any:
    return getattr, (type(self), self._name_)
