"""Format specifications for Fraction, worked out exactly and not through a float."""

from fractions import Fraction

from _number_format import parse


def significant(size: Fraction, figures: int) -> tuple[int, int]:
    """The leading digits of a number, and the power of ten that the first one stands for."""
    if not size:
        return 0, 0
    exponent = len(str(size.numerator)) - len(str(size.denominator))
    exponent -= size < Fraction(10) ** exponent
    digits = round(size * Fraction(10) ** (figures - 1 - exponent))
    return (digits // 10, exponent + 1) if digits == 10**figures else (digits, exponent)


def decimal_parts(size: Fraction, style: str, precision: int) -> tuple[int, int, str]:
    """All the digits, how many of them follow the point, and what comes after them."""
    if style in "fF%":
        return round(size * 10**precision * (100 if style == "%" else 1)), precision, style.strip("fF")
    figures = precision + 1 if style in "eE" else max(precision, 1)
    digits, exponent = significant(size, figures)
    if style in "gG" and -4 <= exponent < figures:
        return digits, figures - 1 - exponent, ""
    return digits, figures - 1, f"{'E' if style.isupper() else 'e'}{exponent:+03}"


def format_fraction(number: Fraction, specification: str) -> str:
    spec = parse(specification)
    if not spec or spec.style == "n" or (not spec.style and (spec.zeros or spec.no_negative_zero or spec.has_point)):
        raise ValueError(f"Invalid format specifier {specification!r} for object of type {type(number).__name__!r}")

    if spec.style:
        digits, places, suffix = decimal_parts(abs(number), spec.style, int(spec.precision or 6))
        whole, rest = divmod(digits, 10**places)
        decimals = str(rest).zfill(places)[:places]
        if spec.style in "gG" and not spec.alternate:
            decimals = decimals.rstrip("0")
        tail = spec.decimals(decimals) + suffix
    else:
        digits = whole = abs(number.numerator)
        tail = f"/{number.denominator:{spec.grouping}}" if spec.alternate or number.denominator > 1 else ""
    return spec.lay_out(number < 0 and bool(digits or not spec.no_negative_zero), str(whole), tail)
