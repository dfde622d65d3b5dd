"""Run the >>> examples in docstrings and text files, and compare what they print."""

import builtins
import io
import os
import sys
import traceback
from collections import namedtuple
from collections.abc import Callable
from typing import Any

import _doctest_compare as _compare
from _doctest_compare import FAIL_FAST, IGNORE_EXCEPTION_DETAIL, REPORT_ONLY_FIRST_FAILURE, SKIP, OutputChecker
from _doctest_parse import DocTest, DocTestFinder, DocTestParser, Example

OPTIONFLAGS_BY_NAME, register_optionflag = _compare.OPTIONFLAGS_BY_NAME, _compare.register_optionflag
globals().update(OPTIONFLAGS_BY_NAME)

_Writer = Callable[[str], object]
_RULE = "*" * 70


class TestResults(namedtuple("TestResults", "failed attempted")):
    skipped = 0

    def __repr__(self) -> str:
        skipped = f", skipped={self.skipped}" if self.skipped else ""
        return f"TestResults(failed={self.failed}, attempted={self.attempted}{skipped})"


def _results(failed: int, attempted: int, skipped: int) -> TestResults:
    results = TestResults(failed, attempted)
    results.skipped = skipped
    return results


def _count(number: int, noun: str, width: int = 1) -> str:
    return f"{number:{width}} {noun}{'s' * (number != 1)}"


def _final_lines(error: BaseException) -> str:
    """The exception's type, message and notes, without the lines that place a syntax error."""
    lines = traceback.format_exception_only(error)
    while lines[0].startswith("  "):
        del lines[0]
    return "".join(lines)


def _class_name(message: str) -> str:
    return message.partition("\n")[0].partition(":")[0].rpartition(".")[2]


def _report(exc_info: Any) -> str:
    """The traceback, from the example's own frame on."""
    kind, error, entry = exc_info
    while entry and not entry.tb_frame.f_code.co_filename.startswith("<doctest "):
        entry = entry.tb_next
    return "".join(traceback.format_exception(kind, error, entry))


