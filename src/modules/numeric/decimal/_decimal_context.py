"""The signals of decimal arithmetic, and the context that rounds results and decides which signals raise."""

from contextlib import contextmanager
from contextvars import ContextVar

import _decimal_digits as digits

__name__ = "decimal"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    type Signal = type[DecimalException]

MAX_PREC = MAX_EMAX = 10**18 - 1
MIN_EMIN = -MAX_EMAX
MIN_ETINY = MIN_EMIN - MAX_PREC + 1


class DecimalException(ArithmeticError):
    """The base of the signals."""


def _signal(name: str, *bases: type) -> Signal:
    return type(name, bases or (DecimalException,), {})


Clamped, Inexact, Rounded = _signal("Clamped"), _signal("Inexact"), _signal("Rounded")
Subnormal, InvalidOperation = _signal("Subnormal"), _signal("InvalidOperation")
DivisionByZero = _signal("DivisionByZero", DecimalException, ZeroDivisionError)
FloatOperation = _signal("FloatOperation", DecimalException, TypeError)
Overflow, Underflow = _signal("Overflow", Inexact, Rounded), _signal("Underflow", Inexact, Rounded, Subnormal)
ConversionSyntax = _signal("ConversionSyntax", InvalidOperation)
DivisionImpossible = _signal("DivisionImpossible", InvalidOperation)
DivisionUndefined = _signal("DivisionUndefined", InvalidOperation, ZeroDivisionError)

_SIGNALS = Clamped, InvalidOperation, DivisionByZero, Inexact, FloatOperation, Overflow, Rounded, Subnormal, Underflow
_RANGES = {
    "prec": (1, MAX_PREC, "valid range for prec is [1, MAX_PREC]"),
    "Emin": (MIN_EMIN, 0, "valid range for Emin is [MIN_EMIN, 0]"),
    "Emax": (0, MAX_EMAX, "valid range for Emax is [0, MAX_EMAX]"),
    "capitals": (0, 1, "valid values for capitals are 0 or 1"),
    "clamp": (0, 1, "valid values for clamp are 0 or 1"),
}
_SETTINGS = "prec", "rounding", "Emin", "Emax", "capitals", "clamp", "flags", "traps"


def check_rounding(rounding: str) -> str:
    if rounding not in digits.ROUNDINGS:
        first, second = ", ".join(digits.ROUNDINGS[:4]), ", ".join(digits.ROUNDINGS[4:7])
        raise TypeError(f"valid values for rounding are:\n  [{first},\n   {second},\n   ROUND_05UP]")
    return rounding


