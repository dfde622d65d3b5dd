import sys


def stubborn():
    try:
        yield
    finally:
        raise ValueError("in clean-up")


sys.unraisablehook = lambda event: print(event.exc_type, event.exc_value, event.err_msg, event.object)
g = stubborn()
next(g)
del g
sys.stderr = sys.stdout
sys.excepthook(KeyError, KeyError("never raised"), None)
