items = [3, 1, 2]
items.extend(items)
items += (n * 10 for n in range(2))
items.insert(-100, "first")
items.insert(100, "last")
items.remove(1)
print(items, items.pop(0), items.pop(), items.index(3, 1), items.index(2, -3), items.count(2.0))
items *= 2
items.reverse()
print(items, [0] * -1, 2 * [[]], [1] + [2], [1, 2] < [1, 2, 0], [float("nan")] == [float("nan")])

for attempt in [
    lambda: [].pop(),
    lambda: items.pop(99),
    lambda: items.remove("absent"),
    lambda: items.index("absent"),
    lambda: items[99],
    lambda: items["0"],
    lambda: items[2**70],
    lambda: items + (1,),
    lambda: items * 1.5,
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
