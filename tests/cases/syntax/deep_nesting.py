# Deep source runs. Deeper source may be refused, but does no harm.
def shapes(n):
    yield "+".join(["one"] * n)
    yield "-" * n + "one"
    yield "one" + ".real" * n
    yield "same" + "()" * n
    yield "lambda: " * n + "one"
    yield "0 if not one else " * n + "one"
    yield "**".join(["one"] * n)
    yield "[" * (n // 2) + "]" * (n // 2)


def same():
    return same


one = 1
print([type(eval(source)).__name__ for source in shapes(300)])
for source in shapes(5000):
    try:
        compile(source, "deep.py", "eval")
    except (SyntaxError, RecursionError, MemoryError):
        pass
print("survived")
