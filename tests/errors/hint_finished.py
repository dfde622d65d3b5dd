def numbers():
    yield 1
    return "done"


g = numbers()
list(g)
print(next(g))
