"""Running pickle's instructions, on a stack."""

import struct
from functools import reduce
from importlib import import_module

import _pickle_format as op

__name__ = "_pickle"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

_CONSTANTS = {op.NONE: None, op.TRUE: True, op.FALSE: False}
_EMPTY = {op.LIST: list, op.DICT: dict, op.SET: set}
_WIDTHS = op.UNSIGNED | op.RECALL | op.LONG | op.TEXT | op.BYTES | op.BYTEARRAY | {op.FRAME: 8, op.PROTOCOL: 1}
# How many values each of these takes from the stack. None is for all since the last mark.
_OPERANDS = dict.fromkeys([op.APPENDS, op.SET_ITEMS, op.ADD_ITEMS, op.TUPLE, op.FROZENSET, op.POP_MARK])
_OPERANDS |= {op.POP: 1, op.APPEND: 1, op.SET_STATE: 1, op.SET_ITEM: 2, op.GLOBAL: 2, op.CALL: 2, op.NEW: 2}
_OPERANDS |= {op.NEW_WITH_KEYWORDS: 3} | {code: count for count, code in enumerate(op.SHORT_TUPLES)}


def _set_state(target: Any, state: Any) -> None:
    if hasattr(target, "__setstate__"):
        return target.__setstate__(state)
    attributes, slots = state if isinstance(state, tuple) else (state, None)
    if attributes:
        vars(target).update(attributes)
    for name, value in (slots or {}).items():
        setattr(target, name, value)


class Unpickler:
    """Reads objects from a binary file. The data can make it call any function, so it must be trusted."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._remembered: list[Any] = []
        self._stack: list[Any] = []
        self._marks: list[int] = []

    def find_class(self, module_name: str, global_name: str, /) -> Any:
        return reduce(getattr, global_name.split("."), import_module(module_name))

    def load(self) -> Any:
        self._stack, self._marks = [], []
        while (code := self._file.read(1)) != op.STOP:
            if not code:
                raise EOFError("Ran out of input")
            if code in _WIDTHS:
                self._run_with_number(code, int.from_bytes(self._read(_WIDTHS[code]), "little"))
            elif code in _OPERANDS:
                self._run_with_values(code, self._take(_OPERANDS[code]))
            else:
                self._run(code)
        return self._top()

    def _read(self, size: int) -> bytes:
        if len(data := self._file.read(size)) < size:
            raise op.UnpicklingError("pickle data was truncated")
        return data

    def _top(self) -> Any:
        if not self._stack:
            raise op.UnpicklingError("unpickling stack underflow")
        return self._stack[-1]

    def _take(self, count: int | None) -> list[Any]:
        if count is None and not self._marks:
            raise op.UnpicklingError("could not find MARK")
        if (start := self._marks.pop() if count is None else len(self._stack) - count) < 0:
            raise op.UnpicklingError("unpickling stack underflow")
        taken, self._stack[start:] = self._stack[start:], []
        return taken

    def _run(self, code: bytes) -> None:
        if code == op.MARK:
            self._marks.append(len(self._stack))
        elif code == op.REMEMBER:
            self._remembered.append(self._top())
        elif code in _CONSTANTS:
            self._stack.append(_CONSTANTS[code])
        elif code in _EMPTY:
            self._stack.append(_EMPTY[code]())
        elif code in (op.INT_32, op.FLOAT):
            layout = "<i" if code == op.INT_32 else ">d"
            self._stack += struct.unpack(layout, self._read(struct.calcsize(layout)))
        else:
            raise op.UnpicklingError(f"invalid load key, {repr(code)[1:]}.")

    def _run_with_number(self, code: bytes, number: int) -> None:
        if code == op.PROTOCOL and number not in (4, 5):
            raise ValueError(f"unsupported pickle protocol: {number}")
        if code in op.UNSIGNED:
            self._stack.append(number)
        elif code in op.RECALL:
            if number >= len(self._remembered):
                raise op.UnpicklingError(f"Memo value not found at index {number}")
            self._stack.append(self._remembered[number])
        elif code in op.LONG:
            self._stack.append(int.from_bytes(self._read(number), "little", signed=True))
        elif code in op.TEXT:
            self._stack.append(self._read(number).decode("utf-8", "surrogatepass"))
        elif code in op.BYTES:
            self._stack.append(self._read(number))
        elif code in op.BYTEARRAY:
            self._stack.append(bytearray(self._read(number)))

    def _run_with_values(self, code: bytes, values: list[Any]) -> None:
        match code:
            case op.APPEND | op.APPENDS:
                for value in values:
                    self._top().append(value)
            case op.SET_ITEM | op.SET_ITEMS:
                for key, value in zip(values[::2], values[1::2]):
                    self._top()[key] = value
            case op.ADD_ITEMS:
                self._top().update(values)
            case op.SET_STATE:
                _set_state(self._top(), *values)
            case op.GLOBAL:
                self._stack.append(self.find_class(*values))
            case op.CALL:
                self._stack.append(values[0](*values[1]))
            case op.NEW | op.NEW_WITH_KEYWORDS:
                cls, arguments, *keywords = values
                self._stack.append(cls.__new__(cls, *arguments, **dict(*keywords)))
            case op.FROZENSET:
                self._stack.append(frozenset(values))
            case _ if code not in (op.POP, op.POP_MARK):
                self._stack.append(tuple(values))
