def numbers():
    yield 1
    return "done"


len(numbers())
