"""Reading JSON with hooks."""

from _json import scan  # type: ignore[attr-defined]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    type Hook = Callable[[Any], Any] | None

_SPACE = " \t\n\r"


class JSONDecodeError(ValueError):
    """Text that is not valid JSON."""

    def __init__(self, msg: str, doc: str, pos: int) -> None:
        self.msg, self.doc, self.pos = msg, doc, pos
        lines = doc[:pos].split("\n")
        self.lineno, self.colno = len(lines), len(lines[-1]) + 1
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")


class JSONDecoder:
    """Turns JSON text into objects."""

    def __init__(
        self,
        *,
        object_hook: Hook = None,
        parse_float: Hook = None,
        parse_int: Hook = None,
        parse_constant: Hook = None,
        strict: bool = True,
        object_pairs_hook: Hook = None,
    ) -> None:
        self.object_hook, self.object_pairs_hook, self.strict = object_hook, object_pairs_hook, strict
        self.parse_float, self.parse_int, self.parse_constant = parse_float, parse_int, parse_constant

    def decode(self, s: str) -> Any:
        """The object that the whole text describes."""
        value, end = self.raw_decode(s, idx=len(s) - len(s.lstrip(_SPACE)))
        if extra := s[end:].lstrip(_SPACE):
            raise JSONDecodeError("Extra data", s, len(s) - len(extra))
        return value

    def raw_decode(self, s: str, idx: int = 0) -> tuple[Any, int]:
        """The object whose text starts at an index, and the index after it."""
        return scan(self, s, idx)
