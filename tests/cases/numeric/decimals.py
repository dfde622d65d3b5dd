import copy
import decimal
import math
import statistics
from decimal import ROUND_HALF_UP, Decimal, getcontext, localcontext
from fractions import Fraction


def show(action):
    try:
        print(repr(action()))
    except (ArithmeticError, TypeError, ValueError) as error:
        print(type(error).__name__, error)


def progression(start, step):
    value = type(start + step)(start)
    while True:
        yield value
        value += step


steps = progression(0, Decimal(".1"))
print([next(steps) for _ in range(4)], getcontext())
print(Decimal(0.1), Decimal((1, (1, 5), -1)), Decimal(" 1_0e+3 "), Decimal("1e-7"), Decimal("12e4").to_eng_string())
print(Decimal(1) / 7, Decimal("1.30") * Decimal("1.20"), Decimal("2.40") / 2, divmod(Decimal(-7), 2), 2 ** Decimal(-2))
print(Decimal(2).sqrt(), Decimal(1).exp(), Decimal(10).ln(), Decimal(1000).log10(), Decimal(2) ** Decimal("0.5"))
print(Decimal("2.665").quantize(Decimal(".01")), Decimal("2.665").quantize(Decimal(".01"), ROUND_HALF_UP))
print(round(Decimal("2.5")), round(Decimal("1.2345"), 2), math.floor(Decimal("-1.5")), Decimal("1.500").normalize())
print(Decimal("0.5") == 0.5 == Fraction(1, 2), Decimal(1) / 3 < Fraction(1, 3), hash(Decimal("1.5")) == hash(1.5))
print(Fraction(Decimal("1.25")), Decimal("-1.25").as_tuple(), copy.deepcopy(Decimal(3)), sum([Decimal(".1")] * 3))
for spec in "", ",.2f", "012,.1f", "*^12.1%", ".2e", ".3g":
    print(format(Decimal("-1234.565"), spec))

with localcontext(prec=4) as context:
    context.clear_flags()
    print(+Decimal("3.14159"), context.flags[decimal.Inexact], context.divide(1, 8))
with localcontext(prec=5000):
    print(str(Decimal(1) / 7)[-6:])
with localcontext(decimal.ExtendedContext):
    print(Decimal(1) / 0, Decimal(0) / 0, Decimal("NaN") == Decimal("NaN"))
print(getcontext().prec)

show(lambda: Decimal(1) / 0)
show(lambda: Decimal(0) / 0)
show(lambda: Decimal("one"))
show(lambda: Decimal(None))
show(lambda: Decimal("9e999999") * 10)
show(lambda: Decimal("NaN") < 1)
show(lambda: int(Decimal("Infinity")))
show(lambda: setattr(getcontext(), "prec", 0))

prices = [Decimal(1), Decimal("2.50"), Decimal(4)]
print(repr(statistics.mean(prices)), statistics.stdev(prices), statistics.pvariance(prices), Fraction.from_decimal(prices[1]))
