def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class A:
    pass


class B(A):
    pass


class M(type):
    pass


class N(type):
    pass


class Failing:
    def __set_name__(self, owner, name):
        raise KeyError(name)


show(lambda: type("C", (A, B), {}))
show(lambda: type("C", (A, A), {}))
show(lambda: type("C", (int, str), {}))
show(lambda: type("C", (bool,), {}))
show(lambda: type("C", (type(None),), {}))
show(lambda: type("C", (M("X", (), {}), N("Y", (), {})), {}))
show(lambda: type("C", (), {}, colour=1))
show(lambda: type("C", [], {}))
show(lambda: type(1, (), {}))
show(lambda: type("C", ()))
show(lambda: type("C", (), {"__qualname__": 1}))
show(lambda: type("C", (), {"__slots__": ["a b"]}))
show(lambda: type("C", (), {"__slots__": ["a"], "a": 1}))
show(lambda: type("C", (int,), {"__slots__": ["a"]}))
show(lambda: A(1))
show(lambda: object(1))
show(lambda: object.__new__(dict))
show(lambda: object.__new__(1))
show(lambda: A().__init__(1))
show(lambda: type(iter([]))())
show(lambda: setattr(int, "x", 1))
show(lambda: delattr(A, "x"))
show(lambda: setattr(A, "__name__", 1))
show(lambda: setattr(object(), "x", 1))
show(lambda: A[0])
try:

    class C:
        part = Failing()
except KeyError as error:
    print(error.__notes__)
