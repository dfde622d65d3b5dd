# Leaving nested loops closes the innermost iterator first, and the variables go last.
def source(name):
    try:
        yield name
    finally:
        print("closed", name)


def kept():
    variable = source("variable")
    next(variable)
    return variable


def in_generator(leave):
    variable = kept()
    for _ in source("outer"):
        for _ in source("middle"):
            for _ in source("inner"):
                yield
                return leave()


def in_function(leave):
    variable = kept()
    for _ in source("outer"):
        for _ in source("inner"):
            return leave()


def fail():
    raise KeyError


for leave in (int, fail):
    for run in (lambda: list(in_generator(leave)), lambda: in_function(leave)):
        try:
            run()
        except KeyError:
            print("caught")
        print("-")

paused = in_generator(int)
next(paused)
paused.close()
print("-")
paused = in_generator(int)
next(paused)
del paused
