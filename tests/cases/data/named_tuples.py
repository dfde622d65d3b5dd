import copy
from collections import namedtuple

Point = namedtuple("Point", "x, y z", defaults=[0])
p = Point(1, y=2)
print(p, p.x, p[1], p._asdict(), p._replace(z=5), Point._make("abc"), Point._fields, Point._field_defaults)
print(Point.__doc__, Point.x.__doc__, Point, p == (1, 2, 0), hash(p) == hash((1, 2, 0)), copy.deepcopy(p))
print(namedtuple("Row", ["a", "def", "a", "_b"], rename=True)._fields, namedtuple("One", "x").__doc__)
Point.__new__.__defaults__ = (7, 8, 9)
match Point():
    case Point(x, y, z=z):
        print(x, y, z)


class Vector(namedtuple("Vector", "dx dy")):
    def __new__(cls, dx, dy=None):
        return super().__new__(cls, dx, dx if dy is None else dy)


print(Vector(3), Vector(3)._replace(dy=1), hasattr(p, "__dict__"))
