import functools
import inspect


def everything(a, b: int = 1, /, c: list[str] = None, *rest, d, e=5, **more) -> str:
    pass


class Point:
    def __init__(self, x, y=0):
        pass

    def __call__(self, *, scale):
        pass

    @classmethod
    def make(cls, text: str):
        pass


@functools.wraps(everything)
def wrapper(*args, **kwargs):
    pass


partial = functools.partial(lambda a, b, c, *rest: 0, 1, b=2)
for thing in (everything, wrapper, Point, Point(1), Point.make, Point.__init__, partial, type("Bare", (), {})):
    print(inspect.signature(thing))
signature = inspect.signature(everything)
for parameter in signature.parameters.values():
    print(repr(parameter), parameter.kind, parameter.default is parameter.empty, parameter.kind.description)
bound = signature.bind(1, d=4, z=0)
print(bound, bound.args, bound.kwargs)
bound.apply_defaults()
print(bound, bound.args, bound.kwargs)
for args, kwargs in [((), {}), ((1, 2, 3), {}), ((1,), {"x": 2}), ((1,), {"z": 2})]:
    try:
        inspect.signature(Point).bind(*args, **kwargs)
    except TypeError as error:
        print(error)
print(inspect.getfullargspec(everything))
print(signature == inspect.signature(wrapper), repr(inspect.signature(Point)), inspect.Parameter.empty)