class DocTestRunner:
    def __init__(self, checker: OutputChecker | None = None, verbose: bool | None = None, optionflags: int = 0) -> None:
        self._checker = checker or OutputChecker()
        self._verbose = "-v" in sys.argv if verbose is None else verbose
        self.optionflags = optionflags
        self.tries = self.failures = self.skips = 0
        self._by_name: dict[str, tuple[int, int]] = {}

    def run(
        self, test: DocTest, compileflags: int | None = None, out: _Writer | None = None, clear_globs: bool = True
    ) -> TestResults:
        if compileflags:
            raise NotImplementedError("pykont's doctest does not take compileflags")
        saved = self.optionflags, sys.displayhook
        sys.displayhook = sys.__displayhook__
        try:
            results = self._run_examples(test, out or sys.stdout.write)
        finally:
            self.optionflags, sys.displayhook = saved
            if clear_globs:
                test.globs.clear()
                vars(builtins)["_"] = None
        failed, attempted = self._by_name.get(test.name, (0, 0))
        self._by_name[test.name] = failed + results.failed, attempted + results.attempted
        self.failures += results.failed
        self.tries += results.attempted
        self.skips += results.skipped
        return results

    def _run_examples(self, test: DocTest, out: _Writer) -> TestResults:
        common_flags, failed, attempted, skipped = self.optionflags, 0, 0, 0
        for number, example in enumerate(test.examples):
            self.optionflags = common_flags
            for flag, is_on in example.options.items():
                self.optionflags = self.optionflags | flag if is_on else self.optionflags & ~flag
            attempted += 1
            if self.optionflags & SKIP:
                skipped += 1
                continue
            is_quiet = failed and self.optionflags & REPORT_ONLY_FIRST_FAILURE
            failed += not self._try(test, example, f"<doctest {test.name}[{number}]>", len if is_quiet else out)
            if failed and self.optionflags & FAIL_FAST:
                break
        return _results(failed, attempted, skipped)

    def _execute(self, source: str, filename: str, namespace: dict[str, Any]) -> None:
        exec(compile(source, filename, "single"), namespace)  # noqa: S102

    def _try(self, test: DocTest, example: Example, filename: str, out: _Writer) -> bool:
        self.report_start(out, test, example)
        captured, real_stdout, exc_info = io.StringIO(), sys.stdout, None
        sys.stdout = captured
        try:
            self._execute(example.source, filename, test.globs)
        except KeyboardInterrupt:
            raise
        except BaseException:  # noqa: BLE001
            exc_info = sys.exc_info()
        finally:
            sys.stdout = real_stdout
        got = captured.getvalue()
        got += "\n" * (got[-1:] not in ("", "\n"))
        try:
            return self._judge(out, test, example, got, exc_info)
        finally:
            # Frames that the exception holds must go now, as they would at the prompt.
            del exc_info

    def _judge(self, out: _Writer, test: DocTest, example: Example, got: str, exc_info: Any) -> bool:
        if exc_info and example.exc_msg is None:
            self.report_unexpected_exception(out, test, example, exc_info)
            return False
        passed = self._is_expected(example, got, exc_info and _final_lines(exc_info[1]))
        report = self.report_success if passed else self.report_failure
        report(out, test, example, got + (_report(exc_info) if exc_info else ""))
        return passed

    def _is_expected(self, example: Example, got: str, raised: str | None) -> bool:
        if raised is None or example.exc_msg is None:
            return self._checker.check_output(example.want, got, self.optionflags)
        if self.optionflags & IGNORE_EXCEPTION_DETAIL and _class_name(example.exc_msg) == _class_name(raised):
            return True
        return self._checker.check_output(example.exc_msg, raised, self.optionflags)

    def report_start(self, out: _Writer, test: DocTest, example: Example) -> None:
        if self._verbose:
            expecting = f"Expecting:\n{_compare.indent(example.want)}" if example.want else "Expecting nothing\n"
            out(f"Trying:\n{_compare.indent(example.source)}{expecting}")

    def report_success(self, out: _Writer, test: DocTest, example: Example, got: str) -> None:
        if self._verbose:
            out("ok\n")

    def report_failure(self, out: _Writer, test: DocTest, example: Example, got: str) -> None:
        out(self._heading(test, example) + self._checker.output_difference(example, got, self.optionflags))

    def report_unexpected_exception(self, out: _Writer, test: DocTest, example: Example, exc_info: Any) -> None:
        out(f"{self._heading(test, example)}Exception raised:\n{_compare.indent(_report(exc_info))}")

    def _heading(self, test: DocTest, example: Example) -> str:
        line = "?" if test.lineno is None else test.lineno + example.lineno + 1
        place = f'File "{test.filename}", line {line}' if test.filename else f"Line {example.lineno + 1}"
        return f"{_RULE}\n{place}, in {test.name}\nFailed example:\n{_compare.indent(example.source)}"

    def summarize(self, verbose: bool | None = None) -> TestResults:
        """Print the totals of all the runs so far."""
        verbose = self._verbose if verbose is None else verbose
        items = sorted(self._by_name.items())

        def section(title: str, lines: list[str]) -> None:
            if lines:
                print(f"{_count(len(lines), 'item')} {title}:", *lines, sep="\n")

        if verbose:
            section("had no tests", [f"    {name}" for name, (_, tried) in items if not tried])
            passed = [f" {_count(tried, 'test', 3)} in {name}" for name, (bad, tried) in items if tried and not bad]
            section("passed all tests", passed)
        if self.failures:
            print(_RULE)
            section("had failures", [f" {bad:3} of {tried:3} in {name}" for name, (bad, tried) in items if bad])
        if verbose:
            print(f"{_count(self.tries, 'test')} in {_count(len(items), 'item')}.")
            print(f"{self.tries - self.failures} passed{f' and {self.failures} failed' if self.failures else ''}.")
        if self.failures:
            skipped = f" and {_count(self.skips, 'skipped test')}" if self.skips else ""
            print(f"***Test Failed*** {_count(self.failures, 'failure')}{skipped}.")
        elif verbose:
            print("Test passed.")
        return _results(self.failures, self.tries, self.skips)


class DocTestFailure(Exception):
    def __init__(self, test: DocTest, example: Example, got: str) -> None:
        super().__init__(test)
        self.test, self.example, self.got = test, example, got


class UnexpectedException(Exception):
    def __init__(self, test: DocTest, example: Example, exc_info: Any) -> None:
        super().__init__(test)
        self.test, self.example, self.exc_info = test, example, exc_info


