import math
from fractions import Fraction

third = Fraction(1, 3)
print(repr(Fraction(6, -4)), Fraction(" -3/4 "), Fraction("1.25e-1"), Fraction(0.75), Fraction(third, 2), Fraction())
print(third + 1, 1 - third, third * 6, 2 / third, third**-2, 8**third, third + 0.5, divmod(Fraction(7, 2), third))
print(third < 0.34, Fraction(1, 2) == 0.5, hash(Fraction(1, 2)) == hash(0.5), hash(-third), {2: "two"}[Fraction(2)])
print(int(-5 * third), math.floor(-third), math.ceil(third), round(Fraction(5, 2)), round(Fraction(7, 2)), round(third, 2))
print(sum(Fraction(1, n) for n in range(1, 60)), Fraction(math.pi).limit_denominator(1000), float(third))

for attempt in [
    lambda: Fraction(3, 0),
    lambda: third / 0,
    lambda: Fraction("1/-2"),
    lambda: Fraction(1.5, 2),
    lambda: Fraction(None),
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
