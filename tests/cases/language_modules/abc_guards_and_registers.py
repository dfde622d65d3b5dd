from abc import ABC, ABCMeta, abstractmethod


def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Shape(ABC):
    @abstractmethod
    def area(self):
        return 0

    @property
    @abstractmethod
    def name(self): ...
    @classmethod
    @abstractmethod
    def unit(cls): ...


class Half(Shape):
    name = unit = 1


class Whole(Half):
    def area(self):
        return super().area() + 1


class Stranger:
    pass


class Quacks(metaclass=ABCMeta):
    @classmethod
    def __subclasshook__(cls, other):
        return hasattr(other, "quack") or NotImplemented


show(lambda: Shape())
show(lambda: Half())
show(lambda: (Whole().area(), sorted(Shape.__abstractmethods__), type(Shape), Shape.__mro__, Shape.__doc__))
show(lambda: (isinstance(Stranger(), Shape), Half.register(Stranger), isinstance(Stranger(), Shape)))
show(lambda: (issubclass(type("Duck", (), {"quack": 1}), Quacks), issubclass(int, Quacks)))
show(lambda: Whole.register(Shape))
show(lambda: Shape.register(1))
show(lambda: issubclass(1, Shape))
