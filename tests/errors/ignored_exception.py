def stubborn():
    try:
        yield
    finally:
        raise ValueError("in clean-up")


g = stubborn()
next(g)
del g
