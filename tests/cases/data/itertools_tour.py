import copy
import operator
from itertools import *

for made in [
    islice(count(10, -2.5), 3), islice(cycle("ab"), 1, 7, 2), repeat("x", 2), accumulate([1, 2, 3]),
    accumulate([1, 2, 3], operator.mul, initial=10), batched("abcde", 2), chain("ab", [], [1]),
    chain.from_iterable(["ab", "c"]), compress("abc", [1, 0, 1]), dropwhile(bool, [1, 0, 1]), takewhile(bool, [1, 0, 1]),
    filterfalse(None, [0, 1, ""]), pairwise("abc"), starmap(pow, [(2, 3), [3, 2]]), zip_longest("abc", "x", fillvalue="-"),
    product("ab", repeat=2), product(), product("a", []), permutations("abc"), permutations(range(4), 2),
    permutations("a", 2), combinations("abcd", 3), combinations("", 0), combinations_with_replacement("abc", 2),
    ((key, "".join(group)) for key, group in groupby("aAbBBc", str.lower)), map(list, tee(range(3), 3)),
]:
    print(list(made))
print(count(), count(1.5), count(2, 3), count(1, 1.0), repeat(1), repeat("a", -1))
print([list(group) for _, group in list(groupby("aab"))])
ahead, behind = tee(count())
print(sum(islice(ahead, 200)), next(behind), next(copy.copy(ahead)), next(ahead))
