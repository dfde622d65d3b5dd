print(sum(0.1 for _ in range(10)), sum([1e100, 1.0, -1e100]), sum([1, 2.5, True]), sum([]), sum([-0.0], -0.0))
print(sum([2**62] * 4), sum([2**62 - 1] * 9), sum([[1], [2]], []), sum(range(5), start=10), sum([float("inf"), 1]))

for attempt in [
    lambda: sum(["a"], ""),
    lambda: sum([b"a"], b""),
    lambda: sum(["a"]),
    lambda: sum(5),
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
