from collections.abc import Generator, Iterator, MutableMapping, MutableSequence, MutableSet


def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Row(MutableSequence):
    def __init__(self):
        self.data = []

    def __getitem__(self, at):
        return self.data[at]

    def __setitem__(self, at, item):
        self.data[at] = item

    def __delitem__(self, at):
        del self.data[at]

    def __len__(self):
        return len(self.data)

    def insert(self, at, item):
        self.data.insert(at, item)


row = Row()
row += "abca"
row.reverse()
show(
    lambda: (
        list(row),
        list(reversed(row)),
        "b" in row,
        row.index("a", 1),
        row.count("a"),
        row.pop(),
        row.remove("c"),
        row.data,
    )
)
show(lambda: row.index("z"))
match row:
    case [first, *rest]:
        print(first, rest)


class Table(MutableMapping):
    def __init__(self):
        self.data = {}

    def __getitem__(self, key):
        return self.data[key]

    def __setitem__(self, key, value):
        self.data[key] = value

    def __delitem__(self, key):
        del self.data[key]

    def __iter__(self):
        return iter(self.data)

    def __len__(self):
        return len(self.data)

    def __repr__(self):
        return "table"


table = Table()
table.update([("a", 1)], b=2)
show(lambda: (table.keys(), list(table.items()), 2 in table.values(), table == {"a": 1, "b": 2}, table.keys() & {"a"}))
show(lambda: (table.get("z"), table.setdefault("c", 3), table.pop("z", 0), table.popitem(), dict(table), {**table}))
show(lambda: table.pop("z"))
show(lambda: reversed(table))


class Bag(MutableSet):
    def __init__(self, items=()):
        self.data = dict.fromkeys(items)

    def __contains__(self, item):
        return item in self.data

    def __iter__(self):
        return iter(self.data)

    def __len__(self):
        return len(self.data)

    def add(self, item):
        self.data[item] = None

    def discard(self, item):
        self.data.pop(item, None)

    def __repr__(self):
        return "".join(self)


bag = Bag("abc")
show(lambda: (bag | "d", bag & "cb", bag - "a", bag ^ "cd", bag < Bag("abcd"), bag == set("abc"), bag.isdisjoint("x")))
bag ^= "ad"
bag &= "bd"
show(lambda: (repr(bag), bag.pop(), bag.clear(), len(bag)))


class Countdown(Generator):
    left = 2

    def send(self, value):
        self.left -= 1
        return self.left if self.left >= 0 else super().send(value)

    def throw(self, kind, value=None, traceback=None):
        super().throw(kind, value, traceback)


show(lambda: (list(Countdown()), Countdown().close(), isinstance(Countdown(), Iterator)))
