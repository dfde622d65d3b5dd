import copy
from enum import Enum, IntEnum, StrEnum, auto, unique


def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Colour(Enum):
    RED = 1
    GREEN = auto()
    CRIMSON = 1

    def describe(self):
        return self.name.lower()

    @classmethod
    def _missing_(cls, value):
        return cls.RED if value == "red" else None


class Planet(Enum):
    EARTH = 5.97, 6.37

    def __init__(self, mass, radius):
        self.mass = mass


class Level(IntEnum):
    LOW = 1


class Word(StrEnum):
    HELLO = auto()


class Mixed(str, Enum):
    A = "a"


class Column(Enum):
    name = 1
    value = 2


class Coded(bytes, Enum):
    def __new__(cls, value, label):
        made = bytes.__new__(cls, [value])
        made._value_, made.label = value, label
        return made

    X = 1, "ex"


show(
    lambda: (
        Colour,
        list(Colour),
        len(Colour),
        Colour.CRIMSON,
        Colour(2),
        Colour["RED"],
        Colour("red"),
        list(Colour.__members__),
    )
)
show(
    lambda: (
        str(Colour.RED),
        f"{Colour.RED:>12}",
        Colour.RED.describe(),
        Colour.RED == 1,
        1 in Colour,
        type(Colour.RED),
        dir(Colour),
    )
)
show(
    lambda: (Planet.EARTH.mass, Planet(5.97, 6.37), copy.deepcopy(Colour.RED) is Colour.RED, {Colour.RED: 1}[Colour(1)])
)
show(
    lambda: (
        Level.LOW,
        str(Level.LOW),
        f"{Level.LOW:02}",
        Level.LOW + 1,
        Level.LOW | Level.LOW,
        Word.HELLO,
        str(Word.HELLO),
        Word.HELLO == "hello",
    )
)
show(
    lambda: (
        Mixed.A,
        str(Mixed.A),
        f"{Mixed.A}",
        Column.name,
        Column.value.name,
        Column.name.value,
        Coded(1).name,
        Coded.X.label,
    )
)
show(lambda: (list(Enum("Animal", "ant, bee")), list(IntEnum("Size", {"S": 5})), list(Enum("Zero", ["a"], start=0))))
show(lambda: Colour(9))
show(lambda: Colour["BLUE"])
show(lambda: Colour.BLUE)
show(lambda: Colour.RED < Colour.GREEN)
show(lambda: setattr(Colour, "RED", 2))
show(lambda: setattr(Colour.RED, "value", 2))
show(lambda: unique(Colour))
show(lambda: Enum("Twice", [("a", 1), ("a", 2)]))
try:

    class More(Colour):
        pass
except TypeError as error:
    print(error)
