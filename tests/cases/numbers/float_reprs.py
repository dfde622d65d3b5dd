print(0.1 + 0.2, 1e15, 1e16, 1.5e16, 0.0001, 0.00001, -0.0, 1 / 3, 5e-324, 1.7976931348623157e308, 123456789.125)
print(2.0**-25, 2.0**-24, 562949953421312.25, 562949953421312.75, 1e22, 1e23)
print(float(" 1_0.5e1 "), float("-Infinity"), float("nan"), float(".5"), float("5."), float("１.５"), float(b"2"))
for number in (0.1, -0.0, 5e-324, 1e300, float("inf")):
    print(number.hex(), float.fromhex(number.hex()), hash(number), number.is_integer())
print((0.75).as_integer_ratio(), float.fromhex("1.8p1"), float.from_number(3), hash(3.0) == hash(3))

for attempt in [
    lambda: float("1e"),
    lambda: float("1_.0"),
    lambda: float([]),
    lambda: float.fromhex("0x1p99999"),
    lambda: float.fromhex("0x"),
    lambda: float("nan").as_integer_ratio(),
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
