def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def outer(seed):
    def inner(a: int, b=2, *, c=3) -> "str":
        "Its doc."
        return seed + a + b + c

    return inner


f = outer(10)
show(lambda: (f.__name__, f.__qualname__, f.__doc__, f.__module__, f.__defaults__, f.__kwdefaults__, f.__annotations__))
show(lambda: (f.__dict__, f.__type_params__, f.__globals__ is globals(), outer.__closure__, outer.__annotate__))
f.__closure__[0].cell_contents = 100
f.__defaults__, f.__kwdefaults__, f.__name__, f.tag = (0, 0), {"c": 1}, "renamed", 1
show(lambda: (f(), f.__call__(1), f.__name__, vars(f)))
show(lambda: type(f)(f.__code__, {}, "twin", (1, 1), f.__closure__)(c=0))
show(lambda: setattr(f, "__name__", 1))
show(lambda: setattr(f, "__defaults__", []))
del f.__closure__[0].cell_contents
show(lambda: f.__closure__[0].cell_contents)
show(
    lambda: (len, len.__name__, len.__module__, len.__self__, type(len), str.upper, int.__add__, str.upper.__objclass__)
)
show(lambda: ([].append.__qualname__, dict.fromkeys.__qualname__, str.upper.__qualname__, "a".upper.__self__))


class Annotated:
    x: int
    y: "later" = 1


show(lambda: (Annotated.__annotations__, type("Bare", (Annotated,), {}).__annotations__))
show(lambda: int.__annotations__)
show(lambda: Annotated().__annotations__)
