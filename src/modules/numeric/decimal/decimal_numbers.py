"""Numbers with decimal digits, for arithmetic that rounds as it does on paper."""

import math
import numbers
import operator
import sys
from collections import namedtuple
from importlib import import_module

import _decimal_arithmetic as _arithmetic
import _decimal_context as _contexts
import _decimal_digits as _digits
from _decimal_arithmetic import INFINITY, NAN, SIGNALLING_NAN, Number
from _decimal_context import Context, ConversionSyntax, FloatOperation, getcontext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Self

    type Operation = Callable[..., Number]

_FROM_CONTEXTS = """BasicContext Clamped Context ConversionSyntax DecimalException DefaultContext DivisionByZero
    DivisionImpossible DivisionUndefined ExtendedContext FloatOperation Inexact InvalidOperation MAX_EMAX MAX_PREC
    MIN_EMIN MIN_ETINY Overflow Rounded Subnormal Underflow getcontext localcontext setcontext""".split()
globals().update({name: getattr(_contexts, name) for name in _FROM_CONTEXTS})
globals().update({name: name for name in _digits.ROUNDINGS})
__all__ = ["Decimal", "DecimalTuple", *_FROM_CONTEXTS, *_digits.ROUNDINGS]

DecimalTuple = namedtuple("DecimalTuple", "sign digits exponent")

_KIND_LETTERS = {INFINITY: "F", NAN: "n", SIGNALLING_NAN: "N"}


def _parse(text: str) -> Number | None:
    sign, text = int(text.startswith("-")), text[text.startswith(("+", "-")) :].lower()
    if text in ("inf", "infinity"):
        return Number(sign, kind=INFINITY)
    for kind in (NAN, SIGNALLING_NAN):
        if text.startswith(kind.lower()) and (payload := "0" + text[len(kind) :]).isdecimal():
            return Number(sign, _digits.from_text(payload), kind=kind)
    mantissa, has_power, power = text.partition("e")
    whole, _, decimals = mantissa.partition(".")
    if not (whole + decimals).isdecimal() or (has_power and not power[power.startswith(("+", "-")) :].isdecimal()):
        return None
    return Number(sign, _digits.from_text(whole + decimals), int(power or 0) - len(decimals))


def _from_float(value: float) -> Number:
    if math.isnan(value):
        return Number(0, kind=NAN)
    sign = int(math.copysign(1, value) < 0)
    if math.isinf(value):
        return Number(sign, kind=INFINITY)
    numerator, denominator = abs(value).as_integer_ratio()
    halvings = denominator.bit_length() - 1
    return Number(sign, numerator * 5**halvings, -halvings)


def _from_tuple(parts: Any) -> Number:
    if len(parts) != 3:
        raise ValueError("argument must be a sequence of length 3")
    sign, digits, exponent = parts
    if sign not in (0, 1):
        raise ValueError("sign must be an integer with the value 0 or 1")
    if not all(digit in range(10) for digit in digits):
        raise ValueError("coefficient must be a tuple of digits")
    coefficient = _digits.from_text("".join(map(str, [0, *digits])))
    for kind, letter in _KIND_LETTERS.items():
        if exponent == letter:
            return Number(sign, 0 if kind == INFINITY else coefficient, kind=kind)
    if not isinstance(exponent, int):
        raise ValueError("exponent must be an integer")
    return Number(sign, coefficient, exponent)


def _operand(value: object) -> Number | None:
    if isinstance(value, Decimal):
        return value._number
    return Number(int(value < 0), abs(value)) if isinstance(value, int) else None


def _required(value: object) -> Number:
    if number := _operand(value):
        return number
    raise TypeError(f"conversion from {type(value).__name__} to Decimal is not supported")


def _convert(value: object, context: Context) -> Number:
    if isinstance(value, str):
        return _parse(value.strip().replace("_", "")) or _arithmetic.invalid(context, ConversionSyntax)
    if isinstance(value, float):
        context._signal(FloatOperation)
        return _from_float(value)
    return _from_tuple(value) if isinstance(value, (list, tuple)) else _required(value)


def _wrap(number: Number) -> Decimal:
    result = object.__new__(Decimal)
    result._number = number
    return result


def _run(operation: Operation, context: Context | None, *operands: Number, **options: str) -> Decimal:
    """A NaN among the operands is the result, and the operation does not see it."""
    context = context or getcontext()
    for kind in (SIGNALLING_NAN, NAN):
        for operand in operands:
            if operand.kind == kind:
                if kind == SIGNALLING_NAN:
                    _arithmetic.invalid(context)
                return _wrap(Number(operand.sign, operand.coefficient, kind=NAN))
    return _wrap(operation(context, *operands, **options))


