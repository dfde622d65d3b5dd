"""The assert methods of a test case."""

import operator
import re
import warnings
from collections import Counter
from pprint import pformat

from _doctest_diff import unified_diff

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, NoReturn, Self


def _changed_lines(first: str, second: str) -> str:
    lines = unified_diff(first + "\n", second + "\n", len(first + second)).splitlines()[1:]
    return "\n".join(f"{line[0]} {line[1:]}" for line in lines)


def _first_difference(first: Any, second: Any, noun: str) -> str:
    for at, (left, right) in enumerate(zip(first, second)):
        if left != right:
            return f"\nFirst differing element {at}:\n{left!r}\n{right!r}\n"
    which, longer = ("First", first) if len(first) > len(second) else ("Second", second)
    at = min(len(first), len(second))
    extra = f"First extra element {at}:\n{longer[at]!r}\n"
    return f"\n{which} {noun} contains {len(longer) - at} additional elements.\n{extra}"


def _check(holds: Callable[..., object], complaint: str) -> Any:
    """An assert method of two values. The complaint is a format for them."""

    def method(self: Assertions, first: object, second: object, msg: object = None) -> None:
        if not holds(first, second):
            self._complain(complaint.format(first, second), msg)

    return method


def _check_one(holds: Callable[[Any], object], complaint: str) -> Any:
    def method(self: Assertions, expr: object, msg: object = None) -> None:
        if not holds(expr):
            self._complain(complaint.format(expr), msg)

    return method


def _is_near(first: Any, second: Any, places: int | None, delta: Any) -> tuple[bool, str]:
    if places is not None and delta is not None:
        raise TypeError("specify delta or places not both")
    if delta is not None:
        return first == second or abs(first - second) <= delta, f"{delta!r} delta"
    places = 7 if places is None else places
    return first == second or round(abs(first - second), places) == 0, f"{places} places"


