"""Reading a script's options and arguments from its command line."""

import os
import sys
from importlib import import_module
from types import SimpleNamespace

from _argparse_actions import (
    ACTIONS,
    ONE_OR_MORE,
    OPTIONAL,
    SUPPRESS,
    ZERO_OR_MORE,
    Action,
    ArgumentError,
    ArgumentTypeError,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, NoReturn, TextIO

__all__ = ["Action", "ArgumentError", "ArgumentParser", "ArgumentTypeError", "Namespace"]
__all__ += ["ONE_OR_MORE", "OPTIONAL", "SUPPRESS", "ZERO_OR_MORE"]


class Namespace(SimpleNamespace):
    """Has an attribute for each argument."""

    def __contains__(self, key: str) -> bool:
        return key in vars(self)


class _ArgumentGroup:
    """Arguments that the help page lists under one title."""

    def __init__(self, parser: ArgumentParser, title: str | None, description: str | None) -> None:
        self._parser, self.title, self.description = parser, title, description
        self._actions: list[Action] = []

    def add_argument(self, *names: str, **settings: Any) -> Action:
        self._actions.append(self._parser._declare(list(names), **settings))
        return self._actions[-1]


def _is_option(word: str) -> bool:
    is_number = word[1:].removeprefix(".")[:1].isdecimal()
    return len(word) > 1 and word[0] == "-" and not is_number and " " not in word.partition("=")[0]


def _shortage(action: Action) -> ArgumentError:
    wanted = {None: "one argument", ONE_OR_MORE: "at least one argument", 1: "1 argument"}
    return ArgumentError(action, f"expected {wanted.get(action.nargs, f'{action.nargs} arguments')}")


class _Reading:
    """One pass over a command line."""

    def __init__(self, parser: ArgumentParser, words: list[str], namespace: object) -> None:
        self.parser, self.namespace = parser, namespace
        end = words.index("--") if "--" in words else len(words)
        self.words, self.literal = words[:end], words[end + 1 :]
        self.positionals = [action for action in parser._actions if not action.option_strings]
        self.seen: set[Action] = set()
        self.unknown: list[str] = []

    def run(self) -> None:
        while True:
            plain = self.take_plain(None)
            self.give_to_positionals(plain if self.words else plain + self.literal)
            if not self.words:
                return
            self.read_option(self.words.pop(0))

    def take_plain(self, most: int | None) -> list[str]:
        taken: list[str] = []
        while self.words and len(taken) != most and not self.names_option(self.words[0]):
            taken.append(self.words.pop(0))
        return taken

    def names_option(self, word: str) -> bool:
        return word in self.parser._options or _is_option(word)

    def apply(self, action: Action, words: list[str], name: str | None = None) -> None:
        self.seen.add(action)
        if (values := action._values(words)) is not SUPPRESS:
            action(self.parser, self.namespace, values, name)

    def give_to_positionals(self, words: list[str]) -> None:
        """As many positionals as can be satisfied take a share, and the earlier ones take what is to spare."""
        sharing, spare = [], len(words)
        for action in self.positionals:
            if action._limits()[0] > spare:
                break
            sharing.append(action)
            spare -= action._limits()[0]
        for action in sharing:
            # One that could take nothing waits for the words after the next option.
            if not words and self.words:
                break
            least, most = action._limits()
            extra = spare if most is None else min(spare, most - least)
            self.apply(self.positionals.pop(0), words[: least + extra])
            words, spare = words[least + extra :], spare - extra
        self.unknown += words

    def find(self, word: str) -> tuple[str, str | None]:
        """The option that a word names, and any value that is joined to it."""
        options, (name, equals, value) = self.parser._options, word.partition("=")
        if name not in options and not word.startswith("--") and word[:2] in options:
            return word[:2], word[2:]
        if name not in options and self.parser.allow_abbrev:
            if len(matches := [it for it in options if it.startswith(name)]) > 1:
                raise ArgumentError(None, f"ambiguous option: {word} could match {', '.join(matches)}")
            name = matches[0] if matches else name
        return name, value if equals else None

    def read_option(self, word: str) -> None:
        name, joined = self.find(word)
        if (action := self.parser._options.get(name)) is None:
            return self.unknown.append(word)
        least, most = action._limits()
        if joined is not None and most == 0:
            if word.startswith(name + "=") or name.startswith("--"):
                raise ArgumentError(action, f"ignored explicit argument {joined!r}")
            self.apply(action, [], name)
            return self.read_option("-" + joined)
        words = self.take_plain(most) if joined is None else [joined]
        if len(words) < least:
            raise _shortage(action)
        self.apply(action, words, name)


class ArgumentParser:
    """Describe the arguments with add_argument, and then call parse_args."""

    def __init__(
        self,
        prog: str | None = None,
        usage: str | None = None,
        description: str | None = None,
        epilog: str | None = None,
        *,
        add_help: bool = True,
        allow_abbrev: bool = True,
        exit_on_error: bool = True,
    ) -> None:
        self.prog = os.path.basename(sys.argv[0]) if prog is None else prog
        self.usage, self.description, self.epilog = usage, description, epilog
        self.allow_abbrev, self.exit_on_error = allow_abbrev, exit_on_error
        self._actions: list[Action] = []
        self._options: dict[str, Action] = {}
        self._defaults: dict[str, object] = {}
        self._groups = [_ArgumentGroup(self, title, None) for title in ("positional arguments", "options")]
        if add_help:
            self.add_argument("-h", "--help", action="help", help="show this help message and exit")

    def _declare(self, names: list[str], /, action: Any = "store", **settings: Any) -> Action:
        if not callable(make := ACTIONS.get(action, action)):
            raise ValueError(f"unknown action {action!r}")
        if names and names[0].startswith("-"):
            longest = next((name for name in names if name.startswith("--")), names[0])
            settings.setdefault("dest", longest.lstrip("-").replace("-", "_"))
        elif len(names) + ("dest" in settings) != 1 or "required" in settings:
            raise TypeError("a positional argument takes one name, and no 'required'")
        else:
            settings["required"] = settings.get("nargs") not in (OPTIONAL, ZERO_OR_MORE)
            settings["dest"], names = settings.get("dest") or names[0], []
        if settings["dest"] in self._defaults:
            settings.setdefault("default", self._defaults[settings["dest"]])
        made = make(option_strings=names, **settings)
        if taken := [name for name in names if name in self._options]:
            raise ArgumentError(made, f"conflicting option string{'s' * (len(taken) > 1)}: {', '.join(taken)}")
        self._options |= dict.fromkeys(names, made)
        self._actions.append(made)
        return made

    def add_argument(self, *names: str, **settings: Any) -> Action:
        """Add an option, whose names start with a dash, or a positional argument."""
        return self._groups[any(name.startswith("-") for name in names)].add_argument(*names, **settings)

    def add_argument_group(self, title: str | None = None, description: str | None = None) -> _ArgumentGroup:
        self._groups.append(_ArgumentGroup(self, title, description))
        return self._groups[-1]

    def set_defaults(self, **defaults: object) -> None:
        self._defaults |= defaults
        for action in self._actions:
            action.default = defaults.get(action.dest, action.default)

    def get_default(self, dest: str) -> object:
        return next((it.default for it in self._actions if it.dest == dest), self._defaults.get(dest))

    def _read(self, words: list[str], namespace: Any) -> list[str]:
        for name, default in [*((it.dest, it.default) for it in self._actions), *self._defaults.items()]:
            if default is not SUPPRESS and not hasattr(namespace, name):
                setattr(namespace, name, default)
        reading = _Reading(self, words, namespace)
        reading.run()
        unseen = [action for action in self._actions if action not in reading.seen]
        if missing := [action._title() for action in unseen if action.required]:
            raise ArgumentError(None, f"the following arguments are required: {', '.join(missing)}")
        for action in unseen:
            if isinstance(default := action.default, str) and getattr(namespace, action.dest, None) is default:
                setattr(namespace, action.dest, action._convert(str(default)))
        return reading.unknown

    def _refuse(self, problem: ArgumentError) -> NoReturn:
        if self.exit_on_error:
            self.error(str(problem))
        raise problem

    def parse_known_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> tuple[Any, list[str]]:
        """Return the arguments' values, and the words that were not understood."""
        namespace = Namespace() if namespace is None else namespace
        try:
            return namespace, self._read(sys.argv[1:] if args is None else list(args), namespace)
        except ArgumentError as problem:
            self._refuse(problem)

    def parse_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> Any:
        """Return the arguments' values, or complain and exit."""
        namespace, unknown = self.parse_known_args(args, namespace)
        if unknown:
            self._refuse(ArgumentError(None, f"unrecognized arguments: {' '.join(unknown)}"))
        return namespace

    def format_usage(self) -> str:
        return import_module("_argparse_help").usage(self)

    def format_help(self) -> str:
        return import_module("_argparse_help").page(self)

    def print_usage(self, file: TextIO | None = None) -> None:
        print(self.format_usage(), end="", file=file)

    def print_help(self, file: TextIO | None = None) -> None:
        print(self.format_help(), end="", file=file)

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        print(message or "", end="", file=sys.stderr)
        sys.exit(status)

    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        self.exit(2, f"{self.prog}: error: {message}\n")
