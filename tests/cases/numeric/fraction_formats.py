from fractions import Fraction

for number in (Fraction(22, 7), Fraction(-1, 8000), Fraction(1234567), Fraction(0)):
    print([format(number, spec) for spec in ("", ">12", "+,", "#", ".30f", "012,.1f", "z.2f", ".2e", ".3g", "#G", ".1%")])

for attempt in [
    lambda: format(Fraction(1), "x"),
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