class _Expectation:
    def __init__(self, case: Assertions, expected: Any, pattern: str | re.Pattern[str] | None = None) -> None:
        self.case, self.expected, self.pattern = case, expected, re.compile(pattern or "")
        self.msg, self.culprit = None, ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: Any) -> bool | None:
        raise NotImplementedError

    def apply(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Self | None:
        """Makes the call that the arguments describe. If there is none, a with statement will use this."""
        if not args:
            self.msg = kwargs.pop("msg", None)
            for name in kwargs:
                raise TypeError(f"{name!r} is an invalid keyword argument for this function")
            return self
        self.culprit = f" by {getattr(args[0], '__name__', args[0])}"
        with self:
            args[0](*args[1:], **kwargs)
        return None

    def first_match(self, seen: list[Any], verb: str) -> Any:
        if not seen:
            name = getattr(self.expected, "__name__", self.expected)
            self.case._complain(f"{name} not {verb}{self.culprit}", self.msg)
        for candidate in seen:
            if self.pattern.search(str(candidate)):
                return candidate
        self.case._complain(f'"{self.pattern.pattern}" does not match "{seen[0]}"', self.msg)


class _Raises(_Expectation):
    def __exit__(self, *details: Any) -> bool:
        error = details[1]
        if error is not None and not isinstance(error, self.expected):
            return False
        self.exception = self.first_match([] if error is None else [error], "raised").with_traceback(None)
        return True


class _Warns(_Expectation):
    def __enter__(self) -> Self:
        self._catcher = warnings.catch_warnings(record=True, action="always", category=self.expected)
        self.warnings = self._catcher.__enter__()
        return self

    def __exit__(self, *details: Any) -> None:
        self._catcher.__exit__(*details)
        if details[1] is None:
            seen = {it.message: it for it in self.warnings if isinstance(it.message, self.expected)}
            self.warning = self.first_match(list(seen), "triggered")
            self.filename, self.lineno = seen[self.warning].filename, seen[self.warning].lineno


class Assertions:
    failureException: type[BaseException] = AssertionError
    longMessage = True
    maxDiff: int | None = 640

    def fail(self, msg: object = None) -> NoReturn:
        raise self.failureException(msg)

    def _complain(self, standard: str, msg: object) -> NoReturn:
        self.fail(standard if msg is None else f"{standard} : {msg}" if self.longMessage else msg)

    def _with_changes(self, summary: str, first: str, second: str) -> str:
        changes = "\n" + _changed_lines(first, second)
        if self.maxDiff is None or len(changes) <= self.maxDiff:
            return summary + changes
        return f"{summary}\nDiff is {len(changes)} characters long. Set self.maxDiff to None to see it."

    def _describe_inequality(self, first: Any, second: Any, kind: type | None) -> str:
        summary = f"{first!r} != {second!r}"
        if kind is str:
            return self._with_changes(summary, first.removesuffix("\n"), second.removesuffix("\n")) + "\n"
        if kind is set or kind is frozenset:
            sides = ("first", "second", first - second), ("second", "first", second - first)
            lines = [(f"Items in the {a} set but not the {b}:", *map(repr, only)) for a, b, only in sides if only]
            return "\n".join(line for group in lines for line in group)
        if kind is list or kind is tuple:
            noun = kind.__name__
            summary = f"{noun.title()}s differ: {summary}\n{_first_difference(first, second, noun)}"
        elif kind is not dict:
            return summary
        return self._with_changes(summary, pformat(first), pformat(second))

    def assertEqual(self, first: Any, second: Any, msg: object = None) -> None:
        if not first == second:
            kind = type(first) if type(first) is type(second) else None
            self._complain(self._describe_inequality(first, second, kind), msg)

    def _assert_equal_as(self, kind: Any, first: Any, second: Any, msg: object) -> None:
        self.assertIsInstance(first, kind, msg)
        self.assertIsInstance(second, kind, msg)
        self.assertEqual(first, second, msg)

    def assertListEqual(self, list1: Any, list2: Any, msg: object = None) -> None:
        self._assert_equal_as(list, list1, list2, msg)

    def assertTupleEqual(self, tuple1: Any, tuple2: Any, msg: object = None) -> None:
        self._assert_equal_as(tuple, tuple1, tuple2, msg)

    def assertDictEqual(self, d1: Any, d2: Any, msg: object = None) -> None:
        self._assert_equal_as(dict, d1, d2, msg)

    def assertSetEqual(self, set1: Any, set2: Any, msg: object = None) -> None:
        self._assert_equal_as((set, frozenset), set1, set2, msg)

    def assertMultiLineEqual(self, first: Any, second: Any, msg: object = None) -> None:
        self._assert_equal_as(str, first, second, msg)

    def assertSequenceEqual(self, seq1: Any, seq2: Any, msg: object = None) -> None:
        if len(seq1) != len(seq2) or list(seq1) != list(seq2):
            summary = f"Sequences differ: {seq1!r} != {seq2!r}\n{_first_difference(seq1, seq2, 'sequence')}"
            self._complain(self._with_changes(summary, pformat(seq1), pformat(seq2)), msg)

    def assertCountEqual(self, first: Iterable[Any], second: Iterable[Any], msg: object = None) -> None:
        first, second = list(first), list(second)
        try:
            left, right = Counter(first), Counter(second)
            counts = [(left[item], right[item], item) for item in left | right]
        except TypeError:
            both = first + second
            counts = [(first.count(it), second.count(it), it) for at, it in enumerate(both) if both.index(it) == at]
        if lines := [f"First has {a}, Second has {b}:  {item!r}" for a, b, item in counts if a != b]:
            self._complain("\n".join(["Element counts were not equal:", *lines]), msg)

    def assertAlmostEqual(
        self, first: Any, second: Any, places: int | None = None, msg: object = None, delta: Any = None
    ) -> None:
        is_near, margin = _is_near(first, second, places, delta)
        if not is_near:
            self._complain(f"{first!r} != {second!r} within {margin} ({abs(first - second)!r} difference)", msg)

    def assertNotAlmostEqual(
        self, first: Any, second: Any, places: int | None = None, msg: object = None, delta: Any = None
    ) -> None:
        is_near, margin = _is_near(first, second, places, delta)
        if is_near:
            self._complain(f"{first!r} == {second!r} within {margin}", msg)

    def assertRaises(self, expected_exception: Any, /, *args: Any, **kwargs: Any) -> _Raises | None:
        return _Raises(self, expected_exception).apply(args, kwargs)

    def assertRaisesRegex(self, expected_exception: Any, regex: Any, /, *args: Any, **kwargs: Any) -> _Raises | None:
        return _Raises(self, expected_exception, regex).apply(args, kwargs)

    def assertWarns(self, expected_warning: Any, /, *args: Any, **kwargs: Any) -> _Warns | None:
        return _Warns(self, expected_warning).apply(args, kwargs)

    def assertWarnsRegex(self, expected_warning: Any, regex: Any, /, *args: Any, **kwargs: Any) -> _Warns | None:
        return _Warns(self, expected_warning, regex).apply(args, kwargs)

    assertTrue = _check_one(bool, "{!r} is not true")
    assertFalse = _check_one(operator.not_, "{!r} is not false")
    assertIsNone = _check_one(lambda it: it is None, "{!r} is not None")
    assertIsNotNone = _check_one(lambda it: it is not None, "unexpectedly None")
    assertNotEqual = _check(operator.ne, "{!r} == {!r}")
    assertIs = _check(operator.is_, "{!r} is not {!r}")
    assertIsNot = _check(operator.is_not, "unexpectedly identical: {!r}")
    assertIn = _check(lambda a, b: a in b, "{!r} not found in {!r}")
    assertNotIn = _check(lambda a, b: a not in b, "{!r} unexpectedly found in {!r}")
    assertLess = _check(operator.lt, "{!r} not less than {!r}")
    assertLessEqual = _check(operator.le, "{!r} not less than or equal to {!r}")
    assertGreater = _check(operator.gt, "{!r} not greater than {!r}")
    assertGreaterEqual = _check(operator.ge, "{!r} not greater than or equal to {!r}")
    assertIsInstance = _check(isinstance, "{!r} is not an instance of {!r}")
    assertNotIsInstance = _check(lambda a, b: not isinstance(a, b), "{!r} is an instance of {!r}")
    assertIsSubclass = _check(issubclass, "{!r} is not a subclass of {!r}")
    assertNotIsSubclass = _check(lambda a, b: not issubclass(a, b), "{!r} is a subclass of {!r}")
    assertHasAttr = _check(hasattr, "{0.__class__.__name__!r} object has no attribute {1!r}")
    assertNotHasAttr = _check(lambda a, b: not hasattr(a, b), "{0.__class__.__name__!r} object has attribute {1!r}")
    assertStartsWith = _check(lambda a, b: a.startswith(b), "{!r} doesn't start with {!r}")
    assertEndsWith = _check(lambda a, b: a.endswith(b), "{!r} doesn't end with {!r}")
    assertRegex = _check(lambda a, b: re.search(b, a), "Regex didn't match: {1!r} not found in {0!r}")
    assertNotRegex = _check(lambda a, b: not re.search(b, a), "Regex matched: {1!r} found in {0!r}")
