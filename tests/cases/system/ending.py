import atexit
import sys


def worker(name):
    try:
        yield
    finally:
        print("closing", name, GREETING)


class Noisy:
    def __del__(self):
        print("deleting")


GREETING = "goodbye"
first = worker("first")
noisy = Noisy()
second = worker("second")
held = [worker("third")]
never_started = worker("never")
for generator in [first, second, *held]:
    next(generator)

atexit.register(print, "registered first")
atexit.register(print, "registered", "last", sep="-")
atexit.unregister(atexit.register(lambda: print("cancelled")))
sys.exit()
