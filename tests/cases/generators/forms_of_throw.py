import warnings

warnings.simplefilter("ignore")


def catcher():
    caught = None
    while True:
        try:
            yield caught
        except Exception as error:
            caught = error


g = catcher()
next(g)
for args in [
    (ValueError,), (ValueError("a"),), (ValueError, "b"), (ValueError, (1, 2)), (LookupError, KeyError(3)),
    (ValueError, KeyError(4)), (ValueError, None, None), (), (1,), (ValueError(), 1), (ValueError, 1, 2), (1, 2, 3, 4),
]:
    try:
        print(repr(g.throw(*args)))
    except TypeError as error:
        print("refused:", error)
