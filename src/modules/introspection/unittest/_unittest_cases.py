"""Test cases and suites, and running them with their fixtures."""

import sys
from contextlib import contextmanager
from inspect import isawaitable
from itertools import groupby

from _unittest_assertions import Assertions
from _unittest_results import TestResult

__name__ = "unittest.case"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    type Cleanups = list[Callable[[], object]]


class SkipTest(Exception):
    """Raise this in a test or a fixture to skip it."""


def skip(reason: Any) -> Any:
    """Mark a test, or a class of them, as not to be run."""

    def mark(test: Any) -> Any:
        test.__unittest_skip_why__ = reason if isinstance(reason, str) else ""
        return test

    return mark(reason) if callable(reason) else mark


def skipIf(condition: object, reason: str) -> Any:
    return skip(reason) if condition else lambda test: test


def skipUnless(condition: object, reason: str) -> Any:
    return skipIf(not condition, reason)


def expectedFailure(test_item: Any) -> Any:
    test_item.__unittest_expecting_failure__ = True
    return test_item


class _Step:
    """Stands in a report for a subtest or a shared fixture."""

    def __init__(self, description: str, test_case: TestCase | None = None) -> None:
        self.description, self.test_case = description, test_case

    def __str__(self) -> str:
        return self.description

    def shortDescription(self) -> str | None:
        return self.test_case.shortDescription() if self.test_case else None


class _Outcome:
    """Runs the parts of one test, and reports what they raise."""

    def __init__(self, result: TestResult, failure: type[BaseException] | tuple[()] = ()) -> None:
        self.result, self.failure = result, failure
        self.is_clean, self.expects_failure = True, False
        self.expected: Any = None

    @contextmanager
    def part(self, test: object) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt:
            raise
        except SkipTest as reason:
            self.is_clean = False
            self.result.addSkip(test, str(reason))
        except BaseException as error:
            if self.expects_failure:
                self.expected = sys.exc_info()
            else:
                self.is_clean = False
                report = self.result.addFailure if isinstance(error, self.failure) else self.result.addError
                report(test, sys.exc_info())


class TestCase(Assertions):
    """Each method of a subclass whose name starts with "test" is a test, and runs on an instance of its own."""

    _class_cleanups: Cleanups = []

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls._class_cleanups = []

    def __init__(self, methodName: str = "runTest") -> None:
        if methodName != "runTest" and not hasattr(self, methodName):
            raise ValueError(f"no such test method in {type(self)}: {methodName}")
        self._testMethodName = methodName
        self._cleanups: Cleanups = []
        self._outcome: _Outcome | None = None
        self._parameters: dict[str, object] = {}

    def id(self) -> str:
        return f"{_full_name(type(self))}.{self._testMethodName}"

    def __str__(self) -> str:
        return f"{self._testMethodName} ({self.id()})"

    def __repr__(self) -> str:
        return f"<{_full_name(type(self))} testMethod={self._testMethodName}>"

    def shortDescription(self) -> str | None:
        doc = getattr(self, self._testMethodName, None).__doc__
        return doc.strip().partition("\n")[0].strip() if doc else None

    def countTestCases(self) -> int:
        return 1

    def setUp(self) -> None:
        """Runs before each test."""

    def tearDown(self) -> None:
        """Runs after each test whose setUp succeeded."""

    @classmethod
    def setUpClass(cls) -> None:
        """Runs before the first test of the class."""

    @classmethod
    def tearDownClass(cls) -> None:
        """Runs after the last test of the class."""

    def addCleanup(self, function: Callable[..., object], /, *args: Any, **kwargs: Any) -> None:
        self._cleanups.append(lambda: function(*args, **kwargs))

    @classmethod
    def addClassCleanup(cls, function: Callable[..., object], /, *args: Any, **kwargs: Any) -> None:
        cls._class_cleanups.append(lambda: function(*args, **kwargs))

    def enterContext(self, cm: Any) -> Any:
        entered = cm.__enter__()
        self.addCleanup(cm.__exit__, None, None, None)
        return entered

    def skipTest(self, reason: str) -> None:
        raise SkipTest(reason)

    @contextmanager
    def subTest(self, msg: object = None, **params: object) -> Iterator[None]:
        """Report a failure inside the with statement, and go on with the test."""
        if not self._outcome:
            yield
            return
        outer = self._parameters
        self._parameters = params | outer | params
        shown = ", ".join(f"{name}={value!r}" for name, value in self._parameters.items())
        label = " ".join([f"[{msg}]"] * (msg is not None) + [f"({shown})"] * bool(shown)) or "(<subtest>)"
        try:
            with self._outcome.part(_Step(f"{self} {label}", self)):
                yield
        finally:
            self._parameters = outer

    def _call(self, function: Callable[[], object]) -> None:
        function()

    def _set_up(self) -> None:
        self.setUp()

    def _tear_down(self) -> None:
        self.tearDown()

    def _run_parts(self, method: Callable[[], object], outcome: _Outcome, expects_failure: bool) -> None:
        with outcome.part(self):
            self._set_up()
        if outcome.is_clean:
            outcome.expects_failure = expects_failure
            with outcome.part(self):
                self._call(method)
            outcome.expects_failure = False
            with outcome.part(self):
                self._tear_down()
        while self._cleanups:
            with outcome.part(self):
                self._call(self._cleanups.pop())

    def run(self, result: TestResult | None = None) -> TestResult:
        result = result or TestResult()
        method = getattr(self, self._testMethodName)
        reason = getattr(self, "__unittest_skip_why__", getattr(method, "__unittest_skip_why__", None))
        expects_failure = any(hasattr(it, "__unittest_expecting_failure__") for it in (self, method))
        self._outcome = outcome = _Outcome(result, self.failureException)
        result.startTest(self)
        try:
            if reason is not None:
                result.addSkip(self, reason)
                return result
            self._run_parts(method, outcome, expects_failure)
            if outcome.is_clean and outcome.expected:
                result.addExpectedFailure(self, outcome.expected)
            elif outcome.is_clean:
                (result.addUnexpectedSuccess if expects_failure else result.addSuccess)(self)
            return result
        finally:
            self._outcome = None
            result.stopTest(self)

    def __call__(self, result: TestResult | None = None) -> TestResult:
        return self.run(result)


