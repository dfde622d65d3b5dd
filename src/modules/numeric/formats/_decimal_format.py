"""Format specifications for Decimal."""

from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal, getcontext

from _number_format import parse


def _rounded(number: Decimal, style: str, precision: int) -> Decimal:
    context = Context(MAX_PREC, getcontext().rounding, MIN_EMIN, MAX_EMAX, clamp=0, traps=[])
    if style in "f%":
        return context.quantize(number, Decimal((0, (1,), -precision)))
    context.prec = precision + 1 if style == "e" else max(precision, 1)
    number = context.create_decimal(number)
    return context.quantize(number, Decimal((0, (1,), number.adjusted() - precision))) if style == "e" else number


def format_decimal(number: Decimal, specification: str) -> str:
    spec = parse(specification)
    if not spec or (spec.has_point and not spec.precision and not spec.late_grouping):
        raise ValueError("invalid format string")
    written = spec.style.replace("n", "g") or "gG"[getcontext().capitals]
    style, suffix = written.lower(), "%" * (written == "%")
    if not number.is_finite():
        return spec.lay_out(number.is_signed(), "", str(number.copy_abs()) + suffix)

    sign, digits, exponent = number.as_tuple()
    exponent = int(exponent) + 2 * (style == "%")
    number = Decimal((sign, digits, min(exponent, 0) if not number and style in "f%" else exponent))
    zero_exponent = exponent
    if spec.precision:
        number = _rounded(number, style, int(spec.precision))
    text, exponent = "".join(map(str, number.as_tuple().digits)), int(number.as_tuple().exponent)

    # How many digits come before the point, which is first placed as if there were no exponent.
    point = len(text) + exponent
    if style == "e" and not number and spec.precision:
        text, point = "0" * (int(spec.precision) + 1), zero_exponent + int(spec.precision) + 1
    if style == "e" or (style == "g" and (exponent > 0 or point <= -6)):
        point, suffix = 1, f"{'E' if written.isupper() else 'e'}{point - 1:+}"
    whole = text[: max(point, 0)].ljust(point, "0") or "0"
    decimals = "0" * -point + text[max(point, 0) :]
    is_negative = bool(sign and (number or not spec.no_negative_zero))
    return spec.lay_out(is_negative, whole, spec.decimals(decimals) + suffix)
