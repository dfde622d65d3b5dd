def numbers():
    yield 1
    return "done"


for n in numbers:
    pass
