table = {1: "a", 2: "b"}
keys, values, items = table.keys(), table.values(), table.items()
table[3] = ["c"]
print(keys, values, items, len(items), "a" in values, (3, ["c"]) in items, 3 in items, keys.mapping[1])
print(keys & [2, 9], [9] | keys, keys - {1}, keys ^ {3, 4}, items & {(1, "a")}, keys.isdisjoint([7]))
print(keys == {1, 2, 3}, keys < {1, 2, 3}, {1} < keys, items == dict(table).items(), values == table.values())
for view in (keys, values, items):
    print(type(iter(view)).__name__, type(reversed(view)).__name__, list(reversed(view)))
print({1: [], 2: 0}.items() ^ {1: [], 2: 1}.items() == {(2, 0), (2, 1)})

for attempt in [
    lambda: keys[0],
    lambda: hash(keys),
    lambda: next(keys),
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
