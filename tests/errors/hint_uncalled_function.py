def numbers():
    yield 1
    return "done"


next(numbers)
