import copy
from collections import Counter, OrderedDict, defaultdict

groups = defaultdict(list, seed=[0])
for word in "ant bee asp".split():
    groups[word[0]].append(word)
print(groups, groups.get("z"), len(groups), dict(groups), {**groups} == groups, copy.deepcopy(groups) | {1: 2})
print({1: 2} | defaultdict(int), groups.copy().default_factory, isinstance(groups, dict), list(groups.items())[0])

recent = OrderedDict.fromkeys("abcd", 0)
recent.move_to_end("a")
recent.move_to_end("d", last=False)
print(recent, recent.keys(), recent.values(), list(reversed(recent.items())), recent.keys() & {"a"})
print(recent.popitem(), recent.popitem(last=False), recent.copy(), copy.deepcopy(recent), OrderedDict(), recent | {1: 1})
print(OrderedDict(a=1, b=2) == OrderedDict(b=2, a=1), OrderedDict(a=1, b=2) == dict(b=2, a=1))

letters = Counter("abracadabra")
other = Counter(a=1, b=5, z=-2)
print(letters, letters["?"], letters.most_common(2), letters.total(), "".join(letters.elements()))
print(letters + other, letters - other, letters | other, letters & other, +other, -other, sep="\n")
letters.subtract("aaaaaa")
letters.update({"q": 3}, r=1)
letters += Counter()
print(letters, Counter(a=1) <= letters, Counter(a=0) == Counter(), copy.deepcopy(other), Counter(a="x", b=1))


class Tally(Counter, OrderedDict):
    pass


class Loud(OrderedDict):
    def __setitem__(self, key, value):
        print("set", key)
        super().__setitem__(key, value)


print(Tally("abb"), Loud(a=1).setdefault("b", 2))
