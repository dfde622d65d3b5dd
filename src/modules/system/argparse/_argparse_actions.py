"""One argument of a command line: how it is named, what it takes, and what it does."""

__name__ = "argparse"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

SUPPRESS = "==SUPPRESS=="
OPTIONAL, ZERO_OR_MORE, ONE_OR_MORE = "?", "*", "+"


class ArgumentError(Exception):
    def __init__(self, argument: Action | None, message: str) -> None:
        self.argument_name, self.message = argument and argument._title(), message

    def __str__(self) -> str:
        return f"argument {self.argument_name}: {self.message}" if self.argument_name else self.message


class ArgumentTypeError(Exception):
    """A function given as an argument's type raises this to word its own complaint."""


class Action:
    """The base of what add_argument makes. A subclass says in __call__ what to do with the values."""

    def __init__(
        self,
        option_strings: list[str],
        dest: str,
        nargs: int | str | None = None,
        const: object = None,
        default: object = None,
        type: Callable[[str], object] | None = None,
        choices: Any = None,
        required: bool = False,
        help: str | None = None,
        metavar: str | None = None,
    ) -> None:
        if not (nargs is None or isinstance(nargs, int) or nargs in (OPTIONAL, ZERO_OR_MORE, ONE_OR_MORE)):
            raise ValueError("invalid nargs value")
        self.option_strings, self.dest, self.nargs, self.const, self.default = (
            option_strings,
            dest,
            nargs,
            const,
            default,
        )
        self.type, self.choices, self.required, self.help, self.metavar = type, choices, required, help, metavar

    def __call__(self, parser: Any, namespace: object, values: Any, option_string: str | None = None) -> None:
        raise NotImplementedError(".__call__() not defined")

    def _title(self) -> str:
        return "/".join(self.option_strings) or self.metavar or self.dest

    def _limits(self) -> tuple[int, int | None]:
        """The least and the most words that it takes."""
        if isinstance(self.nargs, int):
            return self.nargs, self.nargs
        return {None: (1, 1), OPTIONAL: (0, 1), ZERO_OR_MORE: (0, None), ONE_OR_MORE: (1, None)}[self.nargs]

    def _convert(self, word: str) -> object:
        try:
            return self.type(word) if self.type else word
        except ArgumentTypeError as error:
            raise ArgumentError(self, str(error)) from None
        except TypeError, ValueError:
            raise ArgumentError(self, f"invalid {getattr(self.type, '__name__', self.type)} value: {word!r}") from None

    def _check(self, word: str) -> object:
        value = self._convert(word)
        if self.choices is not None and value not in self.choices:
            choices = ", ".join(repr(str(choice)) for choice in self.choices)
            raise ArgumentError(self, f"invalid choice: {str(value)!r} (choose from {choices})")
        return value

    def _values(self, words: list[str]) -> object:
        if not words and self.nargs == OPTIONAL:
            value = self.const if self.option_strings else self.default
            return self._convert(value) if isinstance(value, str) and value != SUPPRESS else value
        if not words and not self.option_strings and self.default is not None:
            return self.default
        return self._check(words[0]) if self.nargs in (None, OPTIONAL) else list(map(self._check, words))


def _updating(update: Callable[[Any, Any], object], **presets: Any) -> type[Action]:
    """An action that stores update(old, new). One that takes no words has its constant as the new value."""

    class Update(Action):
        def __init__(self, option_strings: list[str], dest: str, **settings: Any) -> None:
            super().__init__(option_strings, dest, **presets | settings)

        def __call__(self, parser: Any, namespace: object, values: Any, option_string: str | None = None) -> None:
            new = self.const if self.nargs == 0 else values
            setattr(namespace, self.dest, update(getattr(namespace, self.dest, None), new))

    return Update


class _Help(Action):
    def __init__(self, option_strings: list[str], dest: str, help: str | None = None) -> None:
        super().__init__(option_strings, dest, 0, default=SUPPRESS, help=help)

    def __call__(self, parser: Any, namespace: object, values: Any, option_string: str | None = None) -> None:
        parser.print_help()
        parser.exit()


class _Version(Action):
    def __init__(self, option_strings: list[str], dest: str, version: str, help: str = "show the version") -> None:
        super().__init__(option_strings, dest, 0, version, SUPPRESS, help=help)

    def __call__(self, parser: Any, namespace: object, values: Any, option_string: str | None = None) -> None:
        print(str(self.const) % {"prog": parser.prog})
        parser.exit()


ACTIONS = {
    "store": _updating(lambda _, new: new),
    "store_const": _updating(lambda _, new: new, nargs=0),
    "store_true": _updating(lambda _, new: new, nargs=0, const=True, default=False),
    "store_false": _updating(lambda _, new: new, nargs=0, const=False, default=True),
    "append": _updating(lambda old, new: [*(old or ()), new]),
    "append_const": _updating(lambda old, new: [*(old or ()), new], nargs=0),
    "extend": _updating(lambda old, new: [*(old or ()), *new]),
    "count": _updating(lambda old, _: (old or 0) + 1, nargs=0),
    "help": _Help,
    "version": _Version,
}
