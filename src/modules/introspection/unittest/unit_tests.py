"""Tests written as methods: finding them, and running them from a script."""

import sys
from importlib import import_module
from types import ModuleType

from _unittest_cases import (
    IsolatedAsyncioTestCase,
    SkipTest,
    TestCase,
    TestSuite,
    expectedFailure,
    skip,
    skipIf,
    skipUnless,
)
from _unittest_results import TestResult, TextTestResult, TextTestRunner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = ["IsolatedAsyncioTestCase", "SkipTest", "TestCase", "TestLoader", "TestResult", "TestSuite", "TextTestResult"]
__all__ += ["TextTestRunner", "defaultTestLoader", "expectedFailure", "main", "skip", "skipIf", "skipUnless"]

_VERBOSITIES = {"-v": 2, "--verbose": 2, "-q": 0, "--quiet": 0}


def _is_case(candidate: object) -> bool:
    return isinstance(candidate, type) and issubclass(candidate, TestCase)


class TestLoader:
    """Makes suites from classes, modules and dotted names."""

    testMethodPrefix = "test"

    def getTestCaseNames(self, testCaseClass: type) -> list[str]:
        names = [name for name in dir(testCaseClass) if name.startswith(self.testMethodPrefix)]
        return [name for name in names if callable(getattr(testCaseClass, name))]

    def loadTestsFromTestCase(self, testCaseClass: type) -> TestSuite:
        names = self.getTestCaseNames(testCaseClass) or ["runTest"] * hasattr(testCaseClass, "runTest")
        return TestSuite(map(testCaseClass, names))

    def loadTestsFromModule(self, module: ModuleType) -> TestSuite:
        members = (getattr(module, name) for name in dir(module))
        suite = TestSuite(map(self.loadTestsFromTestCase, filter(_is_case, members)))
        return module.load_tests(self, suite, None) if hasattr(module, "load_tests") else suite

    def loadTestsFromName(self, name: str, module: ModuleType | None = None) -> TestSuite:
        steps = name.split(".")
        found: Any = module or import_module(steps.pop(0))
        owner: Any = None
        for step in steps:
            is_submodule = hasattr(found, "__path__") and not hasattr(found, step)
            owner, found = found, import_module(f"{found.__name__}.{step}") if is_submodule else getattr(found, step)
        if isinstance(found, ModuleType):
            return self.loadTestsFromModule(found)
        if _is_case(found):
            return self.loadTestsFromTestCase(found)
        if _is_case(owner):
            return TestSuite([owner(steps[-1])])
        return found if isinstance(found, TestSuite) else TestSuite([found()])

    def loadTestsFromNames(self, names: Iterable[str], module: ModuleType | None = None) -> TestSuite:
        return TestSuite(self.loadTestsFromName(name, module) for name in names)


defaultTestLoader = TestLoader()


class main:
    """Run a module's tests, or those that the command line names, and exit."""

    def __init__(
        self,
        module: str | ModuleType = "__main__",
        defaultTest: str | Iterable[str] | None = None,
        argv: list[str] | None = None,
        testRunner: Any = TextTestRunner,
        testLoader: TestLoader = defaultTestLoader,
        exit: bool = True,
        verbosity: int = 1,
        failfast: bool = False,
    ) -> None:
        module = import_module(module) if isinstance(module, str) else module
        names = []
        for argument in (sys.argv if argv is None else argv)[1:]:
            if argument in _VERBOSITIES:
                verbosity = _VERBOSITIES[argument]
            elif argument in ("-f", "--failfast"):
                failfast = True
            elif argument.startswith("-"):
                raise NotImplementedError(f"unittest's option {argument} is outside pykont's subset")
            else:
                names.append(argument)
        names = names or ([defaultTest] if isinstance(defaultTest, str) else list(defaultTest or ()))
        self.test = testLoader.loadTestsFromNames(names, module) if names else testLoader.loadTestsFromModule(module)
        runner = testRunner(verbosity=verbosity, failfast=failfast) if isinstance(testRunner, type) else testRunner
        self.result = result = runner.run(self.test)
        if exit:
            sys.exit(1 if not result.wasSuccessful() else 0 if result.testsRun or result.skipped else 5)