class DebugRunner(DocTestRunner):
    """A runner that raises at the first failure."""

    def report_failure(self, out: _Writer, test: DocTest, example: Example, got: str) -> None:
        raise DocTestFailure(test, example, got)

    def report_unexpected_exception(self, out: _Writer, test: DocTest, example: Example, exc_info: Any) -> None:
        raise UnexpectedException(test, example, exc_info)


def _run_all(tests: list[DocTest], verbose: bool | None, report: bool, optionflags: int, strict: bool) -> TestResults:
    runner = (DebugRunner if strict else DocTestRunner)(verbose=verbose, optionflags=optionflags)
    for test in tests:
        runner.run(test)
    return runner.summarize() if report else _results(runner.failures, runner.tries, runner.skips)


def testmod(
    m: Any = None,
    name: str | None = None,
    globs: Any = None,
    verbose: bool | None = None,
    report: bool = True,
    optionflags: int = 0,
    extraglobs: Any = None,
    raise_on_error: bool = False,
    exclude_empty: bool = False,
) -> TestResults:
    """Check the docstrings of a module, or of __main__."""
    module = sys.modules["__main__"] if m is None else m
    if not isinstance(module, type(sys)):
        raise TypeError(f"testmod: module required; {module!r}")
    tests = DocTestFinder(exclude_empty=exclude_empty).find(module, name, globs=globs, extraglobs=extraglobs)
    return _run_all(tests, verbose, report, optionflags, raise_on_error)


def testfile(
    filename: str,
    module_relative: bool = True,
    name: str | None = None,
    package: Any = None,
    globs: Any = None,
    verbose: bool | None = None,
    report: bool = True,
    optionflags: int = 0,
    extraglobs: Any = None,
    raise_on_error: bool = False,
    parser: DocTestParser | None = None,
    encoding: str | None = None,
) -> TestResults:
    """Check the examples in a text file, which by default is looked for beside the caller."""
    if module_relative:
        if os.path.isabs(filename):
            raise ValueError("Module-relative files may not have absolute paths")
        anchor = __import__(package, fromlist=["*"]) if isinstance(package, str) else package
        anchor_file = (vars(anchor) if anchor else sys._getframe(1).f_globals).get("__file__", "")
        filename = os.path.join(os.path.dirname(anchor_file), filename)
    with open(filename, encoding=encoding) as file:
        text = file.read()
    namespace = {"__name__": "__main__"} | (globs or {}) | (extraglobs or {})
    test = (parser or DocTestParser()).get_doctest(text, namespace, name or os.path.basename(filename), filename, 0)
    return _run_all([test], verbose, report, optionflags, raise_on_error)


def run_docstring_examples(
    f: Any,
    globs: Any,
    verbose: bool = False,
    name: str = "NoName",
    compileflags: int | None = None,
    optionflags: int = 0,
) -> None:
    """Check one object's docstring."""
    runner = DocTestRunner(verbose=verbose, optionflags=optionflags)
    for test in DocTestFinder(verbose, recurse=False).find(f, name, globs=globs):
        runner.run(test, compileflags)


def _import_file(path: str) -> Any:
    folder, name = os.path.split(path)
    sys.path.insert(0, folder)
    try:
        return __import__(name.removesuffix(".py"))
    finally:
        sys.path.remove(folder)


def _main(arguments: list[str]) -> int:
    flags, verbose, paths, words = 0, False, [], iter(arguments)
    for word in words:
        if word in ("-v", "--verbose"):
            verbose = True
        elif word in ("-f", "--fail-fast"):
            flags |= FAIL_FAST
        elif word in ("-o", "--option") and (flag := OPTIONFLAGS_BY_NAME.get(next(words, ""))):
            flags |= flag
        else:
            paths.append(word)
    if not paths or any(path.startswith("-") for path in paths):
        print("usage: pykont -m doctest [-v] [-f] [-o FLAG]... FILE...", file=sys.stderr)
        return 2
    for path in paths:
        if path.endswith(".py"):
            results = testmod(_import_file(path), verbose=verbose, optionflags=flags)
        else:
            results = testfile(path, module_relative=False, verbose=verbose, optionflags=flags)
        if results.failed:
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(_main(sys.argv[1:]))
