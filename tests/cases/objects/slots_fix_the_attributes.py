def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Point:
    __slots__ = ("y", "x", "__hidden")

    def hide(self):
        self.__hidden = 1
        return self._Point__hidden


class Solid(Point):
    __slots__ = "z"


class Open(Point):
    pass


class Other:
    __slots__ = ("w",)


point, solid, free = Point(), Solid(), Open()
point.x = solid.x = solid.z = free.x = free.extra = 1
print(point.hide(), vars(free), Point.x, list(vars(Point)), solid.__getstate__(), free.__getstate__())
show(lambda: point.y)
show(lambda: setattr(point, "z", 1))
show(lambda: delattr(point, "y"))
show(lambda: vars(point))
show(lambda: Solid.z.__get__(point))
show(lambda: type("C", (Point, Other), {}))
show(lambda: setattr(point, "__class__", Other))
del point.x
print(hasattr(point, "x"))
