def noisy(value):
    print("computing", value)
    return value


def f(a: noisy(1), /, b: Later, *c: str, d: "text" = 0, **e: format) -> list[int]:
    local: never_defined = 1
    return local


class Later:
    Alias = int
    x: Alias
    __private: str = "p"
    if False:
        skipped: int
    else:
        taken: float

    def method(self, other: Alias) -> Later: ...


print("defined", f(0, 0), f.__annotations__, f.__annotations__ is f.__annotations__)
print(Later.__annotations__, Later.method.__annotations__, hasattr(Later, "x"))
print(f.__annotate__(1)["b"], noisy.__annotate__)
try:
    f.__annotate__(3)
except NotImplementedError:
    print("one format only")


def outer():
    kind = int

    def inner(x: kind): ...

    kind = str
    return inner


print(outer().__annotations__)

count: int = 3
(grouped): float = 1.0
print(__annotate__(1))
later: str
print(__annotate__(1))

namespace = {}
exec("from __future__ import annotations\nx: A | B = 1\ndef g(a: list[A]) -> None: ...\nclass C:\n y: D", namespace)
print(namespace["__annotations__"], namespace["g"].__annotations__, namespace["C"].__annotations__)
