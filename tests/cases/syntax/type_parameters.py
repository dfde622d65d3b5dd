default = "outside"


def first[T, default](items: list[T], fallback=default, *, key=None) -> T:
    return items[0] if items else (fallback, T)


print(first([1]), first([]), first.__type_params__, first.__annotations__, first.__qualname__, "T" in globals())


class Box[T: Later, U: (int, str) = int]:
    Own = bytes

    def get[V](self, other: V, own: Own) -> T:
        return T, U, V


class Later: ...


T, U = Box.__type_params__
print(T.__bound__, U.__constraints__, U.__default__, Box.__orig_bases__, Box[Later, str])
print(Box().get(0, 0), Box.get.__annotations__, Box.get.__qualname__)


class Row[*Ts, **P]: ...


print(Row.__type_params__, [type(parameter).__name__ for parameter in Row.__type_params__])

type Tree[T] = T | list[Tree[T]]
type Number = int | Undefined
print(Tree, Tree[int], Tree.__value__, Tree.__type_params__, Number.__name__)
Undefined = float
print(Number.__value__)
