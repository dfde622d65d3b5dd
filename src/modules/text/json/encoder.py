"""Writing JSON through a class that programs can extend."""

from _json import pieces  # type: ignore[attr-defined]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


class JSONEncoder:
    """Turns objects into JSON text."""

    item_separator = ", "
    key_separator = ": "

    def __init__(
        self,
        *,
        skipkeys: bool = False,
        ensure_ascii: bool = True,
        check_circular: bool = True,
        allow_nan: bool = True,
        sort_keys: bool = False,
        indent: int | str | None = None,
        separators: tuple[str, str] | None = None,
        default: Callable[[Any], Any] | None = None,
    ) -> None:
        self.skipkeys, self.ensure_ascii, self.check_circular = skipkeys, ensure_ascii, check_circular
        self.allow_nan, self.sort_keys, self.indent = allow_nan, sort_keys, indent
        if separators or indent is not None:
            self.item_separator, self.key_separator = separators or (",", self.key_separator)
        if default is not None:
            vars(self)["default"] = default

    def default(self, o: Any) -> Any:
        """What to write in place of an object that JSON has no form for."""
        raise TypeError(f"Object of type {type(o).__name__} is not JSON serializable")

    def encode(self, o: Any) -> str:
        """The object as JSON text."""
        return "".join(self.iterencode(o, _one_shot=True))

    def iterencode(self, o: Any, _one_shot: bool = False) -> Iterator[str]:
        """The object as JSON text, in pieces."""
        yield from pieces(self, o, not _one_shot)
