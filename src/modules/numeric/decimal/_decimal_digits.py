"""Integer arithmetic for decimal: counting digits, dropping them, and series in fixed point."""

from math import isqrt

ROUNDINGS = tuple(f"ROUND_{name}" for name in "CEILING FLOOR UP DOWN HALF_UP HALF_DOWN HALF_EVEN 05UP".split())


def count(number: int) -> int:
    """How many digits it has. Unlike len(str(number)), this has no limit."""
    if number < 10**18:
        return len(str(number))
    estimate = number.bit_length() * 301029995664 // 10**12
    return estimate + (number >= 10**estimate)


def to_text(number: int) -> str:
    if number.bit_length() < 2000:
        return str(number)
    half = count(number) // 2
    high, low = divmod(number, 10**half)
    return to_text(high) + to_text(low).zfill(half)


def from_text(digits: str) -> int:
    half = len(digits) // 2
    return int(digits) if half < 300 else from_text(digits[:-half]) * 10**half + from_text(digits[-half:])


def shift(number: int, places: int) -> int:
    return number * 10**places if places >= 0 else number // 10**-places


def drop(sign: int, number: int, places: int, rounding: str) -> tuple[int, bool]:
    """The number without its last digits, rounded, and whether anything was lost."""
    unit = 10 ** min(places, count(number) + 1)
    kept, lost = divmod(number, unit)
    if not lost:
        return kept, False
    match rounding:
        case "ROUND_HALF_EVEN":
            goes_up = 2 * lost + kept % 2 > unit
        case "ROUND_HALF_UP":
            goes_up = 2 * lost >= unit
        case "ROUND_HALF_DOWN":
            goes_up = 2 * lost > unit
        case "ROUND_05UP":
            goes_up = kept % 5 == 0
        case _:
            goes_up = rounding in ("ROUND_UP", "ROUND_FLOOR" if sign else "ROUND_CEILING")
    return kept + goes_up, True


def strip_zeros(number: int, exponent: int, limit: int) -> tuple[int, int]:
    """Moves trailing zeros into the exponent, until that reaches the limit."""
    while exponent < limit and number % 10 == 0:
        number, exponent = number // 10, exponent + 1
    return number, exponent


def _log_near_one(number: int, one: int) -> int:
    # Square roots bring it nearer still, so that the series for atanh is short.
    for _ in range(8):
        number = isqrt(number * one)
    ratio = abs(number - one) * one // (number + one)
    square, total, odd = ratio * ratio // one, 0, 1
    while ratio:
        total, ratio, odd = total + ratio // odd, ratio * square // one, odd + 2
    return total * (512 if number >= one else -512)


def log(coefficient: int, exponent: int, places: int) -> int:
    """The natural logarithm of coefficient * 10**exponent, times 10**places."""
    tens = count(coefficient) + exponent - 1
    guard = 10 + count(abs(tens))
    one = 10 ** (places + guard)
    leading = shift(coefficient, exponent - tens + places + guard)
    return (_log_near_one(leading, one) + (tens and tens * _log_near_one(10 * one, one))) // 10**guard


def exp(power: int, places: int) -> tuple[int, int]:
    """The coefficient and exponent of e ** (power / 10**places)."""
    guard = 10 + max(count(abs(power)) - places, 0)
    one = 10 ** (places + guard)
    tens, rest = divmod(power * 10**guard, log(10, 0, places + guard))
    total, term, index = 0, one, 1
    while term:
        total, term, index = total + term, term * rest // (one * index), index + 1
    return total // 10**guard, tens - places


def power(coefficient: int, times: int, figures: int) -> tuple[int, int]:
    """The leading digits of coefficient ** times, and how many others there are."""
    result, dropped = 1, 0
    for bit in f"{times:b}":
        result, dropped = result * result * (coefficient if bit == "1" else 1), 2 * dropped
        if (excess := count(result) - figures) > 0:
            result, dropped = drop(0, result, excess, "ROUND_05UP")[0], dropped + excess
    return result, dropped
