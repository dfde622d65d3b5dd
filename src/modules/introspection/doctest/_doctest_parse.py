"""Finding docstrings, and the examples in them."""

import inspect
import sys
from collections.abc import Iterator
from typing import Any

from _doctest_compare import OPTIONFLAGS_BY_NAME

TRACEBACK_HEADERS = ("Traceback (most recent call last):", "Traceback (innermost last):")


def _as_lines(text: str) -> str:
    return text if not text or text.endswith("\n") else text + "\n"


class Example:
    """One statement and its expected output. `lineno` counts from 0 within the docstring."""

    __module__ = "doctest"

    def __init__(
        self, source: str, want: str, exc_msg: str | None = None, lineno: int = 0, indent: int = 0, options: Any = None
    ) -> None:
        self.source, self.want, self.exc_msg = _as_lines(source), _as_lines(want), exc_msg and _as_lines(exc_msg)
        self.lineno, self.indent = lineno, indent
        self.options: dict[int, bool] = options or {}


class DocTest:
    """The examples of one docstring or file, and the namespace that they share."""

    __module__ = "doctest"

    def __init__(
        self, examples: list[Example], globs: Any, name: str, filename: str | None, lineno: int | None, docstring: str
    ) -> None:
        self.examples, self.globs, self.name = examples, dict(globs), name
        self.filename, self.lineno, self.docstring = filename, lineno, docstring

    def __repr__(self) -> str:
        count = len(self.examples)
        examples = f"{count or 'no'} example{'s' * (count != 1)}"
        return f"<DocTest {self.name} from {self.filename}:{self.lineno} ({examples})>"


def expected_exception(want: list[str]) -> str | None:
    """The message at the end of an expected traceback, if the lines are one."""
    if not want or want[0].rstrip() not in TRACEBACK_HEADERS:
        return None
    starts = (at for at, line in enumerate(want) if at and (line[:1].isalnum() or line[:1] == "_"))
    return "\n".join(want[next(starts, len(want)) :]) or None


def _has_prompt(line: str, prompt: str) -> bool:
    return line.lstrip(" ").startswith(prompt)


class DocTestParser:
    __module__ = "doctest"

    def get_doctest(self, string: str, globs: Any, name: str, filename: str | None, lineno: int | None) -> DocTest:
        return DocTest(self.get_examples(string, name), globs, name, filename, lineno, string)

    def get_examples(self, string: str, name: str = "<string>") -> list[Example]:
        lines = string.expandtabs().split("\n") + [""]
        examples = []
        for start in (at for at, line in enumerate(lines) if _has_prompt(line, ">>>")):
            middle = start + 1
            while _has_prompt(lines[middle], "..."):
                middle += 1
            end = middle
            while lines[end].strip() and not _has_prompt(lines[end], ">>>"):
                end += 1
            example = self._example(lines[start:middle], lines[middle:end], name, start)
            if any(line.strip() and not line.lstrip().startswith("#") for line in example.source.split("\n")):
                examples.append(example)
        return examples

    def _example(self, typed: list[str], shown: list[str], name: str, lineno: int) -> Example:
        margin = typed[0].index(">")
        for at, line in enumerate(typed + shown):
            where = f"line {lineno + at + 1} of the docstring for {name}"
            if line[:margin].strip() or (at < len(typed) and line[margin] == " "):
                raise ValueError(f"{where} has inconsistent leading whitespace: {line!r}")
            if at < len(typed) and line[margin + 3 : margin + 4].strip():
                raise ValueError(f"{where} lacks blank after {line[margin : margin + 3]}: {line!r}")
        source, want = [line[margin + 4 :] for line in typed], [line[margin:] for line in shown]
        options = dict(self._directives(source, f"line {lineno + 1} of the doctest for {name}"))
        return Example("\n".join(source), "\n".join(want), expected_exception(want), lineno, margin, options)

    def _directives(self, source: list[str], where: str) -> Iterator[tuple[int, bool]]:
        for line in source:
            _, has_comment, comment = line.rpartition("#")
            label, _, words = comment.strip().partition(":")
            if has_comment and label == "doctest" and "'" not in words and '"' not in words:
                for word in words.replace(",", " ").split():
                    if word[0] not in "+-" or word[1:] not in OPTIONFLAGS_BY_NAME:
                        raise ValueError(f"{where} has an invalid option: {word!r}")
                    yield OPTIONFLAGS_BY_NAME[word[1:]], word[0] == "+"


def _function_behind(member: Any) -> Any:
    function: Any = member.fget if isinstance(member, property) else getattr(member, "__func__", member)
    return inspect.unwrap(function)


def _docstring_line(member: Any) -> int | None:
    """Where the docstring opens in its file, counting from 0."""
    try:
        lines, first = inspect.getsourcelines(_function_behind(member))
    except (OSError, TypeError):
        return None
    opens = (at for at, line in enumerate(lines) if line.lstrip().lstrip("rRuU")[:1] in ("'", '"'))
    return max(first - 1, 0) + next(opens, 0)


class DocTestFinder:
    __module__ = "doctest"

    def __init__(
        self,
        verbose: bool = False,
        parser: DocTestParser | None = None,
        recurse: bool = True,
        exclude_empty: bool = True,
    ) -> None:
        self._verbose, self._parser = verbose, parser or DocTestParser()
        self._recurse, self._exclude_empty = recurse, exclude_empty

    def find(
        self, obj: Any, name: str | None = None, module: Any = None, globs: Any = None, extraglobs: Any = None
    ) -> list[DocTest]:
        """Return a test for the object's docstring and for each one inside it, in order of name."""
        module = inspect.getmodule(obj) if module is None else module
        namespace = {"__name__": "__main__"} | (getattr(module, "__dict__", {}) if globs is None else globs)
        namespace |= extraglobs or {}
        filename = getattr(module, "__file__", getattr(module, "__name__", None))
        tests = []
        for path, member in self._documented(obj, name or obj.__name__, module, set()):
            if self._verbose:
                sys.stdout.write(f"Finding tests in {path}\n")
            text = member if isinstance(member, str) else str(member.__doc__ or "")
            if text or not self._exclude_empty:
                line = _docstring_line(member) if ">>>" in text and member is not text else None
                tests.append(self._parser.get_doctest(text, namespace, path, filename, line))
        return sorted(tests, key=lambda test: test.name)

    def _documented(self, holder: Any, path: str, module: Any, seen: set[int]) -> Iterator[tuple[str, Any]]:
        if id(holder) in seen:
            return
        seen.add(id(holder))
        yield path, holder
        if not self._recurse or not (inspect.ismodule(holder) or inspect.isclass(holder)):
            return
        for name, member in list(vars(holder).items()):
            member = member.__func__ if isinstance(member, (classmethod, staticmethod)) else member
            if isinstance(member, property) or self._is_defined_in(module, member):
                yield from self._documented(member, f"{path}.{name}", module, seen)
        for name, member in vars(holder).get("__test__", {}).items() if inspect.ismodule(holder) else ():
            yield from self._documented(member, f"{path}.__test__.{name}", module, seen)

    def _is_defined_in(self, module: Any, member: Any) -> bool:
        if not (inspect.isclass(member) or inspect.isroutine(inspect.unwrap(member))):
            return False
        return not module or getattr(member, "__module__", None) == module.__name__