def _operators(operation: Operation) -> tuple[Any, Any]:
    def forward(self: Decimal, other: object, /) -> Any:
        return _run(operation, None, self._number, it) if (it := _operand(other)) else NotImplemented

    def reflected(self: Decimal, other: object, /) -> Any:
        return _run(operation, None, it, self._number) if (it := _operand(other)) else NotImplemented

    return forward, reflected


def _method(operation: Operation, count: int = 0) -> Any:
    """The method takes count more numbers, and then perhaps a context."""

    def method(self: Decimal, /, *others: Any, context: Context | None = None) -> Decimal:
        if len(others) not in (count, count + 1):
            raise TypeError(f"{operation.__name__}() takes {count} numbers and a context ({len(others)} given)")
        context = others[count] if len(others) > count else context
        return _run(operation, context, self._number, *map(_required, others[:count]))

    return method


def _comparison(holds: Callable[[int, int], bool]) -> Any:
    is_equality = holds in (operator.eq, operator.ne)

    def method(self: Decimal, other: Any, /) -> Any:
        a, b = self._number, _operand(other)
        if is_equality and isinstance(other, complex) and not other.imag:
            other = other.real
        if isinstance(other, float):
            getcontext().flags[FloatOperation] = True
            b = _from_float(other) if is_equality else _convert(other, getcontext())
        elif b is None and isinstance(other, numbers.Rational):
            a, b = Number(a.sign, a.coefficient * int(other.denominator), a.exponent, a.kind), _operand(other.numerator)
        if b is None:
            return NotImplemented
        if nans := {a.kind, b.kind} & {NAN, SIGNALLING_NAN}:
            if SIGNALLING_NAN in nans or not is_equality:
                _arithmetic.invalid(getcontext())
            return holds is operator.ne
        return holds(_arithmetic.order(a, b), 0)

    return method


def _text(number: Number, context: Context | None, step: int) -> str:
    """Any exponent that is shown is a multiple of step."""
    sign, digits = "-" * number.sign, _digits.to_text(number.coefficient)
    if number.kind:
        return sign + number.kind + digits.lstrip("0")
    point, power = len(digits) + number.exponent, 0
    if number.exponent > 0 or point <= -6:
        power = number.adjusted() // step * step if number.coefficient else -(-number.exponent // step) * step
        point -= power
    whole, decimals = digits[: max(point, 0)].ljust(point, "0"), "0" * -point + digits[max(point, 0) :]
    suffix = f"{'eE'[(context or getcontext()).capitals]}{power:+}" if power else ""
    return sign + (whole or "0") + (decimals and "." + decimals) + suffix


