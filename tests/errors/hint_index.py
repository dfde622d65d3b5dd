def numbers():
    yield 1
    return "done"


numbers()[0]
