"""Prints nested data over as many lines as it needs."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    # The ids of the containers that are being shown.
    type Context = dict[int, int]

__all__ = ["PrettyPrinter", "isreadable", "isrecursive", "pformat", "pp", "pprint", "saferepr"]

_SCALARS = {str, bytes, bytearray, float, complex, bool, type(None)}


class _AnyOrder:
    """A sort key that orders by type what cannot be compared."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __lt__(self, other: _AnyOrder) -> bool:
        try:
            return self.value < other.value
        except TypeError:
            return str(type(self.value)) < str(type(other.value))


def _in_order(items: Iterable[Any]) -> list[Any]:
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=_AnyOrder)


def _recursion(value: object) -> str:
    return f"<Recursion on {type(value).__name__} with id={id(value)}>"


def _repr_owner(value: object) -> type:
    """The class that the value takes its repr from."""
    return next(base for base in type(value).__mro__ if "__repr__" in vars(base))


def _pack(parts: list[Any], room: int, closing: int) -> Iterator[Any]:
    """Joins parts for as long as their repr fits. The last line must leave room for closing brackets."""
    line = parts[0]
    for count, part in enumerate(parts[1:], 2):
        if len(repr(line + part)) > room - (closing if count == len(parts) else 0):
            yield line
            line = part
        else:
            line += part
    yield line


class PrettyPrinter:
    """A set of options for printing."""

    def __init__(
        self,
        indent: int = 1,
        width: int = 80,
        depth: int | None = None,
        stream: Any = None,
        *,
        compact: bool = False,
        sort_dicts: bool = True,
        underscore_numbers: bool = False,
    ) -> None:
        self._step, self._width, self._depth, self._stream = int(indent), int(width), depth, stream or sys.stdout
        self._compact, self._sort_dicts, self._underscore_numbers = compact, sort_dicts, underscore_numbers
        if self._step < 0:
            raise ValueError("indent must be >= 0")
        if depth is not None and depth <= 0:
            raise ValueError("depth must be > 0")
        if not self._width:
            raise ValueError("width must be != 0")

    def pprint(self, object: object) -> None:
        if self._stream is not None:
            self._stream.write(self.pformat(object) + "\n")

    def pformat(self, object: object) -> str:
        return _Layout(self).fit(object, 0, 0)

    def isrecursive(self, object: object) -> bool:
        return self.format(object, {}, 0, 0)[2]

    def isreadable(self, object: object) -> bool:
        return self.format(object, {}, 0, 0)[1:] == (True, False)

    def _entries(self, mapping: Any) -> list[tuple[Any, Any]]:
        return [(key, mapping[key]) for key in _in_order(mapping)] if self._sort_dicts else list(mapping.items())

    def format(self, object: Any, context: Context, maxlevels: int | None, level: int) -> tuple[str, bool, bool]:
        """The object on one line, whether eval() could read that, and whether the object contains itself."""
        if type(object) in _SCALARS:
            return repr(object), True, False
        kind = _repr_owner(object)
        if kind is int:
            return f"{object:_d}" if self._underscore_numbers else repr(object), True, False
        if kind not in (dict, list, tuple) or not object:
            text = repr(object)
            return text, bool(text) and not text.startswith("<"), False
        frame = "{%s}" if kind is dict else "[%s]" if kind is list else "(%s,)" if len(object) == 1 else "(%s)"
        if maxlevels and level >= maxlevels:
            return frame % "...", False, id(object) in context
        if id(object) in context:
            return _recursion(object), False, True
        parts = [part for entry in self._entries(object) for part in entry] if kind is dict else object
        context[id(object)] = 1
        texts, readable, recursive = zip(*[self.format(part, context, maxlevels, level + 1) for part in parts])
        del context[id(object)]
        items = map(": ".join, zip(texts[::2], texts[1::2])) if kind is dict else texts
        return frame % ", ".join(items), all(readable), any(recursive)


