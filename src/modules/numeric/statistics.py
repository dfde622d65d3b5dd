"""Averages, spread and correlation. Means and variances are worked out exactly, then rounded once."""

import math
import sys
from fractions import Fraction

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    type Data = Iterable[Any]


class StatisticsError(ValueError):
    """The data do not allow the statistic."""


def _listed(data: "Data", complaint: str, least: int = 1) -> "list[Any]":
    items = list(data)
    if len(items) < least:
        raise StatisticsError(complaint)
    return items


def _integers(items: "list[Any]") -> "tuple[list[int], int] | None":
    """The items as numerators over one denominator, or None if one of them is not finite."""
    try:
        ratios = [item.as_integer_ratio() for item in items]
    except (OverflowError, ValueError):
        return None
    except AttributeError as error:
        raise TypeError(f"can't convert type '{type(error.obj).__name__}' to numerator/denominator") from None
    common = math.lcm(*{denominator for _, denominator in ratios})
    return [numerator * (common // denominator) for numerator, denominator in ratios], common


def _decimal_class(items: "list[Any]") -> "Any":
    """Decimal, if one of the items is one. Only a program that has imported it can have any."""
    decimal = getattr(sys.modules.get("decimal"), "Decimal", None)
    return decimal if decimal and any(isinstance(item, decimal) for item in items) else None


def _like(items: "list[Any]", result: Fraction) -> "Any":
    """An exact result, in the type of the data."""
    kinds = set(map(type, items))
    if decimal := _decimal_class(items):
        return decimal(result.numerator) / result.denominator
    if all(issubclass(kind, int) for kind in kinds):
        return result.numerator if result.denominator == 1 else float(result)
    return float(result) if any(issubclass(kind, float) for kind in kinds) else result


def mean(data: "Data") -> "Any":
    """The sum divided by the count."""
    items = _listed(data, "mean requires at least one data point")
    exact = _integers(items)
    return sum(items) if exact is None else _like(items, Fraction(sum(exact[0]), exact[1] * len(items)))


def fmean(data: "Data", weights: "Data | None" = None) -> float:
    """The mean as a float, which is quicker."""
    if weights is None:
        items = _listed(data, "fmean requires at least one data point")
        return math.fsum(items) / len(items)
    items, weights = list(data), list(weights)
    if len(items) != len(weights):
        raise StatisticsError("data and weights must be the same length")
    if not (total := math.fsum(weights)):
        raise StatisticsError("sum of weights must be non-zero")
    return math.sumprod(items, weights) / total


def geometric_mean(data: "Data") -> float:
    """The nth root of the product of n numbers."""
    items = _listed(data, "Must have a non-empty dataset")
    if min(items) < 0:
        raise StatisticsError("No negative inputs allowed", min(items))
    return 0.0 if 0 in items else math.exp(fmean(map(math.log, items)))


def harmonic_mean(data: "Data", weights: "Data | None" = None) -> "Any":
    """The reciprocal of the mean of the reciprocals."""
    items = _listed(data, "harmonic_mean requires at least one data point")
    shares = [1] * len(items) if weights is None else list(weights)
    if len(shares) != len(items):
        raise StatisticsError("Number of weights does not match data size")
    if min(items + shares) < 0:
        raise StatisticsError("harmonic mean does not support negative values")
    if len(items) == 1 and weights is None:
        return items[0]
    if any(share and not item for share, item in zip(shares, items)):
        return 0
    parts = [share / item for share, item in zip(shares, items) if share]
    if not any(parts):
        raise StatisticsError("Weighted sum must be positive")
    return _like(parts, sum(map(Fraction, shares), Fraction()) / sum(map(Fraction, parts)))


def _middle(data: "Data") -> "list[Any]":
    """The middle item, or the middle two."""
    items = sorted(_listed(data, "no median for empty data"))
    return items[(len(items) - 1) // 2 : len(items) // 2 + 1]


def median(data: "Data") -> "Any":
    """The middle value, or the mean of the middle two."""
    low, *high = _middle(data)
    return (low + high[0]) / 2 if high else low


def median_low(data: "Data") -> "Any":
    """The middle value, or the smaller of the middle two."""
    return _middle(data)[0]


def median_high(data: "Data") -> "Any":
    """The middle value, or the larger of the middle two."""
    return _middle(data)[-1]


def multimode(data: "Data") -> "list[Any]":
    """The most frequent values, in the order that they first appear."""
    from collections import Counter

    counts = Counter(iter(data))
    highest = max(counts.values(), default=0)
    return [item for item, count in counts.items() if count == highest]


def mode(data: "Data") -> "Any":
    """The most frequent value; of several, the first to appear."""
    return _listed(multimode(data), "no mode for empty data")[0]


def quantiles(data: "Data", *, n: int = 4, method: str = "exclusive") -> "list[Any]":
    """The n - 1 points that cut the data into equal parts."""
    if n < 1:
        raise StatisticsError("n must be at least 1")
    items = sorted(_listed(data, "must have at least one data point"))
    if len(items) == 1:
        return items * (n - 1)
    if method not in ("inclusive", "exclusive"):
        raise ValueError(f"Unknown method: {method!r}")

    def cut(part: int) -> "Any":
        # The position is counted in nths of the gap between neighbours.
        position = part * (len(items) - 1) if method == "inclusive" else part * (len(items) + 1) - n
        below = min(max(position // n, 0), len(items) - 2)
        beyond = position - below * n
        return (items[below] * (n - beyond) + items[below + 1] * beyond) / n

    return [cut(part) for part in range(1, n)]


def _spread(name: str, data: "Data", centre: "Any") -> "Any":
    """The four measures of spread. Those whose names start with p are for a whole population."""
    lost = 0 if name.startswith("p") else 1
    items = _listed(data, f"{name} requires at least {'two data points' if lost else 'one data point'}", 1 + lost)
    if centre is not None:
        items = [(item - centre) * (item - centre) for item in items]
    if (exact := _integers(items)) is None:
        if name.endswith("stdev"):
            raise ValueError("inf or nan encountered in data")
        return sum(items)
    (numbers, unit), count = exact, len(items)
    if centre is None:
        squares = Fraction(count * sum(number * number for number in numbers) - sum(numbers) ** 2, count * unit * unit)
    else:
        squares = Fraction(sum(numbers), unit)
    variance = squares / (count - lost)
    if not name.endswith("stdev"):
        return _like(items, variance)
    if not _decimal_class(items):
        return _root(variance)
    with sys.modules["decimal"].localcontext() as context:
        context.prec *= 2
        root = _like(items, variance).sqrt()
    return +root


def _root(square: Fraction) -> float:
    """The correctly rounded square root. An odd last bit marks a root that was cut short."""
    bits = 64 + square.denominator.bit_length()
    scaled = square * 4**bits
    root = math.isqrt(math.floor(scaled))
    return (root | (root * root != scaled)) / (1 << bits)


def variance(data: "Data", xbar: "Any" = None) -> "Any":
    """The variance of a sample, about its mean or about xbar."""
    return _spread("variance", data, xbar)


def pvariance(data: "Data", mu: "Any" = None) -> "Any":
    """The variance of a whole population, about its mean or about mu."""
    return _spread("pvariance", data, mu)


def stdev(data: "Data", xbar: "Any" = None) -> "Any":
    """The square root of variance()."""
    return _spread("stdev", data, xbar)


def pstdev(data: "Data", mu: "Any" = None) -> "Any":
    """The square root of pvariance()."""
    return _spread("pstdev", data, mu)


def _deviations(name: str, x: "Sequence[float]", y: "Sequence[float]") -> "list[list[float]]":
    if len(x) != len(y):
        raise StatisticsError(f"{name} requires that both inputs have same number of data points")
    if len(x) < 2:
        raise StatisticsError(f"{name} requires at least two data points")
    return [[item - centre for item in items] for items, centre in [(x, fmean(x)), (y, fmean(y))]]


def covariance(x: "Sequence[float]", y: "Sequence[float]", /) -> float:
    """How far two samples vary together."""
    return math.sumprod(*_deviations("covariance", x, y)) / (len(x) - 1)


def correlation(x: "Sequence[float]", y: "Sequence[float]", /) -> float:
    """Pearson's coefficient, from -1 to 1."""
    x, y = _deviations("correlation", x, y)
    if not (scale := _root(Fraction(math.sumprod(x, x)) * Fraction(math.sumprod(y, y)))):
        raise StatisticsError("at least one of the inputs is constant")
    return math.sumprod(x, y) / scale
