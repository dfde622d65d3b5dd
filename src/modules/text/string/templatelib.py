"""What a t-string evaluates to."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def convert(obj: object, /, conversion: str | None) -> object:
    """Applies !s, !r or !a as an f-string does."""
    if conversion not in (None, "s", "r", "a"):
        raise ValueError(f"invalid conversion specifier: {conversion}")
    return obj if conversion is None else ("{!" + conversion + "}").format(obj)


def _refuse_change(*_: object) -> None:
    raise AttributeError("readonly attribute")


class Interpolation:
    """One field of a t-string."""

    __match_args__ = ("value", "expression", "conversion", "format_spec")
    __setattr__ = __delattr__ = _refuse_change
    value: Any

    def __init__(self, value: Any, expression: str = "", conversion: str | None = None, format_spec: str = "") -> None:
        if conversion not in (None, "s", "r", "a"):
            raise ValueError("Interpolation() argument 'conversion' must be one of 's', 'a' or 'r'")
        vars(self).update(value=value, expression=expression, conversion=conversion, format_spec=format_spec)

    def __repr__(self) -> str:
        return f"Interpolation{tuple(vars(self).values())!r}"


class Template:
    """The strings of a t-string, and the interpolations between them."""

    __setattr__ = __delattr__ = _refuse_change
    strings: tuple[str, ...]
    interpolations: tuple[Interpolation, ...]

    def __init__(self, *parts: str | Interpolation) -> None:
        strings, interpolations = [""], []
        for part in parts:
            if isinstance(part, str):
                strings[-1] += part
            elif isinstance(part, Interpolation):
                interpolations.append(part)
                strings.append("")
            else:
                expected = "need to be of type 'str' or 'Interpolation'"
                raise TypeError(f"Template.__new__ *args {expected}, got {type(part).__name__}")
        vars(self).update(strings=tuple(strings), interpolations=tuple(interpolations))

    @property
    def values(self) -> tuple[Any, ...]:
        return tuple(interpolation.value for interpolation in self.interpolations)

    def __iter__(self) -> Iterator[str | Interpolation]:
        pairs: Any = zip(self.strings, (*self.interpolations, ""))
        return iter([part for pair in pairs for part in pair if part])

    def __add__(self, other: Template) -> Template:
        if not isinstance(other, Template):
            name = "string.templatelib.Template"
            raise TypeError(f'can only concatenate {name} (not "{type(other).__name__}") to {name}')
        return Template(*self, *other)

    def __repr__(self) -> str:
        return f"Template(strings={self.strings!r}, interpolations={self.interpolations!r})"
