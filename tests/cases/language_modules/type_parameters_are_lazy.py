def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Pair[A, B: Later = int]:
    first: A


def pick[T: (int, str), *Ts, **P](item: T, *rest: *Ts) -> list[T]: ...


type Tree[T] = T | list[Tree[T]]


class Later:
    pass


show(
    lambda: (
        Pair.__type_params__,
        Pair.__type_params__[1].__bound__,
        Pair[str],
        Pair.__orig_bases__,
        Pair.__annotations__,
    )
)
show(lambda: (pick.__type_params__, pick.__type_params__[0].__constraints__, pick.__annotations__))
show(lambda: (Tree, Tree[int], Tree.__value__, type(Tree), Tree | None, Tree.__module__))
