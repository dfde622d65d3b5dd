"""Show the bytecode that the frame engine runs, in the manner of CPython 3.9."""

import sys
from collections import namedtuple

import _dis

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType, TracebackType
    from typing import Any, TextIO

Instruction = namedtuple("Instruction", "opname opcode arg argval argrepr offset starts_line is_jump_target")

HAVE_ARGUMENT = 90
opmap = dict(_dis.opcodes())
opname = [f"<{number}>" for number in range(256)]
for _name, _number in opmap.items():
    opname[_number] = _name

_Code = type((lambda: None).__code__)


def _find_code(subject: Any) -> CodeType | None:
    if isinstance(subject, str):
        try:
            return compile(subject, "<dis>", "eval")
        except SyntaxError:
            return compile(subject, "<dis>", "exec")
    subject = getattr(subject, "__func__", subject)
    holders = [getattr(subject, name, None) for name in ("__code__", "gi_code", "cr_code", "ag_code")]
    return next((code for code in [subject, *holders] if isinstance(code, _Code)), None)


def _code_of(subject: Any) -> CodeType:
    code = _find_code(subject)
    if code is None:
        raise TypeError(f"don't know how to disassemble {type(subject).__name__} objects")
    return code


def disassemble(co: CodeType, lasti: int = -1, *, file: TextIO | None = None) -> None:
    """List one code object, with an arrow at the offset lasti."""
    print(_dis.listing(co, lasti), end="", file=file)


disco = disassemble


def distb(tb: TracebackType | None = None, *, file: TextIO | None = None) -> None:
    """List the code where a traceback ends; by default, the last one shown at the prompt."""
    tb = tb or getattr(getattr(sys, "last_exc", None), "__traceback__", None)
    if tb is None:
        raise RuntimeError("no last traceback to disassemble")
    while tb.tb_next:
        tb = tb.tb_next
    disassemble(tb.tb_frame.f_code, tb.tb_lasti, file=file)


def dis(x: Any = None, *, file: TextIO | None = None, depth: int | None = None) -> None:
    """List a function, method, class, module, generator, code object or source string, and the code inside it."""
    if x is None:
        distb(file=file)
    elif isinstance(x, (type, type(sys))):
        for name, member in sorted(vars(x).items()):
            if isinstance(member, type) or not isinstance(member, str) and _find_code(member):
                print(f"Disassembly of {name}:", file=file)
                dis(member, file=file, depth=depth)
                print(file=file)
    else:
        code = _code_of(x)
        disassemble(code, file=file)
        inner = dict.fromkeys(row.argval for row in get_instructions(code) if isinstance(row.argval, _Code))
        for child in inner if depth is None or depth > 0 else ():
            print(f"\nDisassembly of {child!r}:", file=file)
            dis(child, file=file, depth=depth and depth - 1)


def get_instructions(x: Any) -> Iterator[Instruction]:
    """Iterate over the instructions of anything that has one code object."""
    return (Instruction(*fields) for fields in _dis.instructions(_code_of(x)))


def findlinestarts(code: CodeType) -> Iterator[tuple[int, int]]:
    """Iterate over the offset and number of each line's first instruction."""
    return ((row.offset, row.starts_line) for row in get_instructions(code) if row.starts_line)


class Bytecode:
    """The instructions of one code object, to iterate over or to list."""

    def __init__(self, x: Any, *, current_offset: int | None = None) -> None:
        self.codeobj = _code_of(x)
        self.first_line = self.codeobj.co_firstlineno
        self.current_offset = current_offset
        self._subject = x

    def __iter__(self) -> Iterator[Instruction]:
        return get_instructions(self.codeobj)

    def __repr__(self) -> str:
        return f"Bytecode({self._subject!r})"

    def dis(self) -> str:
        return _dis.listing(self.codeobj, -1 if self.current_offset is None else self.current_offset)
