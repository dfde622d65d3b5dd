small, frozen = {1, 2}, frozenset([2, 3])
print(small | frozen, frozen | small, small.union([5], (6,)), small.intersection([1, 2], [2]), frozen.difference([3]))
print(small < {1, 2, 3}, small <= small, small == frozenset(small), small.issubset(range(3)), small.isdisjoint(frozen))
nested = {frozen}
print({2, 3} in nested, nested.remove({2, 3}), nested, frozenset(), frozenset(frozen) is frozen)
small ^= {2, 7}
small.intersection_update([7, 1, 9])
small.symmetric_difference_update([1, 1, 4])


class Bag(set):
    pass


print(small, Bag([1]), Bag(), type(Bag() | small))

for attempt in [
    lambda: small.remove(99),
    lambda: set().pop(),
    lambda: small.add([]),
    lambda: small | [1],
    lambda: frozen.add,
    lambda: [small.add(-n) for n in small],
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
