from typing import NamedTuple, NotRequired, Protocol, Sized, SupportsInt, TypedDict, get_type_hints, runtime_checkable


def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


@runtime_checkable
class Closer(Protocol):
    def close(self) -> None: ...


@runtime_checkable
class Named(Sized, Protocol):
    name: str


class Source[T](Protocol):
    def read(self) -> T: ...


class File(Source[str]):
    def __init__(self, name):
        self.name = name

    def __len__(self):
        return 0


class Bare(Closer):
    pass


show(
    lambda: (
        isinstance((x for x in ()), Closer),
        isinstance(1, Closer),
        isinstance(File("f"), Named),
        isinstance(1.5, SupportsInt),
    )
)
show(lambda: isinstance(File("f"), Source))
show(lambda: isinstance(1, Source))
show(lambda: issubclass(File, Named))
show(lambda: Closer())
show(lambda: (Bare().close(), isinstance(1, Sized)))


class Point(NamedTuple):
    "Its doc."

    x: int
    y: int = 0
    next: Point | None = None

    def total(self):
        return self.x + self.y


show(lambda: (Point(1), Point(1, 2).total(), Point._fields, Point._field_defaults, Point.__doc__, Point.__bases__))
show(lambda: (NamedTuple("Pair", [("a", int)])(1), get_type_hints(Point)))


class Film(TypedDict):
    title: str
    year: NotRequired[int]


class Rated(Film, total=False):
    stars: int


show(
    lambda: (
        Film(title="Up"),
        sorted(Rated.__optional_keys__),
        Rated.__required_keys__,
        get_type_hints(Rated),
        Rated.__mro__,
    )
)
show(lambda: isinstance({}, Film))
