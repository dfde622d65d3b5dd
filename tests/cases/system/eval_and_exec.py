x = 1
print(eval(" x + 1"), eval("x + y", {"x": 2}, {"y": 3}), eval(b"x"), eval(compile("x * 7", "f", "eval")))
namespace = {}
exec("def count():\n    yield from range(3)\nitems = list(count())", namespace)
print(sorted(namespace), namespace["items"])
exec(compile("x + 40\nNone", "f", "exec"))
exec(compile("x + 41", "f", "single"))


def function(a):
    exec("a = 5")
    return a, eval("a"), locals()


print(function(2), globals() is locals())
for action in (
    lambda: eval("x = 1"),
    lambda: eval(1),
    lambda: eval("1", []),
    lambda: exec("1", 1),
    lambda: exec("yield"),
    lambda: compile("1", "f", "run"),
    lambda: eval("missing", {}),
):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)
