import sys


def attempt(work):
    try:
        print(work())
    except Exception as error:
        print(type(error).__name__, error)


def walker(start, *rest, step=1):
    shared = "cell"
    peek = lambda: shared
    while True:
        yield start, peek()
        start += step


g = walker(1, 2)
view = g.gi_frame.f_locals
print(type(view).__name__, sorted(view.items()))
next(g)
view["start"], view["shared"], view["extra"] = 10, "changed", [1]
print(next(g), view["extra"], len(view), "peek" in view, "nothing" in view)
print(view.get("nothing", 5), view.setdefault("more", 1), view.pop("more"), view.pop("more", None))
attempt(lambda: view["nothing"])
attempt(lambda: view.pop("start"))
attempt(lambda: view.__delitem__("nothing"))
attempt(lambda: hash(view))
attempt(g.gi_frame.clear)
view.update({"step": 5})
print(next(g), view == g.gi_frame.f_locals, view == view.copy(), type(view | {}), g.gi_frame.f_generator is g)


def rebinds():
    x = 1
    sys._getframe().f_locals["x"] = 2
    locals()["x"] = 3
    attempt(sys._getframe().clear)
    return x, sys._getframe()


x, frame = rebinds()
print(x, frame.f_locals, frame.f_back.f_code.co_name, frame.f_lineno, frame.f_globals is globals())
frame.clear()
print(frame.f_locals, sys._getframe().f_locals is globals())
fresh = walker(0)
fresh.gi_frame.clear()
print(list(fresh))
