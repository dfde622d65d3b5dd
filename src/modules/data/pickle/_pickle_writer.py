"""Turning objects into pickle's instructions."""

import struct
import sys
from itertools import batched
from types import FunctionType

import _pickle_format as op

__name__ = "_pickle"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import IO, Any

_BATCH = 1000

# Native classes that have no __reduce__, each with the attributes that are also the keywords for making one.
_FIELDS = {
    "datetime.datetime": "year month day hour minute second microsecond tzinfo fold",
    "datetime.date": "year month day",
    "datetime.time": "hour minute second microsecond tzinfo fold",
    "datetime.timedelta": "days seconds microseconds",
    "fractions.Fraction": "numerator denominator",
}


def _with_number(forms: dict[bytes, int], number: int) -> bytes:
    return next(code + number.to_bytes(width, "little") for code, width in forms.items() if number < 256**width)


def _with_data(forms: dict[bytes, int], data: bytes | bytearray) -> bytes:
    return _with_number(forms, len(data)) + data


def _integer(number: int) -> bytes:
    if 0 <= number < 2**16:
        return _with_number(op.UNSIGNED, number)
    if -(2**31) <= number < 2**31:
        return op.INT_32 + number.to_bytes(4, "little", signed=True)
    return _with_data(op.LONG, number.to_bytes(max(number, ~number).bit_length() // 8 + 1, "little", signed=True))


class Pickler:
    """Writes objects to a binary file. An object that it has written before is written as a reference."""

    def __init__(self, file: IO[bytes], protocol: int | None = None) -> None:
        self._protocol = op.HIGHEST_PROTOCOL if protocol is None or protocol < 0 else protocol
        if self._protocol > op.HIGHEST_PROTOCOL:
            raise ValueError(f"pickle protocol must be <= {op.HIGHEST_PROTOCOL}")
        if self._protocol < 4:
            raise NotImplementedError("pickle's protocols before 4 are outside pykont's subset")
        if not hasattr(file, "write"):
            raise TypeError("file must have a 'write' attribute")
        self._file, self._out = file, bytearray()
        # Holding each object keeps its id from being used again.
        self._seen: dict[int, tuple[int, object]] = {}

    def clear_memo(self) -> None:
        self._seen.clear()

    def dump(self, obj: object, /) -> None:
        self._out = bytearray()
        self._write(obj)
        self._out += op.STOP
        frame = _with_number({op.FRAME: 8}, len(self._out)) if len(self._out) >= 4 else b""
        self._file.write(op.PROTOCOL + bytes([self._protocol]) + frame + self._out)

    def _made(self, value: object, instruction: bytes) -> None:
        self._out += instruction
        if id(value) in self._seen:
            # One of its parts led back to it, so it has been made already.
            self._out += op.POP
            self._write(value)
        else:
            self._seen[id(value)] = len(self._seen), value
            self._out += op.REMEMBER

    def _write(self, *values: Any) -> None:
        for value in values:
            kind = type(value)
            if id(value) in self._seen:
                self._out += _with_number(op.RECALL, self._seen[id(value)][0])
            elif value is None or kind is bool:
                self._out += op.NONE if value is None else op.TRUE if value else op.FALSE
            elif kind is int:
                self._out += _integer(value)
            elif kind is float:
                self._out += op.FLOAT + struct.pack(">d", value)
            elif kind is str:
                self._made(value, _with_data(op.TEXT, value.encode("utf-8", "surrogatepass")))
            elif kind is bytes or (kind is bytearray and self._protocol >= 5):
                self._made(value, _with_data(op.BYTES if kind is bytes else op.BYTEARRAY, value))
            elif kind in (tuple, frozenset, list, dict, set):
                self._write_container(value, kind)
            elif kind is FunctionType or isinstance(value, type):
                self._write_name(value, value.__qualname__)
            elif fields := _FIELDS.get(f"{kind.__module__}.{kind.__name__}"):
                self._write(kind, (), {name: getattr(value, name) for name in fields.split()})
                self._made(value, op.NEW_WITH_KEYWORDS)
            else:
                self._write_recipe(value, value.__reduce_ex__(self._protocol))

    def _write_container(self, value: Any, kind: type) -> None:
        if kind is list:
            self._made(value, op.LIST)
            self._write_groups(zip(value), op.APPENDS, op.APPEND)
        elif kind is dict:
            self._made(value, op.DICT)
            self._write_groups(value.items(), op.SET_ITEMS, op.SET_ITEM)
        elif kind is set:
            self._made(value, op.SET)
            self._write_groups(zip(value), op.ADD_ITEMS)
        elif value == ():
            self._out += op.SHORT_TUPLES[0]
        elif kind is tuple and len(value) < len(op.SHORT_TUPLES):
            self._write(*value)
            self._made(value, op.SHORT_TUPLES[len(value)])
        else:
            self._out += op.MARK
            self._write(*value)
            self._made(value, op.TUPLE if kind is tuple else op.FROZENSET)

    def _write_groups(self, groups: Iterable[tuple[Any, ...]], many: bytes, one: bytes = b"") -> None:
        for batch in batched(groups, _BATCH):
            is_single = one and len(batch) == 1
            self._out += b"" if is_single else op.MARK
            self._write(*[value for group in batch for value in group])
            self._out += one if is_single else many

    def _write_name(self, value: Any, name: str) -> None:
        module = getattr(value, "__module__", None) or "builtins"
        if "<locals>" in name:
            raise op.PicklingError(f"Can't pickle local object {value!r}")
        found: object = sys.modules.get(module)
        for step in name.split("."):
            found = getattr(found, step, None)
        if found is not value:
            problem = "not found as" if found is None else "not the same object as"
            raise op.PicklingError(f"Can't pickle {value!r}: it's {problem} {module}.{name}")
        self._write(sys.intern(module), name)
        self._made(value, op.GLOBAL)

    def _write_recipe(self, value: object, recipe: Any) -> None:
        if isinstance(recipe, str):
            return self._write_name(value, recipe)
        if not isinstance(recipe, tuple) or not 2 <= len(recipe) <= 5:
            raise op.PicklingError("__reduce__ must return a string or a tuple of 2 to 5 items")
        maker, arguments, state, items, pairs = recipe + (None,) * (5 - len(recipe))
        match getattr(maker, "__name__", None):
            case "__newobj__":
                parts, instruction = (arguments[0], arguments[1:]), op.NEW
            case "__newobj_ex__":
                parts, instruction = arguments, op.NEW_WITH_KEYWORDS
            case _:
                parts, instruction = (maker, arguments), op.CALL
        self._write(*parts)
        self._made(value, instruction)
        self._write_groups(zip(items or ()), op.APPENDS, op.APPEND)
        self._write_groups(pairs or (), op.SET_ITEMS, op.SET_ITEM)
        if state is not None:
            self._write(state)
            self._out += op.SET_STATE
