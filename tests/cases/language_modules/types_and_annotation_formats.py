import __future__
import types
from annotationlib import Format, get_annotations


def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


space = types.SimpleNamespace({"a": 1}, b=2)
space.me = space
show(lambda: (space, types.SimpleNamespace(a=1) == types.SimpleNamespace(a=1), list(vars(space))))
show(
    lambda: (
        types.GeneratorType,
        types.FunctionType,
        types.NoneType,
        types.MappingProxyType({1: 2}),
        types.MethodType(len, "ab")(),
    )
)
show(
    lambda: (
        types.new_class("Made", (list[int],), {}, lambda body: body.update(x=1)).__bases__,
        types.prepare_class("C"),
    )
)


@types.coroutine
def pause():
    return (yield "paused")


async def task():
    return await pause()


show(lambda: task().send(None))
show(lambda: (__future__.annotations, __future__.generators.getOptionalRelease()))


def f(a: int, b: list[Missing], c: other.Thing[int] | None) -> "text": ...


show(lambda: get_annotations(f, format=Format.STRING))
show(lambda: get_annotations(f, format=Format.FORWARDREF)["b"].__args__[0].__forward_arg__)
show(lambda: get_annotations(f))
