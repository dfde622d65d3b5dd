from typing import *


def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


T = TypeVar("T")
K = TypeVar("K", bound="Box", covariant=True)
P = ParamSpec("P")
show(
    lambda: (
        List,
        List[int],
        Dict[str, List[T]][int],
        Tuple[int, ...],
        Tuple[()],
        Optional[int],
        Union[int, "X"],
        Any,
        Type[Any],
    )
)
show(
    lambda: (
        Generator[int, None, None],
        Generator[int],
        Iterator[T],
        Callable[[int], None],
        Callable[..., T][str],
        Callable[P, T],
    )
)
show(
    lambda: (
        Literal[1, "a", 1, None],
        Annotated[int, "unit"],
        ClassVar[int],
        Final,
        List[int] | None,
        K,
        K.__bound__,
        P.args,
    )
)
show(
    lambda: (
        get_origin(List[int]),
        get_args(Callable[[int], str]),
        get_origin(int | str),
        get_args(Annotated[int, 1]),
        get_origin(1),
    )
)
show(
    lambda: (List[int] == List[int], List[int] == list[int], Optional[int] == (int | None), cast(str, 1), TYPE_CHECKING)
)
show(
    lambda: (isinstance([], List), isinstance(iter([]), Iterator), isinstance(len, Callable), issubclass(dict, Mapping))
)
show(lambda: isinstance([], List[int]))
show(lambda: isinstance(1, Any))
show(lambda: List())
show(lambda: List[int, str])
show(lambda: Optional[int, str])
show(lambda: (NewType("Id", int), NewType("Id", int)(3)))


class Box(Generic[T]):
    def __init__(self, item: T, other: "Optional[Box[T]]" = None) -> None:
        self.item = item


class Numbers(Iterator[int]):
    def __next__(self):
        return 1


class Crate(Box[int]):
    pass


show(
    lambda: (
        Box[int],
        Box[int](1).item,
        Box[int](1).__orig_class__,
        Box.__parameters__,
        Crate.__mro__,
        get_type_hints(Box.__init__),
    )
)
show(lambda: (Numbers.__mro__, next(iter(Numbers()))))
show(lambda: Box[int, str])
show(lambda: Crate[int])
show(lambda: Generic[int])
