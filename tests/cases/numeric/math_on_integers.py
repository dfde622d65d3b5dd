import math

print(math.factorial(0), math.factorial(30), math.factorial(500).bit_length(), math.perm(10, 3), math.perm(4))
print(math.comb(52, 5), math.comb(100, 50), math.comb(3, 5), math.comb(10**20, 2), math.isqrt(99), math.isqrt(10**41))
print(math.gcd(), math.gcd(-12, 18, 27), math.gcd(6**90, 10**70), math.gcd(3**200 + 1, 7**150 + 1), math.lcm(4, -6), math.lcm(0, 3))

for attempt in [
    lambda: math.factorial(-1),
    lambda: math.factorial(2.0),
    lambda: math.comb(1, -1),
    lambda: math.isqrt(-1),
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
