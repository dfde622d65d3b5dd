print([round(n / 2) for n in range(-5, 6)], round(1e20), round(7, 2))
print(round(2.675, 2), round(0.125, 2), round(0.375, 2), round(-0.001, 1), round(1.5, 0), round(0.1, 400), round(1e-30, 31))
print(round(1250, -2), round(1350, -2), round(-1251, -2), round(25.0, -1), round(5, -30), round(123.456, -400))
for a, b in [(7.5, 2), (-7.5, 2), (7.5, -2), (-0.0, 1), (1, 0.1), (-1e-20, 1), (3, float("-inf"))]:
    print(divmod(a, b), a // b, a % b)

for attempt in [
    lambda: round("1"),
    lambda: round(1.5, 1.0),
    lambda: round(float("inf")),
    lambda: round(1.7e308, -308),
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
