def outer(a, b=1, /, c=2, *rest, d, **more):
    """Documented."""
    kept, plain = 1, 2

    def inner():
        yield a, kept

    return inner


class Box:
    async def method(self):
        pass

    async def stream(self):
        yield


for function in (outer, outer(0, d=0), Box.method, Box.stream, lambda: 0):
    code = function.__code__
    print(code.co_name, code.co_qualname, code.co_firstlineno, hex(code.co_flags), code.co_nlocals)
    print(" ", code.co_argcount, code.co_posonlyargcount, code.co_kwonlyargcount)
    print(" ", code.co_varnames, code.co_cellvars, code.co_freevars)
expression = (n for n in ()).gi_code
print(expression.co_name, expression.co_varnames, expression.co_argcount)
