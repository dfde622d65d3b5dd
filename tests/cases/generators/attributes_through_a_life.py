def inner():
    yield 1


def outer():
    print("running", g.gi_running, g.gi_suspended, g.gi_yieldfrom)
    yield from inner()


g = outer()
print(repr(g).split(" at ")[0], g.__name__, g.__qualname__, g.gi_code.co_name)
for _ in range(3):
    print(g.gi_running, g.gi_suspended, g.gi_frame is None, getattr(g.gi_yieldfrom, "__name__", None))
    next(g, None)
g.__name__, g.__qualname__ = "a", "b.a"
print(g.__name__, repr(g).split(" at ")[0], outer.__name__)
try:
    g.__name__ = 1
except TypeError as error:
    print(error)
print(type(g)[int])
