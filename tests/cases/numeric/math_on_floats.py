import math

print(math.sqrt(2), math.exp(1), math.log(8, 2), math.log10(1000), math.log2(2**2000), round(math.log(10**400), 9))
print(math.floor(-2.5), math.ceil(2.1), math.trunc(-2.9), math.floor(1e20), math.degrees(math.pi), math.gamma(6))
print(math.fmod(-7, 3), math.remainder(7, 4), math.modf(-2.5), math.frexp(12), math.ldexp(3, 4), math.fma(0.1, 10, -1))
print(math.isclose(0.1 + 0.2, 0.3), math.isclose(0, 1e-12), math.ulp(1), math.nextafter(0, -1), math.nextafter(1, 2, steps=3))
print(math.fsum([0.1] * 10), math.fsum([1e-16, 1, 1e16]), math.hypot(3, 4, 12), math.hypot(1e200, 1e200), math.dist((0, 0), [1, 1]))
print(math.prod(range(1, 25)), math.prod([], start=2.0), math.sumprod([1, 2], [3, 4]), math.sumprod([0.1] * 10, [1] * 10))

for attempt in [
    lambda: math.sqrt(-1),
    lambda: math.log(0),
    lambda: math.acos(2),
    lambda: math.exp(1000),
    lambda: math.pow(0, -1),
    lambda: math.sin("1"),
    lambda: math.floor(math.nan),
    lambda: math.fsum([math.inf, -math.inf]),
    lambda: math.dist([1], [1, 2]),
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
