import collections
import dataclasses
import pprint
import reprlib


@dataclasses.dataclass
class Page:
    title: str
    lines: list


data = {"z": list(range(12)), "a": ("some words that will not fit on one line",), 1: {3, 2}}
pprint.pprint(data, width=30, compact=True)
pprint.pp(data, depth=1)
pprint.pprint([Page("生成器", ["first line", "second line"]), collections.Counter("abracadabra")], width=30, indent=2)
pprint.pprint(collections.defaultdict(list, a=[1, 2], b=[3]), width=30)
loop = [1]
loop.append(loop)
print(pprint.isrecursive(loop), pprint.isreadable(data), pprint.pformat(10**7, underscore_numbers=True))
print(reprlib.repr(data), reprlib.repr(10**50), reprlib.Repr(maxlist=2, maxlevel=1).repr([[1], 2, 3]))


class Node:
    @reprlib.recursive_repr()
    def __repr__(self):
        return f"Node({self!r})"


print(Node())
