def noisy(*items):
    for item in items:
        print("giving", item)
        yield item


print(any(noisy(0, 2, 3)), all(noisy(1, 0, 3)), any([]), all([]))
print(max(1, 1.0), min(1.0, 1), max("bb", "a", "cc", key=len), min([], default="none"), max({1: 9, 2: 0}), min([3], key=None))

for attempt in [
    lambda: max([]),
    lambda: min(),
    lambda: max(5),
    lambda: max(1, "a"),
    lambda: min(1, 2, default=0),
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
