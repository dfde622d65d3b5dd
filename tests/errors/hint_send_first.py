def numbers():
    yield 1
    return "done"


numbers().send(1)
