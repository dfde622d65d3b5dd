# Variables and the items of lists and tuples die last first. Attributes and the values of a dictionary die in order.
import itertools


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print(self.name, end=" ")


def returns(parameter):
    first, captured, last = Noisy("first"), Noisy("captured"), Noisy("last")
    return (lambda: captured) and None


def aliases():
    shared = Noisy("shared")
    between = Noisy("between")
    alias = shared


def yields(parameter):
    first = Noisy("first")
    last = Noisy("last")
    yield


def raises(parameter):
    local = Noisy("local")
    raise KeyError


def trio():
    return [Noisy(1), Noisy(2), Noisy(3)]


def caught():
    try:
        raises(Noisy("parameter"))
    except KeyError:
        pass


def paused():
    generator = yields(Noisy("parameter"))
    next(generator)
    return generator


def attributes():
    holder = Noisy("holder")
    holder.a, holder.b, holder.c = trio()


for action in [
    lambda: returns(Noisy("parameter")), aliases, lambda: list(yields(Noisy("parameter"))), paused, lambda: paused().close(),
    caught, trio, lambda: tuple(trio()), lambda: trio().clear(), lambda: dict(enumerate(trio())), attributes,
]:
    for _ in range(3):
        action()
        print("|", end=" ")
    print()

# They die before the built-in that called goes on.
list(map(print, map(returns, "ab")))
list(map(print, itertools.chain(yields("unused"), "z")))
