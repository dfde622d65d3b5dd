def down(n):
    yield from down(n - 1) if n else [1 // n]


list(down(20))