class Decimal:
    """A number that keeps the decimal digits it was given."""

    __slots__ = ("_number",)
    _number: Number

    def __new__(cls, value: object = "0", context: Context | None = None) -> Self:
        self = object.__new__(cls)
        self._number = _convert(value, context or getcontext())
        return self

    @classmethod
    def from_float(cls, f: float, /) -> Self:
        """Convert a float exactly, so 0.1 does not become Decimal('0.1')."""
        if not isinstance(f, (int, float)):
            raise TypeError("argument must be int or float")
        return cls.from_number(f)

    @classmethod
    def from_number(cls, number: object, /) -> Self:
        return cls(_wrap(_from_float(number) if isinstance(number, float) else _required(number)))

    __add__, __radd__ = _operators(_arithmetic.add)
    __sub__, __rsub__ = _operators(_arithmetic.subtract)
    __mul__, __rmul__ = _operators(_arithmetic.multiply)
    __truediv__, __rtruediv__ = _operators(_arithmetic.divide)
    __floordiv__, __rfloordiv__ = _operators(_arithmetic.divide_int)
    __mod__, __rmod__ = _operators(_arithmetic.remainder)
    __pow__, __rpow__ = _operators(_arithmetic.power)
    __pos__, __neg__, __abs__ = _method(_arithmetic.plus), _method(_arithmetic.minus), _method(_arithmetic.absolute)
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    sqrt, exp, normalize = _method(_arithmetic.sqrt), _method(_arithmetic.exp), _method(_arithmetic.normalize)
    ln, log10 = _method(_arithmetic.ln), _method(_arithmetic.log10)
    compare, scaleb, fma = _method(_arithmetic.compare, 1), _method(_arithmetic.scaleb, 1), _method(_arithmetic.fma, 2)
    real = property(lambda self: self)
    imag = property(lambda self: Decimal(0))

    def __divmod__(self, other: Any, /) -> Any:
        if not _operand(other):
            return NotImplemented
        # For a divisor of zero, the remainder's signal is the one to raise.
        remainder = self % other
        return self // other, remainder

    def __rdivmod__(self, other: Any, /) -> Any:
        return divmod(Decimal(other), self) if _operand(other) else NotImplemented

    def __str__(self) -> str:
        return _text(self._number, None, 1)

    def to_eng_string(self, context: Context | None = None) -> str:
        return _text(self._number, context, 3)

    def __repr__(self) -> str:
        return f"Decimal('{_text(self._number, None, 1)}')"

    def __format__(self, specification: str, /) -> str:
        return import_module("_decimal_format").format_decimal(self, specification)

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return type(self), (Decimal.__str__(self),)

    def __copy__(self, memo: object = None, /) -> Self:
        return self

    __deepcopy__ = conjugate = __copy__

    def __hash__(self) -> int:
        if self.is_snan():
            raise TypeError("Cannot hash a signaling NaN value")
        number = self._number
        if number.kind:
            return hash(float(self)) if self.is_infinite() else object.__hash__(self)
        return hash(number.scaled(number.exponent) * pow(10, number.exponent, sys.hash_info.modulus))

    def __bool__(self) -> bool:
        return not self._number.is_zero()

    def __float__(self) -> float:
        if self.is_snan():
            raise ValueError("cannot convert signaling NaN to float")
        return float("-" * self._number.sign + self._number.kind if self._number.kind else _text(self._number, None, 1))

    def __complex__(self) -> complex:
        return complex(float(self))

    def _finite(self, goal: str) -> Number:
        if self.is_nan():
            raise ValueError(f"cannot convert NaN to {goal}")
        if self.is_infinite():
            raise OverflowError(f"cannot convert Infinity to {goal}")
        return self._number

    def _integer(self, rounding: str) -> int:
        return _arithmetic.rescale(self._finite("integer"), 0, rounding)[0].scaled(0)

    def __int__(self) -> int:
        return self._integer("ROUND_DOWN")

    __trunc__ = __int__

    def __floor__(self) -> int:
        return self._integer("ROUND_FLOOR")

    def __ceil__(self) -> int:
        return self._integer("ROUND_CEILING")

    def __round__(self, places: int | None = None, /) -> int | Decimal:
        if places is None:
            return self._integer("ROUND_HALF_EVEN")
        return self.quantize(_wrap(Number(0, 1, -operator.index(places))))

    def as_integer_ratio(self) -> tuple[int, int]:
        number = self._finite("integer ratio")
        exponent = min(number.exponent, 0)
        common = math.gcd(number.scaled(exponent), 10**-exponent)
        return number.scaled(exponent) // common, 10**-exponent // common

    def as_tuple(self) -> DecimalTuple:
        number = self._number
        digits = () if self.is_nan() and not number.coefficient else map(int, _digits.to_text(number.coefficient))
        return DecimalTuple(number.sign, tuple(digits), _KIND_LETTERS.get(number.kind, number.exponent))

    def quantize(self, exp: Decimal | int, rounding: str | None = None, context: Context | None = None) -> Decimal:
        """Round to as many places as exp has."""
        rounding = "" if rounding is None else _contexts.check_rounding(rounding)
        return _run(_arithmetic.quantize, context, self._number, _required(exp), rounding=rounding)

    def to_integral_value(self, rounding: str | None = None, context: Context | None = None) -> Decimal:
        rounding = "" if rounding is None else _contexts.check_rounding(rounding)
        return _run(_arithmetic.to_integral_value, context, self._number, rounding=rounding)

    to_integral = to_integral_value

    def adjusted(self) -> int:
        """Return the power of ten that the first digit stands for."""
        return self._number.adjusted()

    def copy_abs(self) -> Decimal:
        return _wrap(self._number.with_sign(0))

    def copy_negate(self) -> Decimal:
        return _wrap(self._number.with_sign(1 - self._number.sign))

    def copy_sign(self, other: Decimal | int) -> Decimal:
        return _wrap(self._number.with_sign(_required(other).sign))

    def is_finite(self) -> bool:
        return not self._number.kind

    def is_infinite(self) -> bool:
        return self._number.kind == INFINITY

    def is_nan(self) -> bool:
        return self._number.kind in (NAN, SIGNALLING_NAN)

    def is_qnan(self) -> bool:
        return self._number.kind == NAN

    def is_snan(self) -> bool:
        return self._number.kind == SIGNALLING_NAN

    def is_signed(self) -> bool:
        return bool(self._number.sign)

    def is_zero(self) -> bool:
        return not self


def _context_method(operation: Operation) -> Any:
    return lambda context, /, *operands: _run(operation, context, *map(_required, operands))


def _give_contexts_their_operations() -> None:
    names = """add compare divide divide_int exp fma ln log10 minus multiply normalize plus power quantize remainder
        scaleb sqrt subtract to_integral_value"""
    methods = {name: _context_method(getattr(_arithmetic, name)) for name in names.split()} | {
        "abs": _context_method(_arithmetic.absolute),
        "create_decimal": lambda self, value="0", /: _wrap(_arithmetic.fit(self, _convert(value, self))),
        "create_decimal_from_float": lambda self, f, /: self.create_decimal(Decimal.from_float(f)),
    }
    for name, method in methods.items():
        setattr(Context, name, method)


_give_contexts_their_operations()
numbers.Number.register(Decimal)