class _Layout:
    """Spreads one object over lines.

    Throughout, `column` is where a value starts, and `closing` how many characters will follow it on its last line.
    """

    def __init__(self, printer: PrettyPrinter) -> None:
        self.printer, self.width, self.step = printer, printer._width, printer._step
        self.open: Context = {}

    def flat(self, value: object) -> str:
        return self.printer.format(value, self.open.copy(), self.printer._depth, len(self.open))[0]

    def fit(self, value: Any, column: int, closing: int) -> str:
        if id(value) in self.open:
            return _recursion(value)
        text = self.flat(value)
        if len(text) <= self.width - column - closing:
            return text
        self.open[id(value)] = 1
        spread = self.spread(value, column, closing)
        del self.open[id(value)]
        return spread or text

    def spread(self, value: Any, column: int, closing: int) -> str | None:
        """None for a value that has no longer form."""
        owner, name = _repr_owner(value), type(value).__name__
        inside = column + len(name) + 1
        match owner.__name__ if owner.__module__.partition(".")[0] in ("builtins", "collections", "types") else None:
            case "str" if value:
                return self.string(value, column, closing)
            case "bytes":
                return self.binary(value, column, closing, len(self.open) == 1)
            case "bytearray":
                return f"bytearray({self.binary(bytes(value), inside, closing + 1, False)})"
            case "dict":
                return self.mapping(self.printer._entries(value), column, closing)
            case "list":
                return f"[{self.items(value, column, closing + 1)}]"
            case "tuple":
                end = ",)" if len(value) == 1 else ")"
                return f"({self.items(value, column, closing + len(end))}{end}"
            case "set" if type(value) is set and value:
                return f"{{{self.items(_in_order(value), column, closing + 1)}}}"
            case "set" | "frozenset" if value:
                return f"{name}({{{self.items(_in_order(value), inside, closing + 2)}}})"
            case "OrderedDict" if value:
                return f"{name}({self.fit(list(value.items()), inside, closing + 1)})"
            case "Counter" if value:
                return f"{name}({self.mapping(value.most_common(), inside, closing + 1)})"
            case "defaultdict" if value:
                entries = self.mapping(self.printer._entries(value), inside, closing + 1)
                return f"{name}({self.lines([self.flat(value.default_factory), entries], inside)})"
            case "deque" if value and value.maxlen is None:
                return f"{name}([{self.items(value, inside, closing + 2)}])"
            case "deque" if value:
                return f"{name}({self.lines([f'[{self.items(value, inside, 2)}]', f'maxlen={value.maxlen}'], inside)})"
            case "ChainMap":
                return f"{name}({self.column_of([('', part) for part in value.maps], inside, closing + 1)})"
            case "mappingproxy":
                return f"{name}({self.fit(value.copy(), inside, closing + 1)})"
            case "_Wrapper":  # UserDict, UserList or UserString
                return self.spread(value.data, column, closing)
            case "SimpleNamespace":
                name = "namespace" if type(value) is owner else name
                return self.record(name, vars(value), column, closing)
        if hasattr(owner, "__dataclass_fields__"):
            from dataclasses import fields

            shown = {field.name: getattr(value, field.name) for field in fields(value) if field.repr}
            generated = f"{type(value).__qualname__}({', '.join(f'{key}={item!r}' for key, item in shown.items())})"
            return self.record(name, shown, column, closing) if repr(value) == generated else None
        return None

    def lines(self, texts: Iterable[str], column: int) -> str:
        return (",\n" + " " * column).join(texts)

    def column_of(self, labelled: list[tuple[str, Any]], column: int, closing: int) -> str:
        """One value to a line, each after its label."""
        ends = [1] * (len(labelled) - 1) + [closing]
        texts = [label + self.fit(value, column + len(label), end) for (label, value), end in zip(labelled, ends)]
        return self.lines(texts, column)

    def record(self, name: str, fields: dict[str, Any], column: int, closing: int) -> str:
        labelled = [(f"{key}=", value) for key, value in fields.items()]
        return f"{name}({self.column_of(labelled, column + len(name) + 1, closing)})"

    def mapping(self, entries: list[tuple[Any, Any]], column: int, closing: int) -> str:
        labelled = [(f"{self.flat(key)}: ", value) for key, value in entries]
        return f"{{{' ' * (self.step - 1)}{self.column_of(labelled, column + self.step, closing + 1)}}}"

    def items(self, values: Any, column: int, closing: int) -> str:
        column += self.step
        if not self.printer._compact:
            return " " * (self.step - 1) + self.column_of([("", value) for value in values], column, closing)
        rows: list[str] = []
        can_share = False
        for count, value in enumerate(values, 1):
            text, end = self.flat(value), closing if count == len(values) else 1
            room = self.width - column - 1 - (closing if count == len(values) else 0)
            if can_share and len(rows[-1]) + 2 + len(text) <= room:
                rows[-1] += f", {text}"
            else:
                can_share = len(text) <= room
                rows.append(text if can_share else self.fit(value, column, end))
        return " " * (self.step - 1) + self.lines(rows, column)

    def literals(self, pieces: list[Any], column: int, is_alone: bool) -> str:
        """Adjacent literals, which need parentheses unless they are already inside brackets."""
        text = ("\n" + " " * column).join(map(repr, pieces))
        return f"({text})" if is_alone and len(pieces) > 1 else text

    def string(self, text: str, column: int, closing: int) -> str:
        import re

        is_alone, lines = len(self.open) == 1, text.splitlines(keepends=True)
        column, closing, pieces = column + is_alone, closing + is_alone, list[str]()
        for count, line in enumerate(lines, 1):
            words = re.findall(r"\S+\s*|\s+", line)
            pieces += _pack(words, self.width - column, closing if count == len(lines) else 0)
        return self.literals(pieces, column, is_alone)

    def binary(self, data: bytes, column: int, closing: int, is_alone: bool) -> str:
        words = [data[at : at + 4] for at in range(0, len(data), 4)] or [data]
        column, closing = column + is_alone, closing + is_alone if len(data) % 4 else 0
        return self.literals(list(_pack(words, self.width - column, closing)), column, is_alone)


def pprint(
    object: object, stream: Any = None, indent: int = 1, width: int = 80, depth: int | None = None, **options: bool
) -> None:
    """Prints the object, by default to sys.stdout."""
    PrettyPrinter(indent, width, depth, stream, **options).pprint(object)


def pp(object: object, *arguments: Any, sort_dicts: bool = False, **options: Any) -> None:
    """Like pprint(), but keeps the order of dictionaries."""
    pprint(object, *arguments, **options, sort_dicts=sort_dicts)


def pformat(object: object, indent: int = 1, width: int = 80, depth: int | None = None, **options: bool) -> str:
    """What pprint() would print."""
    return PrettyPrinter(indent, width, depth, **options).pformat(object)


def saferepr(object: object) -> str:
    """Like repr(), but it names the containers that contain themselves."""
    return PrettyPrinter().format(object, {}, None, 0)[0]


def isreadable(object: object) -> bool:
    """Whether eval() could read what saferepr() gives."""
    return PrettyPrinter().isreadable(object)


def isrecursive(object: object) -> bool:
    """Whether the object contains itself."""
    return PrettyPrinter().isrecursive(object)
