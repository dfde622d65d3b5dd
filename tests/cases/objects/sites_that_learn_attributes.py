# Each lookup is made several times at one place, so that what the place has learnt is used, and then goes out of date.
import collections
import io


def often(action):
    for _ in range(4):
        try:
            result = action()
        except Exception as error:
            result = f"{type(error).__name__}: {error}"
    print(result)


class Meta(type):
    pass


class Base(metaclass=Meta):
    first = 0
    limit = 1


class Child(Base):
    pass


class Data:
    def __repr__(self):
        return "Data"


child = Child()
readers = [lambda: Child.limit, lambda: child.limit]
changes = [
    "pass", "Base.limit = 2", "del Base.first", "Child.limit = 3", "del Child.limit", "Base.limit = Data()",
    "Data.__get__ = lambda self, instance, owner: ('got', instance is None)", "del Data.__get__",
    "Base.limit = property(lambda self: 4); readers[0] = lambda: type(Child.limit)", "Base.limit = 5",
    "child.limit = 6", "Meta.limit = property(lambda cls: 'meta')", "del Meta.limit, Base.limit, child.limit",
]
for change in changes:
    exec(change)
    for reader in readers:
        often(reader)

callers = [lambda: Child.act(1), lambda: child.act(1)]
for act in [
    staticmethod(lambda x: ("static", x)), classmethod(lambda cls, x: (cls.__name__, x)), lambda *all: len(all),
    property(lambda self: lambda x: ("property", x)), abs, str,
]:
    Base.act = act
    for caller in callers:
        often(caller)
child.act = lambda x: ("own", x)
often(callers[1])

Pair = collections.namedtuple("Pair", "left right")
Swapped = collections.namedtuple("Swapped", "right left")


class Borrower:
    right = Pair.right


for pair in [Pair(1, 2), Swapped(1, 2), tuple.__new__(Pair, [1]), Borrower()]:
    often(lambda: pair.right)

text = io.StringIO()
write = lambda: text.write("ab")
often(write)
text.write = lambda data: "hidden"
often(write)
del text.write
often(write)


class Squares:
    def __getitem__(self, index):
        return 12 // index**2

    def __setitem__(self, index, value):
        pass


class Lazy:
    def __getitem__(self, index):
        yield index


def store():
    container[index] = 7


for container in [collections.deque("ab"), b"ab", bytearray(b"ab"), collections.defaultdict(list), range(1), Squares(), {1}]:
    for index in (0, 1, -9, "x"):
        often(lambda: container[index])
        often(store)
often(lambda: list(Lazy()[3]))
for number in (0, 3, -(2**62), 2**31, 2**62 - 1, 0.0, -0.0, 1.5, 1e300, True):
    often(lambda: (-number, number % 2, number // 2.0))
    often(lambda: number**2)
for text in ("", "a", "seven77", "é生😀", "生成", "a longer text", "较长的 text 😀", type("Sub", (str,), {})("子类 text")):
    letters = iter(text)
    print([letter for letter in letters] == list(text), [letter for letter in letters])
