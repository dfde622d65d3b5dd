"""Mathematical functions of complex numbers."""

import math
from math import e as e
from math import inf as inf
from math import nan as nan
from math import pi as pi
from math import tau as tau

infj, nanj = complex(0, inf), complex(0, nan)


def _number(z: complex) -> complex:
    if not any(hasattr(type(z), name) for name in ("__complex__", "__float__", "__index__")):
        raise TypeError(f"must be real number, not {type(z).__name__}")
    return complex(z)


def _turn(z: complex) -> complex:
    """Multiplies by i. The operator would lose the signs of zeros, which choose the side of a branch cut."""
    z = _number(z)
    return complex(-z.imag, z.real)


def _turn_back(z: complex) -> complex:
    return complex(z.imag, -z.real)


def isfinite(z: complex, /) -> bool:
    return not (isinf(z) or isnan(z))


def isinf(z: complex, /) -> bool:
    z = _number(z)
    return math.isinf(z.real) or math.isinf(z.imag)


def isnan(z: complex, /) -> bool:
    z = _number(z)
    return math.isnan(z.real) or math.isnan(z.imag)


def isclose(a: complex, b: complex, *, rel_tol: float = 1e-09, abs_tol: float = 0.0) -> bool:
    if rel_tol < 0 or abs_tol < 0:
        raise ValueError("tolerances must be non-negative")
    a, b = _number(a), _number(b)
    return a == b or (isfinite(a) and isfinite(b) and abs(a - b) <= max(rel_tol * max(abs(a), abs(b)), abs_tol))


def phase(z: complex, /) -> float:
    """Return the angle from the positive real axis, in radians."""
    z = _number(z)
    return math.atan2(z.imag, z.real)


def polar(z: complex, /) -> tuple[float, float]:
    """Return the distance from zero and the angle."""
    return abs(_number(z)), phase(z)


def rect(r: float, phi: float, /) -> complex:
    """Return the number at this distance from zero and this angle."""
    if math.isinf(phi):
        raise ValueError("math domain error")
    return complex(r * math.cos(phi), r * math.sin(phi) if phi else math.copysign(1, r) * phi)


def sqrt(z: complex, /) -> complex:
    z = _number(z)
    if not z or math.isinf(z.imag):
        return complex(abs(z), z.imag)
    # Eighths cannot overflow when they are added. Tiny numbers are scaled up, so that they keep their digits.
    scale = 2.0**-53 if max(abs(z.real), abs(z.imag)) < 1e-300 else 2.0
    x, y = abs(z.real) / (2 * scale * scale), abs(z.imag) / (2 * scale * scale)
    larger = scale * math.sqrt(x + math.hypot(x, y))
    smaller = abs(z.imag) / (2 * larger)
    real, imag = (larger, smaller) if z.real >= 0 else (smaller, larger)
    return complex(real, math.copysign(imag, z.imag))


def exp(z: complex, /) -> complex:
    z = _number(z)
    return rect(math.exp(z.real), z.imag)


def log(z: complex, base: complex | None = None, /) -> complex:
    if base is not None:
        if not (divisor := log(base)):
            raise ValueError("math domain error")
        return log(z) / divisor
    if not (z := _number(z)):
        raise ValueError("math domain error")
    size = math.hypot(z.real, z.imag)
    if 0.71 <= size <= 1.73:
        smaller, larger = sorted((abs(z.real), abs(z.imag)))
        return complex(math.log1p((larger - 1) * (larger + 1) + smaller * smaller) / 2, phase(z))
    return complex(math.log(size), phase(z))


def log10(z: complex, /) -> complex:
    return log(z) / math.log(10)


def sinh(z: complex, /) -> complex:
    z = _number(z)
    return complex(math.cos(z.imag) * math.sinh(z.real), math.sin(z.imag) * math.cosh(z.real))


def cosh(z: complex, /) -> complex:
    z = _number(z)
    return complex(math.cos(z.imag) * math.cosh(z.real), math.sin(z.imag) * math.sinh(z.real))


def tanh(z: complex, /) -> complex:
    z = _number(z)
    across, up = math.tanh(z.real), math.tan(z.imag)
    fading = 1 / math.cosh(z.real) if abs(z.real) < 700 else 0.0
    divisor = 1 + (across * up) ** 2
    return complex(across * (1 + up * up) / divisor, up / divisor * fading * fading)


def asinh(z: complex, /) -> complex:
    z = _number(z)
    a, b = sqrt(complex(1 + z.imag, -z.real)), sqrt(complex(1 - z.imag, z.real))
    return complex(math.asinh(a.real * b.imag - b.real * a.imag), math.atan2(z.imag, (a * b).real))


def acosh(z: complex, /) -> complex:
    z = _number(z)
    a, b = sqrt(z - 1), sqrt(z + 1)
    return complex(math.asinh(a.real * b.real + a.imag * b.imag), 2 * math.atan2(a.imag, b.real))


def atanh(z: complex, /) -> complex:
    z = _number(z)
    if z.real < 0:
        return -atanh(-z)
    if z == 1:
        raise ValueError("math domain error")
    x, y = z.real, z.imag
    if max(x, abs(y)) > 1e150:
        return complex(x / abs(z) / abs(z), math.copysign(pi / 2, y))
    real = math.log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4
    return complex(real, math.atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2)


def acos(z: complex, /) -> complex:
    z = _number(z)
    a, b = sqrt(complex(1 - z.real, -z.imag)), sqrt(z + 1)
    return complex(2 * math.atan2(a.real, b.real), math.asinh(b.real * a.imag - b.imag * a.real))


def sin(z: complex, /) -> complex:
    return _turn_back(sinh(_turn(z)))


def cos(z: complex, /) -> complex:
    return cosh(_turn(z))


def tan(z: complex, /) -> complex:
    return _turn_back(tanh(_turn(z)))


def asin(z: complex, /) -> complex:
    return _turn_back(asinh(_turn(z)))


def atan(z: complex, /) -> complex:
    return _turn_back(atanh(_turn(z)))
