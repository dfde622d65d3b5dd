def numbers():
    yield 1
    return "done"


g = numbers()
g.next()
