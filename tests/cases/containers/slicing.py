bounds = [None, -9, -2, 0, 3, 2**70]
for step in (None, 2, -1, -3):
    for start in bounds:
        pieces = [slice(start, stop, step) for stop in bounds]
        print([list(range(5))[piece] for piece in pieces], [range(5)[piece] for piece in pieces])

items = list(range(8))
items[1:3] = "abc"
items[4:2] = [None]
items[::-3] = range(4)
items[:0] = items
del items[::4], items[-2:]
print(items, (1, 2, 3)[::-1], slice(3), slice(None, None, -1).indices(4), slice(1, 2) == slice(1, 2), {slice(1): 0})

for attempt in [
    lambda: items.__setitem__(slice(None, None, 2), [1]),
    lambda: items.__setitem__(slice(1, 2), 5),
    lambda: items[::0],
    lambda: items[1.0:],
    lambda: slice(1).indices(-1),
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
