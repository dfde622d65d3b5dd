"""Format specifications for Fraction, worked out exactly and not through a float."""

import re
from fractions import Fraction

SPECIFICATION = re.compile(
    r"(?:(.)?([<>=^]))?([-+ ]?)(z?)(#?)(0(?=\d))?(\d*)([,_]?)(?:\.(\d*)([,_]?))?([eEfFgG%]?)", re.DOTALL
)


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
    match = SPECIFICATION.fullmatch(specification)
    fields = match.groups("") if match else ("",) * 11
    fill, align, sign, no_negative_zero, alternate, zeros, width, grouping, precision, late_grouping, style = fields
    if not match or (align and zeros) or (not style and (zeros or no_negative_zero or match[9] is not None)):
        raise ValueError(f"Invalid format specifier {specification!r} for object of type {type(number).__name__!r}")

    if style:
        digits, places, suffix = decimal_parts(abs(number), style, int(precision or 6))
        whole, rest = divmod(digits, 10**places)
        decimals = str(rest).zfill(places)[:places]
        if style in "gG" and not alternate:
            decimals = decimals.rstrip("0")
        decimals = late_grouping.join(decimals[at : at + 3] for at in range(0, len(decimals), 3))
        tail = ("." if decimals or alternate else "") + decimals + suffix
    else:
        digits = whole = abs(number.numerator)
        tail = f"/{number.denominator:{grouping}}" if alternate or number.denominator > 1 else ""

    sign = "-" if number < 0 and (digits or not no_negative_zero) else sign.strip("-")
    room = max(int(width or 0) - len(sign), 0)
    body = format(whole, f"0{max(room - len(tail), 1) if zeros else 1}{grouping}") + tail
    if align == "=":
        return sign + body.rjust(room, fill or " ")
    return format(sign + body, f"{fill or ' '}{align or '>'}{width}")