class Context:
    """The precision, rounding and traps for arithmetic. It has a method for each operation."""

    prec: int
    rounding: str
    Emin: int
    Emax: int
    capitals: int
    clamp: int
    flags: dict[Signal, bool]
    traps: dict[Signal, bool]

    def __init__(self, *values: Any, **named: Any) -> None:
        if len(values) > len(_SETTINGS) or named.keys() - _SETTINGS[len(values) :]:
            raise TypeError(f"Context() takes only the arguments {', '.join(_SETTINGS)}")
        given = dict(zip(_SETTINGS, values), **named)
        for name in _SETTINGS:
            setattr(self, name, getattr(DefaultContext, name) if given.get(name) is None else given[name])

    def __setattr__(self, name: str, value: Any) -> None:
        if name in _RANGES:
            least, most, complaint = _RANGES[name]
            if not isinstance(value, int):
                raise TypeError("an integer is required")
            if not least <= value <= most:
                raise ValueError(complaint)
        elif name == "rounding":
            check_rounding(value)
        elif name in _SETTINGS:
            value = {it: bool(value[it]) if isinstance(value, dict) else it in value for it in _SIGNALS}
        elif type(self) is Context:
            raise AttributeError(f"'decimal.Context' object has no attribute {name!r}")
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        shown = {name: getattr(self, name) for name in _SETTINGS}
        for name in ("flags", "traps"):
            shown[name] = f"[{', '.join(signal.__name__ for signal, is_set in shown[name].items() if is_set)}]"
        return f"Context({', '.join(f'{name}={value}' for name, value in shown.items())})"

    def copy(self) -> Context:
        return Context(*(getattr(self, name) for name in _SETTINGS))

    __copy__ = copy

    def clear_flags(self) -> None:
        self.flags.update(dict.fromkeys(_SIGNALS, False))

    def clear_traps(self) -> None:
        self.traps.update(dict.fromkeys(_SIGNALS, False))

    def Etiny(self) -> int:
        return self.Emin - self.prec + 1

    def Etop(self) -> int:
        return self.Emax - self.prec + 1

    def _signal(self, *conditions: Signal) -> None:
        """Sets the flag of each condition, and raises the first one that is trapped."""
        signals = [InvalidOperation if issubclass(it, InvalidOperation) else it for it in conditions]
        self.flags.update(dict.fromkeys(signals, True))
        if trapped := [(signal, it) for signal, it in zip(signals, conditions) if self.traps[signal]]:
            raise trapped[0][0]([condition for _, condition in trapped])

    def _fit(self, sign: int, coefficient: int, exponent: int) -> tuple[int, int] | None:
        """The coefficient and exponent within this context's limits, or None if they overflow to infinity."""
        size, highest = digits.count(coefficient), self.Etop() if self.clamp else self.Emax
        if not coefficient:
            fitted = min(max(exponent, self.Etiny()), highest)
            if fitted != exponent:
                self._signal(Clamped)
            return 0, fitted
        conditions = [Subnormal] if size + exponent - 1 < self.Emin else []
        if (excess := max(size - self.prec, self.Etiny() - exponent)) > 0:
            coefficient, is_inexact = digits.drop(sign, coefficient, excess, self.rounding)
            exponent += excess
            if digits.count(coefficient) > self.prec:
                coefficient, exponent = coefficient // 10, exponent + 1
            if is_inexact and conditions:
                conditions.insert(0, Underflow)
            conditions += [Inexact] * is_inexact + [Rounded] + [Clamped] * (not coefficient)
        if digits.count(coefficient) + exponent - 1 > self.Emax:
            self._signal(Overflow, Inexact, Rounded)
            rounds_away = digits.drop(sign, 99, 1, self.rounding)[0] == 10
            return None if rounds_away else (10**self.prec - 1, self.Etop())
        if exponent > highest:
            coefficient, exponent = coefficient * 10 ** (exponent - highest), highest
            conditions.append(Clamped)
        if conditions:
            self._signal(*conditions)
        return coefficient, exponent


_SERIOUS = [InvalidOperation, DivisionByZero, Overflow]
DefaultContext = Context(28, "ROUND_HALF_EVEN", -999999, 999999, 1, 0, [], _SERIOUS)
BasicContext = Context(9, "ROUND_HALF_UP", traps=[*_SERIOUS, Clamped, Underflow])
ExtendedContext = Context(9, traps=[])

_current: ContextVar[Context] = ContextVar("current_context")


def getcontext() -> Context:
    """Return the context that the operators use."""
    if (context := _current.get(None)) is None:
        _current.set(context := Context())
    return context


def setcontext(context: Context, /) -> None:
    if not isinstance(context, Context):
        raise TypeError("argument must be a context")
    is_template = context in (DefaultContext, BasicContext, ExtendedContext)
    _current.set(context.copy() if is_template else context)


@contextmanager
def localcontext(ctx: Context | None = None, **settings: Any) -> Iterator[Context]:
    """Use a copy of a context, by default the current one, inside a with statement."""
    outer = getcontext()
    inner = Context(**(vars(ctx or outer) | settings))
    setcontext(inner)
    try:
        yield inner
    finally:
        setcontext(outer)
