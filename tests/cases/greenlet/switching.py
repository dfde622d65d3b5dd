from greenlet import getcurrent, greenlet


def deep(levels):
    return main.switch("from the depths") if not levels else deep(levels - 1)


def body(*args, **keywords):
    print("started with", args, keywords)
    for _ in range(4):
        print("received", deep(3))
    return "finished"


main, g = getcurrent(), greenlet(body)
print(bool(g), g.dead, g.parent is main, main.parent, g.gr_frame)
print(g.switch(1, k=2), bool(g), g.gr_frame.f_code.co_name, hasattr(g, "run"))
print(g.switch(), g.switch(1, 2), g.switch(k=3), g.switch(4, k=5))
print(g.dead, g.switch("to the dead"), main.switch("to itself"))

first = greenlet(lambda: (print(12), second.switch(), print(34)))
second = greenlet(lambda: (print(56), first.switch(), print(78)))
first.switch()
heir = greenlet(lambda value: f"inherited {value}")
print(greenlet(lambda: "gold", parent=heir).switch())
