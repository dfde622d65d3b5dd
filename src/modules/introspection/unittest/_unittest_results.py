"""Collecting the results of tests, and showing them as text."""

import sys
import time
import traceback

__name__ = "unittest.result"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TextIO

_THICK_RULE, _THIN_RULE = "=" * 70, "-" * 70


def _report(details: Any) -> str:
    """The traceback, without the frames of the library."""
    kind, error, entry = details
    kept = []
    while entry:
        if not entry.tb_frame.f_code.co_filename.startswith("<pykont:"):
            kept.append(entry)
        entry = entry.tb_next
    for entry, following in zip(kept, [*kept[1:], None]):
        entry.tb_next = following
    return "".join(traceback.format_exception(kind, error, kept[0] if kept else None))


class TestResult:
    """How many tests have run, and what became of those that did not simply pass."""

    def __init__(self) -> None:
        self.testsRun, self.shouldStop, self.failfast = 0, False, False
        self.failures: list[tuple[Any, str]] = []
        self.errors: list[tuple[Any, str]] = []
        self.skipped: list[tuple[Any, str]] = []
        self.expectedFailures: list[tuple[Any, str]] = []
        self.unexpectedSuccesses: list[Any] = []

    def __repr__(self) -> str:
        counts = f"run={self.testsRun} errors={len(self.errors)} failures={len(self.failures)}"
        return f"<{type(self).__module__}.{type(self).__qualname__} {counts}>"

    def wasSuccessful(self) -> bool:
        return not (self.failures or self.errors or self.unexpectedSuccesses)

    def stop(self) -> None:
        self.shouldStop = True

    def startTest(self, test: Any) -> None:
        self.testsRun += 1

    def stopTest(self, test: Any) -> None:
        self.shouldStop |= self.failfast and not self.wasSuccessful()

    def _announce(self, test: Any, verdict: str, letter: str) -> None:
        """Hears of each verdict as it is reached."""

    def addSuccess(self, test: Any) -> None:
        self._announce(test, "ok", ".")

    def addFailure(self, test: Any, err: Any) -> None:
        self.failures.append((test, _report(err)))
        self._announce(test, "FAIL", "F")

    def addError(self, test: Any, err: Any) -> None:
        self.errors.append((test, _report(err)))
        self._announce(test, "ERROR", "E")

    def addSkip(self, test: Any, reason: str) -> None:
        self.skipped.append((test, reason))
        self._announce(test, f"skipped {reason!r}", "s")

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        self.expectedFailures.append((test, _report(err)))
        self._announce(test, "expected failure", "x")

    def addUnexpectedSuccess(self, test: Any) -> None:
        self.unexpectedSuccesses.append(test)
        self._announce(test, "unexpected success", "u")


class TextTestResult(TestResult):
    __module__ = "unittest.runner"

    def __init__(self, stream: TextIO, descriptions: bool, verbosity: int) -> None:
        super().__init__()
        self.stream, self.descriptions, self.verbosity = stream, descriptions, verbosity
        # The test whose name is on a line that has no verdict yet.
        self._waiting: Any = None

    def _write(self, text: str) -> None:
        print(text, end="", file=self.stream, flush=True)

    def getDescription(self, test: Any) -> str:
        summary = self.descriptions and test.shortDescription()
        return f"{test}\n{summary}" if summary else str(test)

    def startTest(self, test: Any) -> None:
        super().startTest(test)
        if self.verbosity > 1:
            self._write(f"{self.getDescription(test)} ... ")
            self._waiting = test

    def _announce(self, test: Any, verdict: str, letter: str) -> None:
        if self.verbosity == 1:
            self._write(letter)
        elif self.verbosity > 1:
            if test is not self._waiting:
                margin = "\n" * (self._waiting is not None) + "  " * bool(getattr(test, "test_case", None))
                self._write(f"{margin}{self.getDescription(test)} ... ")
            self._write(verdict + "\n")
            self._waiting = None

    def printErrors(self) -> None:
        self._write("\n" * (self.verbosity > 0))
        for verdict, problems in (("ERROR", self.errors), ("FAIL", self.failures)):
            for test, report in problems:
                self._write(f"{_THICK_RULE}\n{verdict}: {self.getDescription(test)}\n{_THIN_RULE}\n{report}\n")
        self._write(f"{_THICK_RULE}\n" * bool(self.unexpectedSuccesses))
        for test in self.unexpectedSuccesses:
            self._write(f"UNEXPECTED SUCCESS: {self.getDescription(test)}\n")


def _summary(result: TestResult) -> str:
    counts = {
        "failures": len(result.failures),
        "errors": len(result.errors),
        "skipped": len(result.skipped),
        "expected failures": len(result.expectedFailures),
        "unexpected successes": len(result.unexpectedSuccesses),
    }
    details = ", ".join(f"{name}={count}" for name, count in counts.items() if count)
    verdict = "FAILED" if not result.wasSuccessful() else "OK" if result.testsRun or result.skipped else "NO TESTS RAN"
    return f"{verdict} ({details})" if details else verdict


class TextTestRunner:
    """Runs a test or a suite, and reports on a stream, by default standard error."""

    __module__ = "unittest.runner"

    def __init__(
        self, stream: TextIO | None = None, descriptions: bool = True, verbosity: int = 1, failfast: bool = False
    ) -> None:
        self.stream, self.descriptions = stream or sys.stderr, descriptions
        self.verbosity, self.failfast = verbosity, failfast

    def run(self, test: Any) -> TextTestResult:
        result = TextTestResult(self.stream, self.descriptions, self.verbosity)
        result.failfast, started = self.failfast, time.perf_counter()
        test(result)
        seconds = time.perf_counter() - started
        result.printErrors()
        count = f"{result.testsRun} test{'s' * (result.testsRun != 1)}"
        print(f"{_THIN_RULE}\nRan {count} in {seconds:.3f}s\n\n{_summary(result)}", file=self.stream, flush=True)
        return result
