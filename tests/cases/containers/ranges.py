steps = range(10, -5, -3)
print(steps, list(steps), len(steps), steps[-1], steps[1:3], steps.index(4), steps.count(4.0), 5 in steps, 7.0 in steps)
print(list(reversed(steps)), range(0) == range(5, 2), range(0, 1, 5) == range(1), hash(range(0, 3, 2)) == hash(range(0, 4, 2)))
huge = range(0, 10**30, 7)
print(huge[10**20], huge[-1], 7 * 10**25 in huge, huge[::-(10**25)][:2], next(reversed(huge)), bool(huge))
print(list(range(2**62 - 2, 2**62 + 1)), list(reversed(range(-(2**62), 2 - 2**62))), type(iter(huge)).__name__)

for attempt in [
    lambda: len(huge),
    lambda: range(1, 2, 0),
    lambda: range(1.0),
    lambda: range(),
    lambda: steps[5],
    lambda: steps.index(5),
    lambda: next(steps),
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
