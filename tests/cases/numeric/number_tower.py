import numbers
from fractions import Fraction

tower = [numbers.Number, numbers.Complex, numbers.Real, numbers.Rational, numbers.Integral]
for value in (True, 1, Fraction(1, 2), 0.5, 1j, "1"):
    print(repr(value), [isinstance(value, level) for level in tower])
print(sorted(numbers.Integral.__abstractmethods__))


@numbers.Rational.register
class Quarter:
    numerator, denominator = 1, 4


print(Fraction(Quarter()), Quarter() + Fraction(1, 4))
