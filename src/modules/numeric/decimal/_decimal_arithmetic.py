"""The operations on decimal numbers. Each takes a context first, and none is given a NaN."""

from math import isqrt

import _decimal_digits as digits
from _decimal_context import (
    Context,
    DivisionByZero,
    DivisionImpossible,
    DivisionUndefined,
    Inexact,
    InvalidOperation,
    Rounded,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _decimal_context import Signal

INFINITY, NAN, SIGNALLING_NAN = "Infinity", "NaN", "sNaN"
# How many digits beyond the precision a series is summed to.
_GUARD = 25


class Number:
    """A sign, and either a coefficient and a power of ten or one of the special kinds."""

    __slots__ = ("coefficient", "exponent", "kind", "sign")

    def __init__(self, sign: int, coefficient: int = 0, exponent: int = 0, kind: str = "") -> None:
        self.sign, self.coefficient, self.exponent, self.kind = sign, coefficient, exponent, kind

    def with_sign(self, sign: int) -> Number:
        return Number(sign, self.coefficient, self.exponent, self.kind)

    def is_zero(self) -> bool:
        return not (self.coefficient or self.kind)

    def is_whole(self) -> bool:
        return not self.kind and (self.exponent >= 0 or not digits.drop(0, self.coefficient, -self.exponent, "")[1])

    def adjusted(self) -> int:
        """The power of ten that the first digit stands for."""
        return 0 if self.kind else digits.count(self.coefficient) + self.exponent - 1

    def scaled(self, exponent: int) -> int:
        """The signed coefficient that it would have with this exponent, cut toward zero."""
        size = digits.shift(self.coefficient, self.exponent - exponent) if self.adjusted() >= exponent else 0
        return -size if self.sign else size


_ONE = Number(0, 1)


def invalid(context: Context, condition: Signal = InvalidOperation) -> Number:
    context._signal(condition)
    return Number(0, kind=NAN)


def fit(context: Context, a: Number) -> Number:
    if a.kind:
        return a
    fitted = context._fit(a.sign, a.coefficient, a.exponent)
    return Number(a.sign, *fitted) if fitted else Number(a.sign, kind=INFINITY)


def _approximate(context: Context, sign: int, coefficient: int, exponent: int) -> Number:
    """Rounds the sum of a series. Its last digits are noise, and a final 1 marks it as inexact."""
    noise = digits.count(coefficient) - context.prec - _GUARD // 2
    coefficient = digits.drop(0, coefficient, noise, "ROUND_HALF_UP")[0] if noise > 0 else coefficient * 10**-noise
    return fit(context, Number(sign, coefficient * 10 + 1, exponent + noise - 1))


def order(a: Number, b: Number) -> int:
    """-1, 0 or 1, as the first is less than, equal to or greater than the second."""

    def rank(it: Number) -> tuple[int, int, int]:
        side = 0 if it.is_zero() else 1 - 2 * it.sign
        return side, side * bool(it.kind), side * it.adjusted()

    if rank(a) != rank(b) or a.is_zero():
        return (rank(a) > rank(b)) - (rank(a) < rank(b))
    first, second = (it.scaled(min(a.exponent, b.exponent)) for it in (a, b))
    return (first > second) - (first < second)


def compare(context: Context, a: Number, b: Number) -> Number:
    return Number(int(order(a, b) < 0), abs(order(a, b)))


def plus(context: Context, a: Number) -> Number:
    return fit(context, a.with_sign(0) if a.is_zero() and context.rounding != "ROUND_FLOOR" else a)


def minus(context: Context, a: Number) -> Number:
    return plus(context, a.with_sign(1 - a.sign))


def absolute(context: Context, a: Number) -> Number:
    return fit(context, a.with_sign(0))


def add(context: Context, a: Number, b: Number) -> Number:
    if a.kind or b.kind:
        return invalid(context) if a.kind and b.kind and a.sign != b.sign else a if a.kind else b
    if a.exponent < b.exponent:
        a, b = b, a
    # A number far below the other's last digit matters only in that it is not zero.
    if a.coefficient and b.adjusted() < (floor := min(a.exponent, a.adjusted() - context.prec) - 2):
        b = Number(b.sign, min(b.coefficient, 1), floor)
    total = (a.coefficient and a.scaled(b.exponent)) + b.scaled(b.exponent)
    sign = total < 0 if total else a.sign if a.sign == b.sign else context.rounding == "ROUND_FLOOR"
    return fit(context, Number(int(sign), abs(total), b.exponent))


def subtract(context: Context, a: Number, b: Number) -> Number:
    return add(context, a, b.with_sign(1 - b.sign))


def _product(context: Context, a: Number, b: Number) -> Number:
    if a.kind or b.kind:
        return invalid(context) if a.is_zero() or b.is_zero() else Number(a.sign ^ b.sign, kind=INFINITY)
    return Number(a.sign ^ b.sign, a.coefficient * b.coefficient, a.exponent + b.exponent)


def multiply(context: Context, a: Number, b: Number) -> Number:
    return fit(context, _product(context, a, b))


def fma(context: Context, a: Number, b: Number, c: Number) -> Number:
    product = _product(context, a, b)
    return product if product.kind == NAN else add(context, product, c)


def _unbounded_quotient(context: Context, a: Number, b: Number) -> Number | None:
    if a.kind and b.kind:
        return invalid(context)
    if a.is_zero() and b.is_zero():
        return invalid(context, DivisionUndefined)
    if not a.kind and b.is_zero():
        context._signal(DivisionByZero)
    return Number(a.sign ^ b.sign, kind=INFINITY) if a.kind or b.is_zero() else None


def divide(context: Context, a: Number, b: Number) -> Number:
    sign, ideal = a.sign ^ b.sign, a.exponent - b.exponent
    if special := _unbounded_quotient(context, a, b):
        return special
    if b.kind or a.is_zero():
        return fit(context, Number(sign, 0, context.Etiny() - 1 if b.kind else ideal))
    places = max(context.prec + 1 + digits.count(b.coefficient) - digits.count(a.coefficient), 0)
    quotient, left = divmod(a.coefficient * 10**places, b.coefficient)
    if left:
        return fit(context, Number(sign, quotient * 10 + 1, ideal - places - 1))
    return fit(context, Number(sign, *digits.strip_zeros(quotient, ideal - places, ideal)))


def _whole_division(context: Context, a: Number, b: Number) -> tuple[Number, Number]:
    if b.kind or a.is_zero() or a.adjusted() < b.adjusted():
        exponent = a.exponent if b.kind else min(a.exponent, b.exponent)
        return Number(a.sign ^ b.sign), Number(a.sign, a.coefficient and abs(a.scaled(exponent)), exponent)
    if a.adjusted() - b.adjusted() <= context.prec:
        exponent = min(a.exponent, b.exponent)
        quotient, left = divmod(abs(a.scaled(exponent)), abs(b.scaled(exponent)))
        if digits.count(quotient) <= context.prec:
            return Number(a.sign ^ b.sign, quotient), Number(a.sign, left, exponent)
    return (invalid(context, DivisionImpossible),) * 2


def divide_int(context: Context, a: Number, b: Number) -> Number:
    return _unbounded_quotient(context, a, b) or _whole_division(context, a, b)[0]


def remainder(context: Context, a: Number, b: Number) -> Number:
    if a.kind or b.is_zero():
        return invalid(context, DivisionUndefined if a.is_zero() else InvalidOperation)
    return fit(context, _whole_division(context, a, b)[1])


def rescale(a: Number, exponent: int, rounding: str) -> tuple[Number, bool]:
    """The number with another exponent, and whether that changed its value."""
    if a.exponent >= exponent:
        return Number(a.sign, a.coefficient and abs(a.scaled(exponent)), exponent), False
    coefficient, is_inexact = digits.drop(a.sign, a.coefficient, exponent - a.exponent, rounding)
    return Number(a.sign, coefficient, exponent), is_inexact


def quantize(context: Context, a: Number, b: Number, rounding: str = "") -> Number:
    if a.kind or b.kind:
        return a if a.kind == b.kind else invalid(context)
    is_too_long = a.coefficient and a.adjusted() - b.exponent >= context.prec
    if is_too_long or not context.Etiny() <= b.exponent <= context.Emax:
        return invalid(context)
    result, is_inexact = rescale(a, b.exponent, rounding or context.rounding)
    if digits.count(result.coefficient) > context.prec or result.adjusted() > context.Emax:
        return invalid(context)
    if a.coefficient and b.exponent > a.exponent:
        context._signal(*[Inexact] * is_inexact, Rounded)
    return fit(context, result)


def to_integral_value(context: Context, a: Number, rounding: str = "") -> Number:
    return a if a.kind or a.exponent >= 0 else rescale(a, 0, rounding or context.rounding)[0]


def normalize(context: Context, a: Number) -> Number:
    a = fit(context, a)
    if not a.coefficient:
        return Number(a.sign, kind=a.kind)
    return Number(
        a.sign, *digits.strip_zeros(a.coefficient, a.exponent, context.Etop() if context.clamp else context.Emax)
    )


def scaleb(context: Context, a: Number, b: Number) -> Number:
    if b.kind or b.exponent or b.coefficient > 2 * (context.Emax + context.prec):
        return invalid(context)
    return a if a.kind else fit(context, Number(a.sign, a.coefficient, a.exponent + b.scaled(0)))


def _half_even(context: Context, result: tuple[int, int, int]) -> Number:
    """Roots, powers of e and logarithms round in one way, whatever the context says."""
    rounding, context.rounding = context.rounding, "ROUND_HALF_EVEN"
    try:
        return fit(context, Number(*result))
    finally:
        context.rounding = rounding


def sqrt(context: Context, a: Number) -> Number:
    ideal = a.exponent // 2
    if a.sign and not a.is_zero():
        return invalid(context)
    if not a.coefficient:
        return fit(context, Number(a.sign, 0, ideal, a.kind))
    exponent = min(ideal, a.adjusted() // 2 - context.prec)
    square = a.scaled(2 * exponent)
    if (root := isqrt(square)) ** 2 == square:
        return _half_even(context, (0, *digits.strip_zeros(root, exponent, ideal)))
    return _half_even(context, (0, root * 10 + 1, exponent - 1))


def _beyond_range(context: Context, sign: int, is_huge: bool) -> Number:
    return fit(context, Number(sign, 1, context.Emax + 1 if is_huge else context.Etiny() - 2))


def exp(context: Context, a: Number) -> Number:
    if not a.coefficient:
        return _ONE if not a.kind else Number(0) if a.sign else a
    if a.adjusted() > 20:
        return _beyond_range(context, 0, not a.sign)
    places = context.prec + _GUARD
    coefficient, exponent = digits.exp(a.scaled(-places), places)
    return _half_even(context, (0, coefficient * 10 + 1, exponent - 1))


def _logarithm(context: Context, a: Number, is_common: bool) -> Number:
    if a.is_zero():
        return Number(1, kind=INFINITY)
    if a.sign or a.kind:
        return invalid(context) if a.sign else a
    if a.coefficient == 10 ** (a.adjusted() - a.exponent) and (is_common or not a.adjusted()):
        return fit(context, Number(int(a.adjusted() < 0), abs(a.adjusted())))
    # Near one, the result starts with as many zeros as the number has digits.
    places = context.prec + _GUARD + digits.count(a.coefficient)
    result = digits.log(a.coefficient, a.exponent, places)
    if is_common:
        result = result * 10**places // digits.log(10, 0, places)
    return _half_even(context, (int(result < 0), abs(result) * 10 + 1, -places - 1))


def ln(context: Context, a: Number) -> Number:
    return _logarithm(context, a, is_common=False)


def log10(context: Context, a: Number) -> Number:
    return _logarithm(context, a, is_common=True)


def power(context: Context, a: Number, b: Number) -> Number:
    if b.is_zero():
        return invalid(context) if a.is_zero() else _ONE
    if a.sign and not a.is_zero() and not b.is_whole():
        return invalid(context)
    sign = a.sign & b.scaled(0) if b.is_whole() and b.exponent <= 0 else 0
    size = order(a.with_sign(0), _ONE)
    grows = (size > 0) != bool(b.sign)
    if not a.coefficient or (b.kind and size):
        return Number(sign, kind=INFINITY if grows else "")
    if b.is_whole() and b.adjusted() < 20:
        times = abs(b.scaled(0))
        coefficient, dropped = digits.power(a.coefficient, times, context.prec + _GUARD + b.adjusted())
        whole = Number(sign, coefficient, a.exponent * times + dropped)
        return divide(context, _ONE, whole) if b.sign else fit(context, whole)
    if not size:
        return Number(sign, 1) if b.is_whole() else _approximate(context, 0, 1, 0)
    if b.adjusted() > 20 + digits.count(a.coefficient):
        return _beyond_range(context, sign, grows)
    places = context.prec + _GUARD
    wide = places + max(b.adjusted(), 0) + digits.count(abs(a.adjusted())) + 2
    product = digits.log(a.coefficient, a.exponent, wide) * b.scaled(-wide)
    return _approximate(context, sign, *digits.exp(digits.shift(product, places - 2 * wide), places))
