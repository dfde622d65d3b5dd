# Generator expressions and memory
#
# Square brackets build a whole list now. Round brackets make a generator, which works out each item later.

import tracemalloc


def square(n):
    print("  squaring", n)
    return n * n


eager = [square(n) for n in (1, 2)]
lazy = (square(n) for n in (3, 4))
print("both are made")
print(next(lazy))

# The list needs room for every item at once. The generator holds one at a time.


def peak_bytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


with_list = peak_bytes(lambda: sum([n * n for n in range(200_000)]))
with_generator = peak_bytes(lambda: sum(n * n for n in range(200_000)))
print("the list took over a megabyte:", with_list > 1_000_000)
print("the generator took under a tenth of that:", with_generator < with_list / 10)

# Laziness also saves work: any() stops asking as soon as it knows.

print(any(square(n) > 3 for n in range(1_000_000)))

# Notice which parts are late. The outermost iterable is evaluated at once, and the rest when items are taken.

numbers, factor = [1, 2, 3], 10
scaled = (n * factor for n in numbers)
numbers, factor = [7, 8, 9], -1
print(list(scaled))

# Try: print with_list and with_generator, then make the range ten times longer. Which figure grows?
