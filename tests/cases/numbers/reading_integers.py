print(int(" -1_000 "), int("+7"), int("１２３"), int(b"42"), int(bytearray(b" 5")), int(-2.9), int(True), int())
print(int("ff", 16), int("0xFF", 16), int("0b_101", 0), int("0o17", 0), int("z", base=36), int("000", 0), int("0b1", 16))
print(bin(-10), oct(64), hex(-(2**70)), len(str(10**4299)), len(hex(10**5000)))

for attempt in [
    lambda: int("1.5"),
    lambda: int(""),
    lambda: int("1__0"),
    lambda: int("- 1"),
    lambda: int("010", 0),
    lambda: int("12", 1),
    lambda: int(12, 10),
    lambda: int(None),
    lambda: int("9" * 4301),
    lambda: str(10**4300),
    lambda: int(float("nan")),
    lambda: int(float("inf")),
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
