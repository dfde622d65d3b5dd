from bisect import *
from collections import *
from functools import *
from heapq import *
from itertools import *
from operator import attrgetter, concat, indexOf, itemgetter, methodcaller

Point = namedtuple("Point", "x y")
for source in """count("a"); islice([], -1); islice([], "a", 1); islice([], 1, 1, 0); islice([]); tee([], -1)
batched([], 0); list(batched([1], 2, strict=True)); combinations([], -1); permutations([], "a"); product(repeat=-1)
product([1], repeat=2**62); chain(x=1); cycle(1); deque([], -1); deque().pop(); deque()[0]; deque()["a"]
deque([1], 1).insert(0, 1); deque().index(1); defaultdict(1); defaultdict()[1]
OrderedDict().popitem(); OrderedDict().move_to_end(1); namedtuple("a", "1"); namedtuple("a", "def")
namedtuple("a", "_x"); namedtuple("a", "x x"); Point(); Point(1, 2, 3); Point(1, x=3); Point(1, 2, z=3)
Point._make([1]); Point(1, 2)._replace(z=1); setattr(Point(1, 2), "x", 1); partial(); partial(1)
partial(max, Placeholder, 1)(); reduce(max, []); reduce(max, 1); lru_cache("a"); cache(len)([]); itemgetter()
attrgetter(1); methodcaller(); concat(1, 1); indexOf([], 1); heappush(1, 1); heappop([]); heapify([1, "a"])
bisect([], 1, -1); Counter.fromkeys([]); Counter(1)""".replace("\n", "; ").split("; "):
    try:
        print(source, "->", eval(source))
    except Exception as error:
        print(source, "->", repr(error))
