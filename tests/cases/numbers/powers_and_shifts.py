print(2**-2, (-8) ** 3, 0**0, (-1) ** (10**30 + 1), 6**40, (-2) ** 63, 0 << 10**30, -5 >> 10**30)
print(pow(3, 200, 13), pow(-3, 5, 7), pow(3, 5, -7), pow(38, -1, 97), pow(5, 0, 1), pow(2, 10**30, 2**89 - 1))
print(pow(base=2, exp=5, mod=None), (-8) ** (1 / 3), 4**0.5, float("inf") ** -1)

for attempt in [
    lambda: 0**-1,
    lambda: pow(2, -1, 4),
    lambda: pow(2, 3, 0),
    lambda: pow(2.0, 3, 5),
    lambda: 1 << -1,
    lambda: 10.0**400,
    lambda: 10**400 / 1,
    lambda: float(10**400),
    lambda: 1 % 0,
    lambda: 1.5 // 0,
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