class IsolatedAsyncioTestCase(TestCase):
    """Its tests may be coroutines. Each has an event loop of its own."""

    async def asyncSetUp(self) -> None:
        """Runs after setUp."""

    async def asyncTearDown(self) -> None:
        """Runs before tearDown."""

    addAsyncCleanup = TestCase.addCleanup

    def _call(self, function: Callable[[], Any]) -> None:
        if isawaitable(outcome := function()):
            self._runner.run(outcome)  # type: ignore[arg-type]

    def _set_up(self) -> None:
        self.setUp()
        self._call(self.asyncSetUp)

    def _tear_down(self) -> None:
        self._call(self.asyncTearDown)
        self.tearDown()

    def run(self, result: TestResult | None = None) -> TestResult:
        import asyncio

        with asyncio.Runner() as self._runner:
            return super().run(result)


def _full_name(cls: type) -> str:
    return f"{cls.__module__}.{cls.__qualname__}"


def _run_fixture(owner: object, name: str, label: str, result: TestResult) -> bool:
    outcome = _Outcome(result)
    if hasattr(owner, name):
        with outcome.part(_Step(f"{name} ({label})")):
            getattr(owner, name)()
    return outcome.is_clean


def _run_class(cls: type, tests: Iterable[Any], result: TestResult) -> None:
    owner, label = None if hasattr(cls, "__unittest_skip_why__") else cls, _full_name(cls)
    if _run_fixture(owner, "setUpClass", label, result):
        for test in tests:
            if not result.shouldStop:
                test(result)
        _run_fixture(owner, "tearDownClass", label, result)
    while cleanups := getattr(cls, "_class_cleanups", None):
        with _Outcome(result).part(_Step(f"tearDownClass ({label})")):
            cleanups.pop()()


class TestSuite:
    """Tests and other suites, in the order in which they run."""

    __module__ = "unittest.suite"

    def __init__(self, tests: Iterable[Any] = ()) -> None:
        self._tests: list[Any] = []
        self.addTests(tests)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._tests)

    def __repr__(self) -> str:
        return f"<{_full_name(type(self))} tests={self._tests}>"

    def addTest(self, test: Any) -> None:
        if not callable(test):
            raise TypeError(f"{test!r} is not callable")
        if isinstance(test, type):
            raise TypeError("TestCases and TestSuites must be instantiated before passing them to addTest()")
        self._tests.append(test)

    def addTests(self, tests: Iterable[Any]) -> None:
        for test in tests:
            self.addTest(test)

    def countTestCases(self) -> int:
        return sum(test.countTestCases() for test in self)

    def _leaves(self) -> Iterator[Any]:
        for test in self:
            yield from test._leaves() if isinstance(test, TestSuite) else [test]

    def run(self, result: TestResult) -> TestResult:
        for name, in_module in groupby(self._leaves(), lambda test: type(test).__module__):
            if not result.shouldStop and _run_fixture(sys.modules.get(name), "setUpModule", name, result):
                for cls, tests in groupby(in_module, type):
                    if not result.shouldStop:
                        _run_class(cls, tests, result)
                _run_fixture(sys.modules.get(name), "tearDownModule", name, result)
        return result

    __call__ = run
