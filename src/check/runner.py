"""doctest, taught to read transcripts of the prompt."""

import contextlib
import doctest
import io
import os
import re
import sys
from collections.abc import Callable
from typing import Any

from _doctest_compare import mark_blank_lines  # type: ignore[import-not-found]
from _doctest_diff import unified_diff
from _doctest_parse import TRACEBACK_HEADERS, expected_exception  # type: ignore[import-not-found]

# What differs from one run to the next, or between the prompt and here.
_MASKS = [
    (" at 0x", r" at 0x[0-9a-fA-F]+", " at 0x..."),
    ("<", r"<python-input-\d+>|<doctest [^>]*>|<stdin>", "<input>"),
    (". Did you ", r"(?m)\. Did you (mean|forget).*\?$", ""),
    ("took ", r"(?m)^took [\d.]+[nµm]?s$", "took ..."),
]


def _masked(text: str) -> str:
    for sign, pattern, replacement in _MASKS:
        if sign in text:
            text = re.sub(pattern, replacement, text)
    # Editors strip the ends of lines, and the parser expands tabs.
    return "\n".join(line.rstrip().expandtabs() for line in text.split("\n"))


class Checker(doctest.OutputChecker):
    def check_output(self, want: str, got: str, optionflags: int) -> bool:
        plainly = super().check_output
        return plainly(want, got, optionflags) or plainly(_masked(want), _masked(got), optionflags)


def _split_at_traceback(want: str) -> tuple[str, str | None]:
    """The output before an expected exception, and the exception's last lines."""
    lines = want.split("\n")
    for at, line in enumerate(lines):
        # The prompt shows a syntax error without the heading.
        if line.rstrip() in TRACEBACK_HEADERS or line.startswith('  File "'):
            return "".join(it + "\n" for it in lines[:at]), expected_exception([TRACEBACK_HEADERS[0], *lines[at + 1 :]])
    return want, None


class Runner(doctest.DocTestRunner):
    def __init__(self, path: str, session: Any) -> None:
        self.checker = Checker()
        super().__init__(self.checker, verbose=False, optionflags=doctest.DONT_ACCEPT_TRUE_FOR_1)
        self.path, self._execute = path, session.execute

    def report_start(self, out: Callable[[str], object], test: doctest.DocTest, example: doctest.Example) -> None:
        example.exc_msg = _split_at_traceback(example.want)[1]

    def _is_expected(self, example: doctest.Example, got: str, raised: str | None) -> bool:
        printed = _split_at_traceback(example.want)[0]
        if raised and printed and not self.checker.check_output(printed, got, self.optionflags):
            return False
        return bool(super()._is_expected(example, got, raised))  # type: ignore[misc]

    def report_failure(
        self, out: Callable[[str], object], test: doctest.DocTest, example: doctest.Example, got: str
    ) -> None:
        line = (test.lineno or 0) + example.lineno + 1
        source = example.source.rstrip().replace("\n", "\n    ")
        changes = unified_diff(example.want, mark_blank_lines(got), 3).splitlines()[1:]
        out(f"{self.path}:{line}: the output of this example differs (- expected, + actual)\n    {source}\n")
        out("".join(f"{change[0]} {change[1:]}\n" for change in changes) + "\n")

    def report_unexpected_exception(
        self, out: Callable[[str], object], test: doctest.DocTest, example: doctest.Example, exc_info: Any
    ) -> None:
        self.report_failure(out, test, example, doctest._report(exc_info))  # type: ignore[attr-defined]


def _page_tests(path: str) -> list[doctest.DocTest]:
    with open(path, encoding="utf-8-sig") as file:
        # A code fence ends an example's output, as a blank line does.
        text = "".join("\n" if line.lstrip().startswith(("```", "~~~\n")) else line for line in file)
    test = doctest.DocTestParser().get_doctest(text, {}, os.path.basename(path), path, 0)
    test.globs = vars(sys.modules["__main__"])
    return [test]


def _docstring_tests(path: str) -> list[doctest.DocTest]:
    module = type(sys)(os.path.basename(path).removesuffix(".py"))
    module.__file__ = path
    sys.modules.setdefault(module.__name__, module)
    with open(path, "rb") as file, contextlib.redirect_stdout(io.StringIO()):
        exec(compile(file.read(), path, "exec"), vars(module))  # noqa: S102
    return doctest.DocTestFinder().find(module)


def check_file(path: str, session: Any) -> tuple[int, int]:
    """Print each failure. Return how many examples failed, and how many ran."""
    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
    try:
        tests = _docstring_tests(path) if path.endswith(".py") else _page_tests(path)
    except (Exception, SystemExit) as error:  # noqa: BLE001
        sys.exit(f"pykont: can't check '{path}': {type(error).__name__}: {error}")
    runner = Runner(path, session)
    results = [runner.run(test, clear_globs=False) for test in tests]
    return runner.failures, sum(it.attempted - it.skipped for it in results)
