"""Abstract base classes for numbers. Each adds operations to the one before it."""

from abc import ABCMeta, abstractmethod
from fractions import Fraction

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["Complex", "Integral", "Number", "Rational", "Real"]


def _abstract(name: str) -> "Callable[..., Any]":
    def method(self: object, *operands: object) -> None:
        raise NotImplementedError

    method.__name__ = method.__qualname__ = name
    return abstractmethod(method)


def _require(namespace: "dict[str, Any]", *, operators: str, methods: str) -> None:
    """Declares abstract special methods in a class body. An operator brings its reflection with it."""
    for name in [*methods.split(), *operators.split(), *("r" + name for name in operators.split())]:
        namespace[f"__{name}__"] = _abstract(f"__{name}__")


class Number(metaclass=ABCMeta):
    """Any kind of number."""

    __slots__ = ()
    __hash__ = None  # type: ignore[assignment]


class Complex(Number):
    """A number with a real and an imaginary part, and the four operations of arithmetic."""

    __slots__ = ()
    _require(locals(), operators="add mul truediv pow", methods="abs complex eq neg pos")
    real = property(_abstract("real"))
    imag = property(_abstract("imag"))
    conjugate = _abstract("conjugate")

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __sub__(self, other: "Any") -> "Any":
        return self + -other

    def __rsub__(self: "Any", other: "Any") -> "Any":
        return -self + other


class Real(Complex):
    """A number on the line: it can be ordered, rounded and turned into a float."""

    __slots__ = ()
    _require(locals(), operators="floordiv mod", methods="ceil float floor le lt round trunc")
    real = property(lambda self: +self)
    imag = property(lambda self: 0)

    def conjugate(self: "Any") -> "Any":
        return +self

    def __complex__(self: "Any") -> complex:
        return complex(float(self))

    def __divmod__(self, other: "Any") -> "tuple[Any, Any]":
        return self // other, self % other

    def __rdivmod__(self, other: "Any") -> "tuple[Any, Any]":
        return other // self, other % self


class Rational(Real):
    """A ratio of two integers, in lowest terms."""

    __slots__ = ()
    numerator = property(_abstract("numerator"))
    denominator = property(_abstract("denominator"))

    def __float__(self) -> float:
        return int(self.numerator) / int(self.denominator)


class Integral(Rational):
    """A whole number, with the operators on bits."""

    __slots__ = ()
    _require(locals(), operators="and or xor lshift rshift", methods="int invert")
    numerator = property(lambda self: +self)
    denominator = property(lambda self: 1)

    def __index__(self: "Any") -> int:
        return int(self)


Complex.register(complex)
Real.register(float)
Rational.register(Fraction)
Integral.register(int)
