import builtins
from datetime import datetime


def show(action):
    try:
        print(action())
    except TypeError as error:
        print(error)


show(lambda: int.__new__(bool, 1))
for bases in (OSError, SyntaxError), (StopIteration, ImportError), (KeyError, OSError), (ValueError, KeyError):
    show(lambda: type("Both", bases, {}).__base__)


class Length(float):
    def __init__(self, value, unit):
        self.unit = unit


class Pair(tuple):
    def __init__(self, items, *, label):
        self.label = label


print(Length(2, unit="m"), Length(2, unit="m").unit, Pair("ab", label="x").label)
show(lambda: float(2, unit="m"))

original = builtins.__build_class__


def announce(body, name, *bases, **keywords):
    print("building", name, bases, keywords)
    return original(body, name, *bases, **keywords)


builtins.__build_class__ = announce


class Announced(int, metaclass=type):
    size = 1


builtins.__build_class__ = original
print(Announced.size, vars(Announced)["__dict__"])

shared = announce.__dict__ = {"first": 1}
announce.second = 2
print(shared, announce.__dict__ is shared)

try:
    datetime.datetime
except AttributeError as error:
    print(error)
