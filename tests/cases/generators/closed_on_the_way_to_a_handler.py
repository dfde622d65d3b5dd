# A loop's iterator is closed before the exception that ended the loop is being handled.
import sys


def source():
    try:
        yield
    except GeneratorExit:
        pass
    print("closed while handling", repr(sys.exception()))


try:
    for _ in source():
        raise KeyError
except KeyError:
    print("handling", repr(sys.exception()))
