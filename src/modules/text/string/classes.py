"""The classes of string. The functions that Formatter shares with str.format are defined in Rust."""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from typing import Any

    type Piece = tuple[str, str | None, str | None, str | None]

    def _pieces(template: str, /) -> list[Piece]: ...
    def _split_name(name: str, /) -> tuple[int | str, str]: ...
    def _follow(value: Any, path: str, /) -> Any: ...


# So that the classes say where programs find them.
__name__ = "string"


class Template:
    """A string with placeholders such as $name and ${name}."""

    delimiter = "$"
    idpattern = "(?a:[_a-z][_a-z0-9]*)"
    braceidpattern: str | None = None
    flags: int = re.IGNORECASE
    pattern: Any

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._compile()

    @classmethod
    def _compile(cls) -> None:
        mark, braced = re.escape(cls.delimiter), cls.braceidpattern or cls.idpattern
        usual = rf"{mark}(?:(?P<escaped>{mark})|(?P<named>{cls.idpattern})|\{{(?P<braced>{braced})\}}|(?P<invalid>))"
        own = vars(cls).get("pattern", usual)
        cls.pattern = re.compile(own, cls.flags | re.VERBOSE) if isinstance(own, str) else own

    def __init__(self, template: str) -> None:
        self.template = template

    def _fill(self, mapping: Mapping[str, object], keywords: dict[str, object], is_safe: bool) -> str:
        def replace(found: re.Match[str]) -> str:
            if name := found["named"] or found["braced"]:
                try:
                    return str(keywords[name] if name in keywords else mapping[name])
                except KeyError:
                    if not is_safe:
                        raise
            elif found["escaped"] is not None:
                return self.delimiter
            elif not is_safe:
                lines = self.template[: found.start("invalid")].splitlines() or ["?"]
                raise ValueError(f"Invalid placeholder in string: line {len(lines)}, col {len(lines[-1])}")
            return found[0]

        return self.pattern.sub(replace, self.template)

    def substitute(self, mapping: Mapping[str, object] = {}, /, **keywords: object) -> str:
        """The string with its placeholders filled in."""
        return self._fill(mapping, keywords, False)

    def safe_substitute(self, mapping: Mapping[str, object] = {}, /, **keywords: object) -> str:
        """Like substitute(), but leaves alone any placeholder that it cannot fill."""
        return self._fill(mapping, keywords, True)

    def is_valid(self) -> bool:
        """Whether every placeholder is well formed."""
        return all(found["invalid"] is None for found in self.pattern.finditer(self.template))

    def get_identifiers(self) -> list[str]:
        """The names of the placeholders, in order of first use."""
        names = (found["named"] or found["braced"] for found in self.pattern.finditer(self.template))
        return list(dict.fromkeys(filter(None, names)))


Template._compile()


class Formatter:
    """str.format in steps that a subclass can replace."""

    def format(self, format_string: str, /, *args: Any, **kwargs: Any) -> str:
        return self.vformat(format_string, args, kwargs)

    def vformat(self, format_string: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> str:
        used: set[int | str] = set()
        counted, has_numbered_field = 0, False

        def numbered(name: str) -> str:
            nonlocal counted, has_numbered_field
            argument = _split_name(name)[0]
            automatic, manual = "automatic field numbering", "manual field specification"
            if argument == "":
                if has_numbered_field:
                    raise ValueError(f"cannot switch from {manual} to {automatic}")
                counted += 1
                return f"{counted - 1}{name}"
            has_numbered_field |= isinstance(argument, int)
            if has_numbered_field and counted:
                raise ValueError(f"cannot switch from {automatic} to {manual}")
            return name

        def fill(template: str, depth: int) -> str:
            if depth > 2:
                raise ValueError("Max string recursion exceeded")
            text = ""
            for literal, name, spec, conversion in self.parse(template):
                text += literal
                if name is not None:
                    value, key = self.get_field(numbered(name), args, kwargs)
                    used.add(key)
                    text += self.format_field(self.convert_field(value, conversion), fill(spec or "", depth + 1))
            return text

        text = fill(format_string, 0)
        self.check_unused_args(used, args, kwargs)
        return text

    def parse(self, format_string: str) -> Iterable[Piece]:
        return iter(_pieces(format_string))

    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> tuple[Any, int | str]:
        key, path = _split_name(field_name)
        return _follow(self.get_value(key, args, kwargs), path), key

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        return args[key] if isinstance(key, int) else kwargs[key]

    def check_unused_args(self, used_args: set[int | str], args: Sequence[Any], kwargs: Mapping[str, Any]) -> None:
        pass

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        return value if conversion is None else ("{!" + conversion + "}").format(value)

    def format_field(self, value: Any, format_spec: str) -> str:
        return format(value, format_spec)
