print((1024).to_bytes(2), (1024).to_bytes(4, "little"), (-2).to_bytes(2, signed=True), (0).to_bytes(0), (65).to_bytes())
print(int.from_bytes(b"\xff\x00"), int.from_bytes([255, 0], "little"), int.from_bytes(b"\xff", signed=True))
print(bool.from_bytes(b"\x02"), int.from_bytes(iter([1, 0])), int.from_bytes(b""))

for attempt in [
    lambda: (256).to_bytes(1),
    lambda: (128).to_bytes(1, signed=True),
    lambda: (-1).to_bytes(1),
    lambda: (1).to_bytes(1, "middle"),
    lambda: (1).to_bytes(-1),
    lambda: int.from_bytes(3),
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
